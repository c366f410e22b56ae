// Finds a change of a watched place, goes there, and says which code made it.

import { make, messageOf } from "../player/dom.js";

const ADVICE = "Click a change in a plot, or use the arrows beside a value.";

export class Writers {
  #answer = make("div", { class: "writes", role: "status" });
  element = make("section", {}, make("h3", {}, "Who wrote it"), this.#answer);
  #server;
  #travel;
  /** @type {{ place: string, frame: number, hasArrived: boolean } | null} The change that it tells of. */
  #shown = null;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./travel.js").Travel} travel
   */
  constructor(server, travel) {
    this.#server = server;
    this.#travel = travel;
    this.clear();
    server.addEventListener("move", () => this.#keepToItsFrame());
  }

  clear() {
    this.#say(ADVICE);
  }

  /**
   * @param {string} place
   * @param {import("./server.js").Look} look
   * @param {number} frame
   * @returns {Promise<void>}
   */
  async find(place, look, frame) {
    try {
      // A failure opens on the frame of its change, so looking back begins with this frame.
      const isShown = this.#shown?.place === place && this.#shown.frame === frame;
      const from = look === "before" && !isShown ? frame + 1 : frame;
      const change = await this.#server.why(place, from, look);
      if (!change) {
        this.#say(
          `${place} does not change ${look === "nearest" ? "in this run" : `${look} frame ${frame}`}.`,
        );
        return;
      }
      this.#shown = { place, frame: change.frame, hasArrived: false };
      this.#travel.goTo(change.frame);
      const heading = make("p", {}, make("b", {}, place), ` on frame ${change.frame}`);
      this.#answer.replaceChildren(heading, ...change.writes.map((write) => make("code", {}, write)));
    } catch (error) {
      this.#say(messageOf(error));
    }
  }

  /** Once the console has moved on, the run may be another. */
  #keepToItsFrame() {
    if (!this.#shown) return;
    if (this.#server.frame === this.#shown.frame) this.#shown.hasArrived = true;
    else if (this.#shown.hasArrived) this.clear();
  }

  /** @param {string} text */
  #say(text) {
    this.#shown = null;
    this.#answer.replaceChildren(make("p", { class: "hint" }, text));
  }
}
