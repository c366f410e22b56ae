// Player 1's pad on a touch screen. A thumb may slide from button to button, or lie on both A and B.

import { make } from "../player/dom.js";
import { BUTTONS } from "../player/pads.js";

/** In CSS pixels: how far outside a button a touch still counts. It is over half of the gap from A to B. */
const REACH = 16;
/** The middle of the d-pad, as a share of its width, presses nothing. */
const DEAD_ZONE = 0.08;
/** A diagonal is harder to hit than a straight way, since a runner's thumb wanders. */
const DIAGONAL = 0.6;

/** @typedef {import("../player/pads.js").Button} Button */

/**
 * @param {Button} name
 * @param {string} text
 * @returns {HTMLElement}
 */
function key(name, text = name) {
  return make("div", { "data-button": name }, text);
}

/**
 * @param {HTMLElement} cross
 * @param {PointerEvent} touch
 * @returns {number}
 */
function directionsAt(cross, touch) {
  const box = cross.getBoundingClientRect();
  const across = (touch.clientX - box.left) / box.width - 0.5;
  const down = (touch.clientY - box.top) / box.height - 0.5;
  let buttons = 0;
  if (Math.abs(across) > Math.max(DEAD_ZONE, Math.abs(down) * DIAGONAL)) {
    buttons |= across < 0 ? BUTTONS.Left : BUTTONS.Right;
  }
  if (Math.abs(down) > Math.max(DEAD_ZONE, Math.abs(across) * DIAGONAL)) {
    buttons |= down < 0 ? BUTTONS.Up : BUTTONS.Down;
  }
  return buttons;
}

/**
 * @param {Element} element
 * @returns {number}
 */
function buttonOf(element) {
  return BUTTONS[/** @type {Button} */ (element.getAttribute("data-button"))];
}

/**
 * @param {HTMLElement} group
 * @param {PointerEvent} touch
 * @returns {number}
 */
function buttonsAt(group, { clientX, clientY }) {
  let buttons = 0;
  for (const element of group.children) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const distance = Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom);
    if (distance < REACH) buttons |= buttonOf(element);
  }
  return buttons;
}

/** @param {import("../player/player.js").Player} player */
export function addTouchControls(player) {
  const arrows = /** @type {Button[]} */ (["Up", "Left", "Right", "Down"]).map((name) => key(name, ""));
  const cross = make("div", { class: "touch cross" }, ...arrows);
  const menu = make("div", { class: "touch menu" }, key("Select"), key("Start"));
  const face = make("div", { class: "touch face" }, key("B"), key("A"));
  player.screen.element.after(cross, menu, face);

  /** @type {(touch: PointerEvent, buttons: number) => void} */
  const hold = (touch, buttons) => {
    player.hold(0, `touch ${touch.pointerId}`, buttons);
    const held = player.pads[0].held();
    for (const element of document.querySelectorAll("[data-button]")) {
      element.classList.toggle("down", (held & buttonOf(element)) !== 0);
    }
  };
  for (const group of [cross, menu, face]) {
    const read = group === cross ? directionsAt : buttonsAt;
    group.addEventListener("pointerdown", (touch) => {
      group.setPointerCapture(touch.pointerId);
      hold(touch, read(group, touch));
    });
    group.addEventListener("pointermove", (touch) => {
      // A Start that has ended a pause must not then be pressed by the finger's trembling.
      if (group !== menu && group.hasPointerCapture(touch.pointerId)) hold(touch, read(group, touch));
    });
    group.addEventListener("pointerup", (touch) => hold(touch, 0));
    group.addEventListener("pointercancel", (touch) => hold(touch, 0));
    group.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
