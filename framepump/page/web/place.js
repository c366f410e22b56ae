// Keeps the player's place, and the cartridge's saved game, in the browser.
//
// The place is how the module's memory differs from what it was at power-on. That costs the same
// after an hour as after a minute, but suits only the very same module and ROM. The saved game is
// kept apart, so that it outlives a new release. It too is a difference, because flash memory also
// holds the game's code, which a new release must be able to change.

import { keep, recall } from "../player/storage.js";
import { applyDifference, differenceOf } from "./difference.js";

const WASM_PAGE_SIZE = 65536;

/** @typedef {import("./difference.js").Difference} Difference */

export class Place {
  #console;
  #placeName;
  #savedGameName;
  #release;
  #atPowerOn;

  /**
   * @param {import("./console.js").WasmConsole} console One that has just been switched on.
   * @param {string} title
   * @param {ArrayBuffer[]} files The module and the ROM.
   */
  constructor(console, title, files) {
    this.#console = console;
    this.#placeName = `${title}:place`;
    this.#savedGameName = `${title}:saved game`;
    this.#release = checksum(files);
    this.#atPowerOn = { savedGame: console.savedGame().slice(), memory: this.#memory().slice() };
  }

  /** @returns {boolean} Whether there was a place to go back to. */
  restore() {
    const place = /** @type {(Difference & { release: number }) | null} */ (recall(this.#placeName));
    if (place?.release !== this.#release) {
      this.#restoreSavedGame();
      return false;
    }
    this.#console.memory.grow((place.size - this.#memory().length) / WASM_PAGE_SIZE);
    applyDifference(place, this.#memory());
    return true;
  }

  /** @returns {boolean} Whether the browser took it. */
  keep() {
    const savedGame = differenceOf(this.#console.savedGame(), this.#atPowerOn.savedGame);
    const isGameKept = savedGame.size === 0 || keep(this.#savedGameName, savedGame);
    const place = { ...differenceOf(this.#memory(), this.#atPowerOn.memory), release: this.#release };
    if (keep(this.#placeName, place)) return isGameKept;
    // An older place would bring an older saved game back with it.
    keep(this.#placeName, null);
    return false;
  }

  #restoreSavedGame() {
    const kept = /** @type {Difference | null} */ (recall(this.#savedGameName));
    const savedGame = this.#console.savedGame();
    if (kept?.size === savedGame.length) applyDifference(kept, savedGame);
  }

  /** @returns {Uint8Array} */
  #memory() {
    return new Uint8Array(this.#console.memory.buffer);
  }
}

/**
 * FNV-1a.
 * @param {ArrayBuffer[]} files
 * @returns {number}
 */
function checksum(files) {
  let sum = 0x811c9dc5;
  for (const file of files) {
    for (const byte of new Uint8Array(file)) sum = Math.imul(sum ^ byte, 0x01000193);
  }
  return sum;
}
