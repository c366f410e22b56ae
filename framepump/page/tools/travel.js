// The ways to move through the run, other than by playing it.

/** Frames back for each frame of time. */
const REWIND_SPEED = 2;

/** @typedef {import("../player/player.js").Motion} Motion */

export class Travel {
  #player;
  #server;
  /** @type {{ motion: Motion, before: Motion | null } | null} */
  #rewind = null;
  /** @type {number | null} The frame that a drag wants next. */
  #goal = null;

  /** @type {() => Promise<import("../player/player.js").Frame>} */
  #replay = async () => {
    const frame = await this.#server.replay();
    if (this.isReplaying && this.#server.frame === this.#server.length) this.#player.pause();
    return frame;
  };

  /**
   * @param {import("../player/player.js").Player} player
   * @param {import("./server.js").Server} server
   */
  constructor(player, server) {
    this.#player = player;
    this.#server = server;
  }

  /** @returns {boolean} */
  get isReplaying() {
    return this.#player.motion === this.#replay;
  }

  /** @returns {boolean} */
  get isRewinding() {
    return this.#player.motion === this.#rewind?.motion;
  }

  /**
   * A drag asks faster than a server answers, so a goal that is still waiting is replaced.
   * @param {number} frame
   */
  goTo(frame) {
    const isWaiting = this.#goal !== null;
    this.#goal = frame;
    if (isWaiting) return;
    this.#pauseAndShow(() => {
      const goal = this.#goal ?? frame;
      this.#goal = null;
      return this.#server.seek(goal);
    });
  }

  /** @param {number} frames Less than 0 to go back. */
  goBy(frames) {
    this.#pauseAndShow(() => this.#server.seek(this.#server.frame + frames));
  }

  /** @param {number} index */
  goToBranch(index) {
    this.#pauseAndShow(() => this.#server.branch(index));
  }

  /** Plays one frame with the buttons that are held. With none held, it follows the recording. */
  step() {
    const server = this.#server;
    const pads = this.#player.pads.map((pad) => pad.held());
    const isIdle = pads.every((buttons) => buttons === 0);
    this.#pauseAndShow(() =>
      isIdle && server.frame < server.length ? server.replay() : server.play(pads, false),
    );
  }

  toggleReplay() {
    if (this.isReplaying) {
      this.#player.pause();
      return;
    }
    if (this.#player.motion === this.#player.live || this.#server.frame === this.#server.length) this.goTo(0);
    this.#player.move(this.#replay);
  }

  startRewind() {
    if (this.isRewinding) return;
    /** @type {number | undefined} */
    let frame;
    const motion = () => {
      frame = (frame ?? this.#server.frame) - REWIND_SPEED;
      return this.#server.seek(frame);
    };
    this.#rewind = { motion, before: this.#player.motion };
    this.#player.move(motion);
  }

  stopRewind() {
    if (this.#rewind && this.isRewinding) this.#player.move(this.#rewind.before);
  }

  /** @param {Motion} motion */
  #pauseAndShow(motion) {
    this.#player.pause();
    this.#player.show(motion);
  }
}
