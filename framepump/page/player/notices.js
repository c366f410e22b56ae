// Problems that stand until they are cured, shown above the game.

import { make } from "./dom.js";

export class Notices {
  element = make("div", { class: "notices", role: "alert" });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /**
   * @param {string} subject Each has one notice at most.
   * @param {string | null} text `null` takes it away.
   */
  set(subject, text) {
    const old = this.#shown.get(subject);
    if ((old?.textContent ?? null) === text) return;
    old?.remove();
    this.#shown.delete(subject);
    if (text === null) return;
    // A long one scrolls, which a keyboard can do only if it takes the focus.
    const notice = make("pre", { tabindex: "0" }, text);
    this.#shown.set(subject, notice);
    this.element.append(notice);
  }
}
