// Which key, and which button of a gamepad, presses each button of the console's pads.

import { BUTTON_NAMES } from "./pads.js";
import { keepSetting, recallSetting } from "./settings.js";

/** @typedef {"keyboard" | "gamepad"} Device */
/** @typedef {{ device: Device, player: number, button: import("./pads.js").Button }} Slot */
/** @typedef {Slot & { code: string }} Binding A key's `code`, or a gamepad button's number. */

const STANDARD_GAMEPAD = ["12", "13", "14", "15", "0", "2", "8", "9"];
/** For each player, in the order of `BUTTON_NAMES`. */
const USUAL_CODES = {
  keyboard: [
    ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "KeyX", "KeyZ", "KeyC", "Enter"],
    ["KeyW", "KeyS", "KeyA", "KeyD", "KeyH", "KeyG", "KeyQ", "KeyE"],
  ],
  gamepad: [STANDARD_GAMEPAD, STANDARD_GAMEPAD],
};
export const DEVICES = /** @type {Device[]} */ (Object.keys(USUAL_CODES));

/** @returns {Binding[]} */
function usualBindings() {
  return DEVICES.flatMap((device) =>
    USUAL_CODES[device].flatMap((codes, player) =>
      BUTTON_NAMES.map((button, index) => ({ device, player, button, code: codes[index] })),
    ),
  );
}

/** It sends `change`. */
export class Bindings extends EventTarget {
  all = usualBindings();

  constructor() {
    super();
    const codes = recallSetting("bindings");
    if (!Array.isArray(codes) || codes.length !== this.all.length) return;
    for (const [index, binding] of this.all.entries()) binding.code = String(codes[index]);
  }

  /**
   * @param {Slot} slot
   * @returns {Binding}
   */
  at({ device, player, button }) {
    return this.all.filter((it) => it.device === device && it.player === player && it.button === button)[0];
  }

  /**
   * @param {string} code
   * @returns {Binding | undefined}
   */
  ofKey(code) {
    return this.all.find((it) => it.device === "keyboard" && it.code === code);
  }

  /**
   * A button that had the code takes this one's old code, so that none is left without.
   * @param {Slot} slot
   * @param {string} code
   */
  change(slot, code) {
    const binding = this.at(slot);
    const rival =
      slot.device === "keyboard"
        ? this.ofKey(code)
        : this.all.find((it) => it.device === "gamepad" && it.player === slot.player && it.code === code);
    if (rival) rival.code = binding.code;
    binding.code = code;
    this.#publish();
  }

  restore() {
    this.all = usualBindings();
    this.#publish();
  }

  #publish() {
    const codes = this.all.map(({ code }) => code);
    keepSetting("bindings", codes);
    this.dispatchEvent(new Event("change"));
  }
}
