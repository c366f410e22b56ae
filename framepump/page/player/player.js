// Plays a console, wherever that runs: asks it for frames in time, and shows and sounds them.

import { Bindings } from "./bindings.js";
import { Clock } from "./clock.js";
import { messageOf } from "./dom.js";
import { connectedGamepads, readGamepad } from "./gamepads.js";
import { listenToKeys } from "./keyboard.js";
import { Notices } from "./notices.js";
import { BUTTONS, Pad } from "./pads.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {boolean} is50Hz
 * @property {number} framesPerSecond
 * @property {number} sampleRate
 * @property {number[]} palette 0xRRGGBB for each value of a pixel.
 */

/** @typedef {{ pixels: Uint16Array, samples: Float32Array, isJammed: boolean }} Frame */
/** @typedef {() => Frame | Promise<Frame>} Motion Makes the next frame. */
/** @typedef {{ play(pads: number[], isReset: boolean): Frame | Promise<Frame> }} Console */

/** It sends `change` when its game or its motion does. */
export class Player extends EventTarget {
  screen = new Screen();
  sound = new Sound();
  notices = new Notices();
  bindings = new Bindings();
  pads = [new Pad(), new Pad()];
  /** @type {import("./keyboard.js").Shortcut[]} */
  shortcuts = [];
  /** @type {Game | null} There is none while the console is out of reach. */
  game = null;
  /** @type {Motion | null} There is none while it is paused. */
  motion = null;
  /** Whether Start ends a pause. If not, it can be held for a step like any other button. */
  startResumes = true;
  #console;
  #clock = new Clock();
  #isResetDue = false;
  #gamepadButtons = [0, 0];
  #jobsWaiting = 0;
  #lastJob = Promise.resolve();

  /** @type {Motion} */
  live = () => {
    const pads = this.pads.map((pad) => pad.takeFrame());
    const isReset = this.#isResetDue;
    this.#isResetDue = false;
    return this.#console.play(pads, isReset);
  };

  /** @param {Console} console */
  constructor(console) {
    super();
    this.#console = console;
    listenToKeys(this);
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.#wakeSound());
    addEventListener("blur", () => this.#standBy());
    document.addEventListener("visibilitychange", () => document.hidden && this.#standBy());
    requestAnimationFrame((now) => this.#refresh(now));
  }

  /** @param {Game | null} game */
  load(game) {
    this.game = game;
    if (game) this.screen.load(game);
    this.move(this.motion);
  }

  /** @param {Motion | null} motion */
  move(motion) {
    this.motion = this.game && motion;
    this.#clock.restart();
    this.sound.stop();
    for (const pad of this.pads) pad.forgetTaps();
    this.dispatchEvent(new Event("change"));
  }

  play() {
    this.move(this.live);
  }

  pause() {
    this.move(null);
  }

  togglePause() {
    this.move(this.motion ? null : this.live);
  }

  reset() {
    this.#isResetDue = true;
    this.play();
  }

  /**
   * @param {number} player 0 or 1.
   * @param {string} holder A key, a gamepad or a finger.
   * @param {number} buttons All that it holds now.
   */
  hold(player, holder, buttons) {
    // That press is kept from the game, which would take it as a pause of its own.
    if (!this.motion && this.startResumes && buttons & BUTTONS.Start) this.play();
    else this.pads[player].hold(holder, buttons);
  }

  /**
   * Makes frames once those before them have come, and shows the last.
   * @param {Motion} motion
   * @param {number} count
   * @returns {Promise<void>}
   */
  show(motion, count = 1) {
    this.#jobsWaiting++;
    this.#lastJob = this.#lastJob
      .then(() => this.#run(motion, count))
      .catch((error) => this.#fail(error))
      .finally(() => this.#jobsWaiting--);
    return this.#lastJob;
  }

  /**
   * @param {Motion} motion
   * @param {number} count
   * @returns {Promise<void>}
   */
  async #run(motion, count) {
    // All are asked for at once, so that a server's delay is paid once.
    const frames = await Promise.all(Array.from({ length: count }, motion));
    if (this.motion === motion) for (const { samples } of frames) this.sound.play(samples);
    const { pixels, isJammed } = frames[count - 1];
    this.screen.draw(pixels);
    this.notices.set("jam", isJammed ? "The game has crashed: its CPU is jammed." : null);
    this.notices.set("frame", null);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.pause();
    // A console that is out of reach has been reported already.
    if (this.game) this.notices.set("frame", messageOf(error));
  }

  /** @param {number} now */
  #refresh(now) {
    requestAnimationFrame((next) => this.#refresh(next));
    this.#pollGamepads();
    // To ask a console that is behind for more would only put the picture further behind the keys.
    if (!this.game || !this.motion || this.#jobsWaiting > 0) return;
    const count = this.#clock.framesDue(now, this.game.framesPerSecond);
    if (count > 0) this.show(this.motion, count);
  }

  #pollGamepads() {
    if (!document.hasFocus() || document.querySelector("dialog[open]")) return;
    const gamepads = connectedGamepads();
    for (const player of this.pads.keys()) {
      const buttons = readGamepad(gamepads[player], player, this.bindings);
      if (buttons === this.#gamepadButtons[player]) continue;
      this.#gamepadButtons[player] = buttons;
      this.hold(player, "gamepad", buttons);
      // Some browsers take a gamepad's button as leave to make sound.
      this.#wakeSound();
    }
  }

  #wakeSound() {
    if (!this.game) return;
    this.sound.wake(this.game.sampleRate).catch((error) => {
      this.notices.set("sound", `There is no sound: ${messageOf(error)}`);
    });
  }

  /** A key that rises while the page has no focus is never heard of. */
  #standBy() {
    for (const pad of this.pads) pad.letGo();
    this.pause();
  }
}
