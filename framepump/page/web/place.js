// Keeps the player's place, and the cartridge's saved game, in the browser.
//
// The place is the blocks of the module's memory that differ from those at power-on. That costs the
// same after an hour as after a minute, but suits only the very same module and ROM. The saved game
// is kept apart, so that it outlives a new release.

import { keep, recall } from "../player/storage.js";

const BLOCK_SIZE = 1024;
const WASM_PAGE_SIZE = 65536;

/** @typedef {{ release: number, size: number, blocks: [number, string][] }} Snapshot */

export class Place {
  #console;
  #title;
  #release;
  #atPowerOn;

  /**
   * @param {import("./console.js").WasmConsole} console One that has just been switched on.
   * @param {string} title
   * @param {ArrayBuffer[]} files The module and the ROM.
   */
  constructor(console, title, files) {
    this.#console = console;
    this.#title = title;
    this.#release = checksum(files);
    this.#atPowerOn = new Int32Array(console.memory.buffer).slice();
  }

  /** @returns {boolean} Whether there was a place to go back to. */
  restore() {
    const snapshot = /** @type {Snapshot | null} */ (recall(`${this.#title}:place`));
    if (snapshot?.release !== this.#release) {
      this.#restoreSavedGame();
      return false;
    }
    const { memory } = this.#console;
    memory.grow((snapshot.size - memory.buffer.byteLength) / WASM_PAGE_SIZE);
    const bytes = new Uint8Array(memory.buffer);
    for (const [start, text] of snapshot.blocks) bytes.set(fromText(text), start);
    return true;
  }

  /** @returns {boolean} Whether the browser took it. */
  keep() {
    const savedGame = this.#console.savedGame();
    const isGameKept = savedGame.length === 0 || keep(`${this.#title}:saved game`, toText(savedGame));
    if (keep(`${this.#title}:place`, this.#snapshot())) return isGameKept;
    // An older place would bring an older saved game back with it.
    keep(`${this.#title}:place`, null);
    return false;
  }

  #restoreSavedGame() {
    const text = recall(`${this.#title}:saved game`);
    if (typeof text !== "string") return;
    const kept = fromText(text);
    const savedGame = this.#console.savedGame();
    if (kept.length === savedGame.length) savedGame.set(kept);
  }

  /** @returns {Snapshot} */
  #snapshot() {
    const { buffer } = this.#console.memory;
    const words = new Int32Array(buffer);
    /** @type {Snapshot["blocks"]} */
    const blocks = [];
    for (let start = 0; start < buffer.byteLength; start += BLOCK_SIZE) {
      if (this.#hasChanged(words, start))
        blocks.push([start, toText(new Uint8Array(buffer, start, BLOCK_SIZE))]);
    }
    return { release: this.#release, size: buffer.byteLength, blocks };
  }

  /**
   * @param {Int32Array} words
   * @param {number} start A block's address.
   * @returns {boolean}
   */
  #hasChanged(words, start) {
    const end = (start + BLOCK_SIZE) / words.BYTES_PER_ELEMENT;
    for (let index = start / words.BYTES_PER_ELEMENT; index < end; index++) {
      // Memory that has grown since began as zeros.
      if (words[index] !== (this.#atPowerOn[index] ?? 0)) return true;
    }
    return false;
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

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function toText(bytes) {
  let letters = "";
  // A call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += BLOCK_SIZE) {
    letters += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + BLOCK_SIZE));
  }
  return btoa(letters);
}

/**
 * @param {string} text
 * @returns {Uint8Array}
 */
function fromText(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}
