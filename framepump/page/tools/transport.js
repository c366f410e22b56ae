// The row of buttons above the timeline, and their keys.

import { button, icon, make } from "../player/dom.js";
import { keyName } from "../player/key-names.js";
import { PAUSE_ICON, PLAY_ICON } from "../player/shell.js";
import { clockTime } from "./lanes.js";

const REWIND_ICON = "M11 6l-8 6 8 6zM21 6l-8 6 8 6z";
const BACK_ICON = "M6 5v14M18 6l-8 6 8 6z";
const STEP_ICON = "M18 5v14M6 6l8 6-8 6z";
const REPLAY_ICON = "M4 4v5h5M4.6 9A8 8 0 114 13";

/** @typedef {import("../player/player.js").Player} Player */

/**
 * @param {Player} player
 * @param {import("../player/keyboard.js").Shortcut} shortcut
 * @param {string} outline
 * @param {string} text
 * @returns {HTMLButtonElement}
 */
function control(player, shortcut, outline, text) {
  const { name, code, press, release } = shortcut;
  const attributes = { type: "button", title: name, "aria-label": name };
  const element = make("button", attributes, icon(outline), text, make("kbd", {}, keyName(code)));
  player.shortcuts.push(shortcut);
  if (release) actWhileHeld(element, press, release);
  else element.addEventListener("click", press);
  return element;
}

/**
 * @param {HTMLButtonElement} element
 * @param {() => void} press
 * @param {() => void} release
 */
function actWhileHeld(element, press, release) {
  element.addEventListener("pointerdown", ({ pointerId }) => {
    element.setPointerCapture(pointerId);
    press();
  });
  element.addEventListener("keydown", ({ code }) => ["Enter", "Space"].includes(code) && press());
  for (const end of ["pointerup", "pointercancel", "keyup", "blur"]) element.addEventListener(end, release);
}

/**
 * @param {Player} player
 * @param {import("./server.js").Server} server
 * @param {import("./travel.js").Travel} travel
 * @param {() => void} showTools
 * @returns {HTMLElement}
 */
export function makeTransport(player, server, travel, showTools) {
  /** @type {(action: () => void) => () => void} */
  const withTools = (action) => () => {
    showTools();
    action();
  };
  const rewindKey = {
    code: "Backspace",
    name: "Hold to rewind",
    press: () => travel.startRewind(),
    release: () => travel.stopRewind(),
  };
  const backKey = {
    code: "Comma",
    name: "Back a frame",
    repeats: true,
    press: withTools(() => travel.goBy(-1)),
  };
  const stepKey = {
    code: "Period",
    name: "Step a frame",
    repeats: true,
    press: withTools(() => travel.step()),
  };
  const replayKey = { code: "KeyR", name: "Replay the run", press: withTools(() => travel.toggleReplay()) };

  const play = button({ class: "primary play" }, () => player.togglePause());
  const rewind = control(player, rewindKey, REWIND_ICON, "Rewind");
  const back = control(player, backKey, BACK_ICON, "Back");
  const step = control(player, stepKey, STEP_ICON, "Step");
  const replay = control(player, replayKey, REPLAY_ICON, "Replay");
  const advice = make("span", { class: "hint" });
  const position = make("span", { class: "position" });

  const showPosition = () => {
    if (!player.game) return;
    const { frame, length } = server;
    const time = clockTime(frame / player.game.framesPerSecond);
    position.textContent = `frame ${frame} of ${length} · ${time}`;
    advice.textContent =
      !player.motion && frame < length ? "Playing from here keeps the rest as a branch." : "";
  };
  server.addEventListener("move", showPosition);
  player.addEventListener("change", () => {
    play.replaceChildren(icon(player.motion ? PAUSE_ICON : PLAY_ICON), player.motion ? "Pause" : "Play");
    rewind.setAttribute("aria-pressed", `${travel.isRewinding}`);
    replay.setAttribute("aria-pressed", `${travel.isReplaying}`);
    showPosition();
  });
  return make("div", { class: "transport" }, play, rewind, back, step, replay, advice, position);
}
