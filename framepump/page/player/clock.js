// Says how many frames are due at each refresh of a display of any rate.

/** After a stall, the time beyond this is lost, so that the game never races. */
const MOST_FRAMES_OWED = 8;
/** In frames. Within it the usual count is kept, so jitter cannot turn 1, 1 into 0, 2. */
const SLACK = 0.75;

export class Clock {
  #owed = 0;
  /** @type {number | null} */
  #last = null;

  /** Forgets the time until now, as after a pause. */
  restart() {
    this.#owed = 0;
    this.#last = null;
  }

  /**
   * @param {number} now In milliseconds.
   * @param {number} framesPerSecond
   * @returns {number}
   */
  framesDue(now, framesPerSecond) {
    const passed = this.#last === null ? 1 : ((now - this.#last) * framesPerSecond) / 1000;
    this.#last = now;
    this.#owed = Math.min(this.#owed + passed, MOST_FRAMES_OWED);
    const usual = Math.floor(passed + 1 - SLACK);
    const isInStep = Math.abs(this.#owed - usual) < SLACK;
    const due = isInStep ? usual : Math.max(0, Math.round(this.#owed));
    this.#owed -= due;
    return due;
  }
}
