// The watched places, with their values.

import { button, icon, make, messageOf } from "../player/dom.js";

const EARLIER_ICON = "M15 6l-6 6 6 6";
const LATER_ICON = "M9 6l6 6-6 6";
const REMOVE_ICON = "M7 7l10 10M17 7L7 17";

/**
 * @param {string} name
 * @param {string} outline
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function smallButton(name, outline, action) {
  return button({ class: "quiet small", title: name, "aria-label": name }, action, icon(outline));
}

/** It sends `change` when the places do. */
export class Watches extends EventTarget {
  /** @type {string[]} */
  places = [];
  #labels = make("datalist", { id: "labels" });
  #input = make("input", {
    type: "text",
    list: "labels",
    required: "",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "A label, or $0300",
    "aria-label": "A place to watch",
  });
  #form = make("form", {}, this.#input, this.#labels, make("button", {}, "Watch"));
  #problem = make("p", { class: "problem", role: "alert" });
  #list = make("ul", { class: "watches series" });
  element = make("section", {}, make("h3", {}, "Memory"), this.#form, this.#problem, this.#list);
  #server;
  #writers;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./writers.js").Writers} writers
   */
  constructor(server, writers) {
    super();
    this.#server = server;
    this.#writers = writers;
    server.addEventListener("move", () => this.#showValues());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#watch([...new Set([...this.places, this.#input.value.trim()])]);
    });
  }

  /** @param {import("./server.js").GameEvent} game */
  load({ labels, watched }) {
    this.#labels.replaceChildren(...labels.map((value) => make("option", { value })));
    this.#show(watched);
  }

  /**
   * @param {string[]} places
   * @returns {Promise<void>}
   */
  async #watch(places) {
    try {
      await this.#server.watch(places);
      this.#input.value = "";
      this.#show(places);
    } catch (error) {
      this.#problem.textContent = messageOf(error);
    }
  }

  /** @param {string[]} places */
  #show(places) {
    this.places = places;
    this.#problem.textContent = "";
    if (this.#list.contains(document.activeElement)) this.#input.focus();
    this.#list.replaceChildren(...places.map((place) => this.#row(place)));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} place
   * @returns {HTMLElement}
   */
  #row(place) {
    /** @type {(look: import("./server.js").Look) => () => void} */
    const find = (look) => () => this.#writers.find(place, look, this.#server.frame);
    const remove = () => this.#watch(this.places.filter((other) => other !== place));
    return make(
      "li",
      {},
      make("span", { title: place }, place),
      make("data"),
      smallButton(`Previous change of ${place}`, EARLIER_ICON, find("before")),
      smallButton(`Next change of ${place}`, LATER_ICON, find("after")),
      smallButton(`Stop watching ${place}`, REMOVE_ICON, remove),
    );
  }

  #showValues() {
    const cells = this.#list.querySelectorAll("data");
    for (const [index, value] of this.#server.values.entries()) {
      const cell = cells[index];
      if (!cell || cell.value === `${value}`) continue;
      cell.value = `${value}`;
      cell.replaceChildren(
        `${value}`,
        make("small", {}, `$${value.toString(16).toUpperCase().padStart(2, "0")}`),
      );
    }
  }
}
