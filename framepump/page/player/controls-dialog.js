// The dialog that shows every key, and changes them.

import { DEVICES } from "./bindings.js";
import { button, dialog, make } from "./dom.js";
import { connectedGamepads } from "./gamepads.js";
import { keyName } from "./key-names.js";
import { BUTTON_NAMES } from "./pads.js";

/** @typedef {import("./bindings.js").Slot} Slot */

const ADVICE = "To change a key or a gamepad's button, choose it and press the new one.";
const COLUMNS = [0, 1].flatMap((player) => DEVICES.map((device) => ({ player, device })));

export class ControlsDialog {
  #player;
  #element;
  #advice = make("p", { class: "hint", role: "status" });
  #shortcuts = make("ul", { class: "shortcuts" });
  /** @type {Map<Slot, HTMLButtonElement>} */
  #cells = new Map();
  /** @type {Slot | null} The one that waits for its new key. */
  #changing = null;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    const square = make("input", { type: "checkbox" });
    square.checked = player.screen.hasSquarePixels;
    square.addEventListener("change", () => player.screen.useSquarePixels(square.checked));
    const footer = make(
      "footer",
      {},
      make("label", {}, square, "Square pixels"),
      button({}, () => player.bindings.restore(), "Restore the keys"),
      button({}, () => this.#resetConsole(), "Reset the console"),
    );
    const keys = make("div", { class: "keys" }, this.#advice, this.#table(), this.#shortcuts);
    this.#element = dialog("Controls", keys, footer);
    this.#element.addEventListener("keydown", (event) => this.#takeKey(event));
    this.#element.addEventListener("focusout", () => this.#waitFor(null));
    player.bindings.addEventListener("change", () => this.#waitFor(null));
  }

  open() {
    const { shortcuts } = this.#player;
    this.#shortcuts.replaceChildren(
      ...shortcuts.map(({ code, name }) => make("li", {}, make("kbd", {}, keyName(code)), name)),
    );
    this.#waitFor(null);
    this.#player.pause();
    this.#element.showModal();
  }

  #resetConsole() {
    this.#element.close();
    this.#player.screen.canvas.focus();
    this.#player.reset();
  }

  /** @returns {HTMLTableElement} */
  #table() {
    const titles = COLUMNS.map(({ player, device }) =>
      make("th", { scope: "col" }, `Player ${player + 1}`, make("small", {}, device)),
    );
    const rows = BUTTON_NAMES.map((name) => {
      const cells = COLUMNS.map((column) => make("td", {}, this.#cell({ ...column, button: name })));
      return make("tr", {}, make("th", { scope: "row" }, name), ...cells);
    });
    return make("table", {}, make("tr", {}, make("td"), ...titles), ...rows);
  }

  /**
   * @param {Slot} slot
   * @returns {HTMLButtonElement}
   */
  #cell(slot) {
    const cell = button({}, () => {
      // Safari gives no focus to a button that is clicked.
      cell.focus();
      this.#waitFor(slot);
      if (slot.device === "gamepad") this.#takeGamepadButton(slot);
    });
    this.#cells.set(slot, cell);
    return cell;
  }

  /** @param {Slot | null} changing */
  #waitFor(changing) {
    this.#changing = changing;
    this.#advice.textContent = changing ? `Press the new ${changing.button}, or Escape to keep it.` : ADVICE;
    for (const [slot, cell] of this.#cells) {
      const { code } = this.#player.bindings.at(slot);
      const name = slot.device === "keyboard" ? keyName(code) : `Button ${code}`;
      cell.textContent = slot === changing ? "Press…" : name;
      cell.ariaLabel = `Player ${slot.player + 1} ${slot.device} ${slot.button}: ${name}`;
      cell.classList.toggle("primary", slot === changing);
    }
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (!this.#changing || event.code === "Tab") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.code === "Escape") this.#waitFor(null);
    if (event.repeat || this.#changing?.device !== "keyboard") return;
    const shortcut = this.#player.shortcuts.find(({ code }) => code === event.code);
    if (shortcut) this.#advice.textContent = `That key is for “${shortcut.name}”. Press another.`;
    else this.#player.bindings.change(this.#changing, event.code);
  }

  /** @param {Slot} slot */
  #takeGamepadButton(slot) {
    if (this.#changing !== slot) return;
    const pressed = connectedGamepads()[slot.player]?.buttons.findIndex((it) => it.pressed) ?? -1;
    if (pressed >= 0) this.#player.bindings.change(slot, `${pressed}`);
    else requestAnimationFrame(() => this.#takeGamepadButton(slot));
  }
}
