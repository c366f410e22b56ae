// The console's two pads, which keys, gamepads and fingers all press.

/** Each button's bit in a pad's byte. */
export const BUTTONS = { Up: 8, Down: 4, Left: 2, Right: 1, A: 0x80, B: 0x40, Select: 0x20, Start: 0x10 };
const OPPOSITES = [BUTTONS.Up | BUTTONS.Down, BUTTONS.Left | BUTTONS.Right];

/** @typedef {keyof typeof BUTTONS} Button */

export const BUTTON_NAMES = /** @type {Button[]} */ (Object.keys(BUTTONS));

export class Pad {
  /** @type {Map<string, number>} The buttons that each key, gamepad or finger holds. */
  #holders = new Map();
  /** The presses that no frame has seen yet. */
  #unseen = 0;
  #lastFrame = 0;

  /**
   * @param {string} holder
   * @param {number} buttons All that it holds now.
   */
  hold(holder, buttons) {
    this.#unseen |= buttons & ~this.#down();
    if (buttons) this.#holders.set(holder, buttons);
    else this.#holders.delete(holder);
  }

  /** @returns {number} The buttons that are down at this moment. */
  held() {
    return withoutOpposites(this.#down());
  }

  /** @returns {number} The buttons for the next frame, with any tap that has come and gone. */
  takeFrame() {
    // A button that rose and fell again between two frames is up for one, or the game would miss it.
    const pressedAgain = this.#unseen & this.#lastFrame;
    this.#lastFrame = (this.#down() | this.#unseen) & ~pressedAgain;
    this.#unseen = pressedAgain;
    return withoutOpposites(this.#lastFrame);
  }

  forgetTaps() {
    this.#unseen = 0;
  }

  letGo() {
    this.#holders.clear();
    this.forgetTaps();
  }

  /** @returns {number} */
  #down() {
    return [...this.#holders.values()].reduce((all, buttons) => all | buttons, 0);
  }
}

/**
 * A real d-pad cannot press both ways, and some games break if it does.
 * @param {number} buttons
 * @returns {number}
 */
function withoutOpposites(buttons) {
  return OPPOSITES.reduce((rest, pair) => ((rest & pair) === pair ? rest & ~pair : rest), buttons);
}
