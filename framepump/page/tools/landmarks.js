// Lists of the places worth going to: the marks of lint and lag, and the branches that were kept.

import { button, make } from "../player/dom.js";

/** A game that lags often has thousands of marks. The timeline shows them all. */
const MOST_LISTED = 100;
const SEVERITY = { error: 0, warning: 1, lag: 2 };

/** @typedef {{ kind: string, title: string, text: string, go(): void }} Landmark */

class List {
  #hint = make("p", { class: "hint" });
  #list = make("ul", { class: "landmarks" });
  #shown = "";

  /** @param {string} heading */
  constructor(heading) {
    this.element = make(
      "section",
      { "aria-label": heading },
      make("h3", {}, heading),
      this.#hint,
      this.#list,
    );
  }

  /**
   * @param {Landmark[]} landmarks
   * @param {string} hint
   */
  show(landmarks, hint) {
    this.#hint.textContent = hint;
    // Building the same list again would take the focus out of it.
    const wanted = JSON.stringify(landmarks);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const buttons = landmarks.map(({ kind, title, text, go }) =>
      button({ class: kind }, go, make("b", {}, title), make("span", {}, text)),
    );
    const focused = [...this.#list.children].findIndex((item) => item.contains(document.activeElement));
    this.#list.replaceChildren(...buttons.map((element) => make("li", {}, element)));
    buttons[focused]?.focus();
  }
}

/**
 * @param {import("./server.js").Overview} overview
 * @returns {string}
 */
function progressOf({ marks, marked, length }) {
  if (marked < length)
    return `Checked ${marked} of ${length} frames. The rest are checked while it is paused.`;
  if (marks.length > MOST_LISTED) return `These are the first ${MOST_LISTED} of ${marks.length}.`;
  return marks.length === 0 ? "No findings, and no lag." : "";
}

export class Landmarks {
  #marks = new List("Lint and lag");
  #branches = new List("Branches");
  elements = [this.#marks.element, this.#branches.element];
  #travel;

  /** @param {import("./travel.js").Travel} travel */
  constructor(travel) {
    this.#travel = travel;
  }

  /** @param {import("./server.js").Overview} overview */
  show(overview) {
    const worstFirst = [...overview.marks].sort((one, other) => SEVERITY[one.kind] - SEVERITY[other.kind]);
    const marks = worstFirst.slice(0, MOST_LISTED).map(({ kind, frame, text }) => ({
      kind,
      title: `Frame ${frame}: ${kind}`,
      text,
      go: () => this.#travel.goTo(frame),
    }));
    this.#marks.show(marks, progressOf(overview));

    const branches = overview.branches.map(({ from, length }, index) => ({
      kind: "branch",
      title: `From frame ${from}`,
      text: `It ends on frame ${length}.`,
      go: () => this.#travel.goToBranch(index),
    }));
    this.#branches.show(
      branches,
      branches.length === 0 ? "Play on from the past, and the old future is kept here." : "",
    );
  }
}
