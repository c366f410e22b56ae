// Draws the lanes of the timeline. Each is a canvas that spans the whole run.

import { contextOf } from "../player/dom.js";

/** In seconds: the steps that a ruler may have. */
const RULER_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];
/** In CSS pixels. */
const LEAST_RULER_STEP = 64;
const PLOT_MARGIN = 4;
const SMALL_FONT = "11px system-ui, sans-serif";

/**
 * @param {number} seconds
 * @returns {string}
 */
export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/**
 * Clears a lane, to be drawn in CSS pixels and in its CSS colour.
 * @param {HTMLCanvasElement} canvas
 * @returns {{ context: CanvasRenderingContext2D, width: number, height: number }}
 */
function begin(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = getComputedStyle(canvas).color;
  return { context, width, height };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./server.js").Overview} overview
 * @param {number} framesPerSecond
 */
export function drawRuler(canvas, { length, branches }, framesPerSecond) {
  const { context, width, height } = begin(canvas);
  const seconds = length / framesPerSecond;
  const step = RULER_STEPS.find((it) => (it / seconds) * width >= LEAST_RULER_STEP) ?? seconds;
  context.font = SMALL_FONT;
  for (let second = 0; second < seconds; second += step) {
    const x = Math.round((second / seconds) * width);
    context.fillRect(x, height - 8, 1, 8);
    context.fillText(clockTime(second), x + 5, height - 8);
  }
  context.fillStyle = getComputedStyle(canvas).getPropertyValue("--branch");
  for (const { from } of branches) {
    const x = (from / length) * width;
    context.fill(new Path2D(`M${x - 5} 0h10l-5 8z`));
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./server.js").Overview} overview
 */
export function drawMarks(canvas, { length, marks, marked }) {
  const { context, width, height } = begin(canvas);
  const style = getComputedStyle(canvas);
  context.fillRect(0, height / 2 - 1, (marked / length) * width, 2);
  // The worst are drawn last, so that nothing hides them.
  for (const kind of ["lag", "warning", "error"]) {
    context.fillStyle = style.getPropertyValue(`--${kind}`);
    for (const { frame, frames } of marks.filter((mark) => mark.kind === kind)) {
      const span = kind === "lag" ? (frames / length) * width : 0;
      context.fillRect(Math.min((frame / length) * width, width - 3), 3, Math.max(3, span), height - 6);
    }
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./server.js").Plot} plot
 */
export function drawPlot(canvas, { low, high }) {
  const { context, width, height } = begin(canvas);
  const least = Math.min(...low);
  const most = Math.max(...high);
  const range = most - least || 1;
  /** @type {(value: number) => number} */
  const yOf = (value) => height - PLOT_MARGIN - ((value - least) / range) * (height - 2 * PLOT_MARGIN);
  const columnWidth = width / low.length;
  for (const [column, value] of low.entries()) {
    const top = yOf(high[column]);
    context.globalAlpha = 0.15;
    context.fillRect(column * columnWidth, top, columnWidth, height - top);
    context.globalAlpha = 1;
    context.fillRect(column * columnWidth, top - 0.75, columnWidth, yOf(value) - top + 1.5);
  }
  context.font = SMALL_FONT;
  context.globalAlpha = 0.7;
  if (most > least) context.fillText(`${least} to ${most}`, 5, height / 2);
}
