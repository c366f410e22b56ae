// The console that runs in the page. web/src/lib.rs is the other side.

import { HEIGHT, WIDTH } from "../player/screen.js";
import { PALETTE } from "./palette.js";

const RAM_SIZE = 2048;

/**
 * @typedef {object} Exports A result that is true or false comes as 1 or 0.
 * @property {WebAssembly.Memory} memory
 * @property {(size: number) => number} make_room_for_file
 * @property {() => number} switch_on
 * @property {() => number} is_50_hz
 * @property {() => number} sample_rate
 * @property {() => void} reset
 * @property {(first: number, second: number) => void} run_frame
 * @property {() => number} is_jammed
 * @property {() => number} pixels
 * @property {() => number} samples
 * @property {() => number} sample_count
 * @property {() => number} ram
 * @property {() => number} saved_game
 * @property {() => number} saved_game_size
 */

export class WasmConsole {
  #wasm;

  /**
   * @param {ArrayBuffer} module
   * @param {ArrayBuffer} rom
   * @returns {Promise<WasmConsole>}
   */
  static async switchOn(module, rom) {
    const { instance } = await WebAssembly.instantiate(module);
    const wasm = /** @type {Exports} */ (instance.exports);
    const address = wasm.make_room_for_file(rom.byteLength);
    new Uint8Array(wasm.memory.buffer).set(new Uint8Array(rom), address);
    if (!wasm.switch_on()) throw new Error("game.nes is not a cartridge that this console can run.");
    return new WasmConsole(wasm);
  }

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    /** It holds all of the console's state. */
    this.memory = wasm.memory;
  }

  /**
   * @param {string} name
   * @returns {import("../player/player.js").Game}
   */
  game(name) {
    const is50Hz = this.#wasm.is_50_hz() !== 0;
    const framesPerSecond = is50Hz ? 50.007 : 60.0988;
    return { name, is50Hz, framesPerSecond, sampleRate: this.#wasm.sample_rate(), palette: PALETTE };
  }

  /**
   * @param {number[]} pads
   * @param {boolean} isReset
   * @returns {import("../player/player.js").Frame}
   */
  play([first, second], isReset) {
    if (isReset) this.#wasm.reset();
    this.#wasm.run_frame(first, second);
    return this.lastFrame();
  }

  /** @returns {import("../player/player.js").Frame} Its pixels are good until the next frame. */
  lastFrame() {
    const wasm = this.#wasm;
    return {
      pixels: new Uint16Array(this.memory.buffer, wasm.pixels(), WIDTH * HEIGHT),
      samples: new Float32Array(this.memory.buffer, wasm.samples(), wasm.sample_count()).slice(),
      isJammed: wasm.is_jammed() !== 0,
    };
  }

  /** @returns {Uint8Array} */
  ram() {
    return new Uint8Array(this.memory.buffer, this.#wasm.ram(), RAM_SIZE);
  }

  /** @returns {Uint8Array} What the cartridge keeps while it is off, to read or to write. */
  savedGame() {
    // Asking can make the memory grow, so its buffer is taken afterwards.
    const address = this.#wasm.saved_game();
    const size = this.#wasm.saved_game_size();
    return new Uint8Array(this.memory.buffer, address, size);
  }
}
