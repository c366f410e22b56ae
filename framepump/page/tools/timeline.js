// The whole run from left to right: a ruler to drag, lint's marks, and a plot of each watched place.

import { make } from "../player/dom.js";
import { drawMarks, drawPlot, drawRuler } from "./lanes.js";

const MOST_COLUMNS = 4096;
/** @type {Record<string, number>} How many frames each key moves the ruler by. */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -10, ArrowUp: 10, PageDown: -300, PageUp: 300 };

/**
 * @param {string} name
 * @param {HTMLCanvasElement} canvas
 * @returns {HTMLElement}
 */
function lane(name, canvas) {
  return make("div", { class: "lane" }, make("span", { title: name }, name), canvas);
}

export class Timeline {
  #ruler = make("canvas", {
    class: "ruler",
    role: "slider",
    tabindex: "0",
    "aria-label": "Timeline",
    "aria-valuemin": "0",
  });
  #marks = make("canvas", { class: "marks", title: "Click to go to the nearest mark" });
  #plotLanes = make("div", { class: "plots series" });
  #playhead = make("div");
  element = make(
    "div",
    { class: "timeline" },
    lane("Time", this.#ruler),
    lane("Lint and lag", this.#marks),
    this.#plotLanes,
    make("div", { class: "playhead" }, this.#playhead),
  );
  /** @type {Map<string, HTMLCanvasElement>} */
  #plots = new Map();
  /** @type {import("./server.js").Mark[]} */
  #markList = [];
  #server;
  #travel;
  #writers;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./travel.js").Travel} travel
   * @param {import("./writers.js").Writers} writers
   */
  constructor(server, travel, writers) {
    this.#server = server;
    this.#travel = travel;
    this.#writers = writers;
    server.addEventListener("move", () => this.#showPosition());
    this.#ruler.addEventListener("pointerdown", (event) => {
      this.#ruler.setPointerCapture(event.pointerId);
      travel.goTo(this.#frameAt(event));
    });
    this.#ruler.addEventListener("pointermove", (event) => {
      if (this.#ruler.hasPointerCapture(event.pointerId)) travel.goTo(this.#frameAt(event));
    });
    this.#ruler.addEventListener("keydown", (event) => this.#takeKey(event));
    this.#marks.addEventListener("click", (event) => this.#goToMarkNear(this.#frameAt(event)));
  }

  /** @returns {number} How many a plot has room for. */
  columns() {
    return Math.max(1, Math.min(this.#ruler.clientWidth, MOST_COLUMNS));
  }

  /** @param {string[]} places */
  watch(places) {
    this.#plots.clear();
    this.#plotLanes.replaceChildren();
    for (const place of places) {
      const canvas = make("canvas", { title: "Click a change to see who wrote it" });
      canvas.addEventListener("click", (event) => this.#writers.find(place, "nearest", this.#frameAt(event)));
      this.#plots.set(place, canvas);
      this.#plotLanes.append(lane(place, canvas));
    }
  }

  /**
   * @param {import("./server.js").Overview} overview
   * @param {number} framesPerSecond
   */
  draw(overview, framesPerSecond) {
    this.#markList = overview.marks;
    drawRuler(this.#ruler, overview, framesPerSecond);
    drawMarks(this.#marks, overview);
    for (const plot of overview.plots) {
      const canvas = this.#plots.get(plot.place);
      if (canvas) drawPlot(canvas, plot);
    }
  }

  #showPosition() {
    const { frame, length } = this.#server;
    this.#playhead.style.left = `${(100 * frame) / (length || 1)}%`;
    this.#ruler.setAttribute("aria-valuenow", `${frame}`);
    this.#ruler.setAttribute("aria-valuemax", `${length}`);
  }

  /**
   * @param {MouseEvent} event
   * @returns {number}
   */
  #frameAt({ clientX }) {
    const { left, width } = this.#ruler.getBoundingClientRect();
    return Math.max(0, Math.round(((clientX - left) / width) * this.#server.length));
  }

  /** @param {number} frame */
  #goToMarkNear(frame) {
    const frames = this.#markList.map((mark) => mark.frame);
    const [nearest] = frames.sort((one, other) => Math.abs(one - frame) - Math.abs(other - frame));
    this.#travel.goTo(nearest ?? frame);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.key in KEY_STEPS) this.#travel.goBy(KEY_STEPS[event.key]);
    else if (event.key === "Home") this.#travel.goTo(0);
    else if (event.key === "End") this.#travel.goTo(this.#server.length);
    else return;
    event.preventDefault();
  }
}
