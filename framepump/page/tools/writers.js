// Finds a change of a watched place, goes there, and says which code made it.

import { make, messageOf } from "../player/dom.js";

const ADVICE = "Click a change in a plot, or use the arrows beside a value.";

export class Writers {
  #answer = make("div", { class: "writes", role: "status" });
  element = make("section", {}, make("h3", {}, "Who wrote it"), this.#answer);
  #server;
  #travel;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./travel.js").Travel} travel
   */
  constructor(server, travel) {
    this.#server = server;
    this.#travel = travel;
    this.clear();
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
      const change = await this.#server.why(place, frame, look);
      if (!change) {
        this.#say(
          `${place} does not change ${look === "nearest" ? "in this run" : `${look} frame ${frame}`}.`,
        );
        return;
      }
      this.#travel.goTo(change.frame);
      const heading = make("p", {}, make("b", {}, place), ` on frame ${change.frame}`);
      this.#answer.replaceChildren(heading, ...change.writes.map((write) => make("code", {}, write)));
    } catch (error) {
      this.#say(messageOf(error));
    }
  }

  /** @param {string} text */
  #say(text) {
    this.#answer.replaceChildren(make("p", { class: "hint" }, text));
  }
}
