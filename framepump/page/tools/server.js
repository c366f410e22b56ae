// The connection to `framepump play`. Each request gets one answer, and the answers come in order.

import { HEIGHT, WIDTH } from "../player/screen.js";

/** Where each part of a binary frame begins. */
const OFFSET = { frame: 0, length: 4, sampleCount: 8, isJammed: 14, valueCount: 15, values: 16, pixels: 24 };
const SAMPLES_OFFSET = OFFSET.pixels + WIDTH * HEIGHT * Uint16Array.BYTES_PER_ELEMENT;

/**
 * @typedef {object} GameEvent
 * @property {string} name
 * @property {number} frames_per_second
 * @property {number} sample_rate
 * @property {number[]} palette
 * @property {string[]} labels
 * @property {string[]} watched
 * @property {number} frame
 * @property {number} length
 * @property {boolean} is_movie
 * @property {boolean} is_reload
 * @property {string} tests_folder
 */

/**
 * @typedef {object} Listeners
 * @property {(game: GameEvent) => void} onGame
 * @property {(text: string | null) => void} onNotice
 * @property {() => void} onReplaced
 * @property {() => void} onGone
 */

/** @typedef {import("../player/player.js").Frame} Frame */
/** @typedef {{ place: string, low: number[], high: number[] }} Plot */
/** @typedef {{ frame: number, kind: "error" | "warning" | "lag", frames: number, text: string }} Mark */
/** @typedef {{ from: number, length: number }} Branch */
/** @typedef {{ length: number, plots: Plot[], marks: Mark[], marked: number, branches: Branch[] }} Overview */
/** @typedef {"nearest" | "before" | "after"} Look */
/** @typedef {{ name: string, places: string[], picture: boolean, overwrite: boolean }} Test */

/** It sends `move` with each frame. */
export class Server extends EventTarget {
  /** Where the console stands in the run. */
  frame = 0;
  length = 0;
  /** @type {number[]} Those of the watched places. */
  values = [];
  #listeners;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ resolve(answer: unknown): void, reject(error: Error): void }[]} */
  #waiting = [];

  /** @param {Listeners} listeners */
  constructor(listeners) {
    super();
    this.#listeners = listeners;
  }

  connect() {
    if (this.#socket) return;
    const address = new URL("socket", location.href);
    address.protocol = "ws:";
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.#end(this.#listeners.onGone);
  }

  /** @type {(pads: number[], reset: boolean) => Promise<Frame>} */
  play = (pads, reset) => this.#ask({ do: "play", pads, reset });

  /** @type {() => Promise<Frame>} */
  replay = () => this.#ask({ do: "replay" });

  /** @type {(frame: number) => Promise<Frame>} */
  seek = (frame) => this.#ask({ do: "seek", frame: Math.max(0, frame) });

  /** @type {(index: number) => Promise<Frame>} */
  branch = (index) => this.#ask({ do: "branch", index });

  /** @type {(places: string[]) => Promise<null>} */
  watch = (places) => this.#ask({ do: "watch", places });

  /** @type {(columns: number) => Promise<Overview>} */
  timeline = (columns) => this.#ask({ do: "timeline", columns });

  /** @type {() => Promise<null>} */
  mark = () => this.#ask({ do: "mark" });

  /** @type {(place: string, frame: number, look: Look) => Promise<{ frame: number, writes: string[] } | null>} */
  why = (place, frame, look) => this.#ask({ do: "why", place, frame, look });

  /** @type {(test: Test) => Promise<{ saved: boolean, files: string[], command?: string }>} */
  saveTest = (test) => this.#ask({ do: "save_test", ...test });

  /**
   * @template Answer
   * @param {object} request
   * @returns {Promise<Answer>}
   */
  #ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("There is no server.");
      this.#socket.send(JSON.stringify(request));
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @param {ArrayBuffer | string} data */
  #receive(data) {
    if (typeof data !== "string") {
      this.#waiting.shift()?.resolve(this.#readFrame(data));
      return;
    }
    const message = JSON.parse(data);
    if (message.event === "game") {
      this.frame = message.frame;
      this.length = message.length;
      this.#listeners.onGame(message);
    } else if (message.event === "notice") this.#listeners.onNotice(message.text);
    else if (message.event === "replaced") this.#end(this.#listeners.onReplaced);
    else if ("error" in message) this.#waiting.shift()?.reject(new Error(message.error));
    else this.#waiting.shift()?.resolve(message.ok);
  }

  /**
   * @param {ArrayBuffer} buffer
   * @returns {Frame}
   */
  #readFrame(buffer) {
    const header = new DataView(buffer);
    this.frame = header.getUint32(OFFSET.frame, true);
    this.length = header.getUint32(OFFSET.length, true);
    this.values = [...new Uint8Array(buffer, OFFSET.values, header.getUint8(OFFSET.valueCount))];
    this.dispatchEvent(new Event("move"));
    return {
      pixels: new Uint16Array(buffer, OFFSET.pixels, WIDTH * HEIGHT),
      samples: new Float32Array(buffer, SAMPLES_OFFSET, header.getUint32(OFFSET.sampleCount, true)),
      isJammed: header.getUint8(OFFSET.isJammed) !== 0,
    };
  }

  /** @param {() => void} tell */
  #end(tell) {
    if (this.#socket) {
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    tell();
    for (const { reject } of this.#waiting.splice(0)) reject(new Error("There is no server."));
  }
}
