// Saves the run up to the present frame as a test.

import { button, dialog, make, messageOf } from "../player/dom.js";

/**
 * @param {string[]} lines
 * @returns {HTMLElement[]}
 */
function codeLines(lines) {
  return lines.map((line) => make("code", {}, line));
}

export class TestDialog {
  #summary = make("p", { class: "hint" });
  #name = make("input", {
    type: "text",
    required: "",
    autocomplete: "off",
    placeholder: "the first door opens",
  });
  #picture = make("input", { type: "checkbox" });
  #choices = make("fieldset");
  #form = make(
    "form",
    { class: "test" },
    this.#summary,
    make("label", {}, "Name", this.#name),
    this.#choices,
    make("footer", {}, make("button", { class: "primary" }, "Save")),
  );
  #outcome = make("div", { class: "outcome", role: "status" });
  #element = dialog("Save as test", this.#form, this.#outcome);
  /** @type {Map<string, HTMLInputElement>} */
  #places = new Map();
  #server;

  /** @param {import("./server.js").Server} server */
  constructor(server) {
    this.#server = server;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save(false);
    });
  }

  /**
   * @param {string[]} places The watched ones.
   * @param {string} folder
   */
  open(places, folder) {
    const { frame, values } = this.#server;
    this.#summary.textContent = `The test plays to frame ${frame}, and is saved in ${folder}.`;
    this.#places = new Map(places.map((place) => [place, make("input", { type: "checkbox", checked: "" })]));
    this.#picture.checked = places.length === 0;
    this.#choices.replaceChildren(
      make("legend", {}, "What must hold then"),
      ...[...this.#places].map(([place, box], index) =>
        make("label", {}, box, `${place} is ${values[index]}`),
      ),
      make("label", {}, this.#picture, "The picture is the same"),
      make("p", { class: "hint" }, "To expect another byte, watch it first."),
    );
    this.#element.showModal();
    this.#showForm();
  }

  /** @param {string} problem */
  #showForm(problem = "") {
    this.#form.hidden = false;
    this.#outcome.replaceChildren(make("p", { class: "problem" }, problem));
    this.#name.focus();
  }

  /**
   * @param {import("../player/dom.js").Child[]} parts
   * @param {HTMLButtonElement[]} buttons The first is the safe one, and gets the focus.
   */
  #showOutcome(parts, buttons) {
    this.#form.hidden = true;
    this.#outcome.replaceChildren(...parts, make("footer", {}, ...buttons));
    buttons[0].focus();
  }

  /**
   * @param {boolean} overwrite
   * @returns {Promise<void>}
   */
  async #save(overwrite) {
    const places = [...this.#places].filter(([, box]) => box.checked).map(([place]) => place);
    const test = { name: this.#name.value.trim(), places, picture: this.#picture.checked, overwrite };
    try {
      const { saved, files, command = "" } = await this.#server.saveTest(test);
      if (saved) this.#showSaved(files, command);
      else this.#askToReplace(files);
    } catch (error) {
      this.#showForm(messageOf(error));
    }
  }

  /**
   * @param {string[]} files
   * @param {string} command
   */
  #showSaved(files, command) {
    const done = button({ class: "primary" }, () => this.#element.close(), "Done");
    const parts = [
      make("p", {}, "Saved:"),
      ...codeLines(files),
      make("p", {}, "Run it with:"),
      ...codeLines([command]),
    ];
    this.#showOutcome(parts, [done]);
  }

  /** @param {string[]} files */
  #askToReplace(files) {
    const rename = button({}, () => this.#showForm(), "Choose another name");
    const replace = button({ class: "primary" }, () => this.#save(true), "Replace");
    this.#showOutcome(
      [make("p", {}, "These files exist. Replace them?"), ...codeLines(files)],
      [rename, replace],
    );
  }
}
