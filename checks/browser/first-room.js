// Plays Dash from its title through the first room's door, by the room's committed route.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

const ROUTES = new URL("../../rom/routes/", import.meta.url);
const PLAYING = 1;
const BOOT_FRAMES = 60;
/** Far more than a menu or a door takes. */
const MOST_FRAMES = 300;
/** @type {Record<string, string>} */
const KEYS = {
  left: "ArrowLeft",
  right: "ArrowRight",
  up: "ArrowUp",
  down: "ArrowDown",
  a: "x",
  b: "z",
  start: "Enter",
};

/**
 * @typedef {object} Driver
 * @property {(buttons: string[]) => Promise<void>} hold Holds these, and lets go of the rest.
 * @property {(frames: number) => Promise<void>} advance
 * @property {(label: string) => Promise<number>} peek
 */

/**
 * @param {(button: string) => Promise<unknown>} press
 * @param {(button: string) => Promise<unknown>} release
 * @returns {Driver["hold"]}
 */
export function holder(press, release) {
  /** @type {string[]} */
  let held = [];
  return async (buttons) => {
    for (const button of held) if (!buttons.includes(button)) await release(button);
    for (const button of buttons) if (!held.includes(button)) await press(button);
    held = buttons;
  };
}

/**
 * @param {import("playwright-core").Page} page
 * @returns {Driver["hold"]}
 */
export function keyHolder({ keyboard }) {
  return holder(
    (button) => keyboard.down(KEYS[button]),
    (button) => keyboard.up(KEYS[button]),
  );
}

/**
 * @param {Driver} driver
 * @param {string} label
 * @param {number} value
 * @returns {Promise<void>}
 */
async function advanceUntil({ advance, peek }, label, value) {
  for (let frames = 0; (await peek(label)) !== value; frames++) {
    assert(frames < MOST_FRAMES, `${label} did not become ${value}`);
    await advance(1);
  }
}

/**
 * @param {Driver} driver
 * @returns {Promise<void>}
 */
export async function clearFirstRoom(driver) {
  const { hold, advance, peek } = driver;
  await advance(BOOT_FRAMES);
  await hold(["start"]);
  await advance(1);
  await hold([]);
  await advanceUntil(driver, "game_state", PLAYING);
  assert.equal(await peek("room"), 0);

  const route = readFileSync(new URL(readdirSync(ROUTES).sort()[0], ROUTES), "utf8");
  for (const step of route.replace(/#.*/g, "").trim().split(/\s+/)) {
    const [frames, buttons] = step.split(":");
    await hold(buttons?.split("+") ?? []);
    await advance(Number(frames));
  }
  await hold([]);
  await advanceUntil(driver, "room", 1);
  await advanceUntil(driver, "game_state", PLAYING);
}
