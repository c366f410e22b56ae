// Reads the gamepads, which send no events. The first that is connected is player 1's.

import { BUTTON_NAMES, BUTTONS } from "./pads.js";

/** How far a stick must lean to press the d-pad. */
const LEAN = 0.5;

/** @returns {Gamepad[]} */
export function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // Without HTTPS, or in a frame that is not allowed them, there are none to be had.
    return [];
  }
}

/**
 * @param {Gamepad | undefined} gamepad
 * @param {number} player
 * @param {import("./bindings.js").Bindings} bindings
 * @returns {number} The buttons of the console's pad that it holds.
 */
export function readGamepad(gamepad, player, bindings) {
  if (!gamepad) return 0;
  let buttons = 0;
  for (const button of BUTTON_NAMES) {
    const { code } = bindings.at({ device: "gamepad", player, button });
    if (gamepad.buttons[Number(code)]?.pressed) buttons |= BUTTONS[button];
  }
  const [across, down] = gamepad.axes;
  if (Math.abs(across) > LEAN) buttons |= across < 0 ? BUTTONS.Left : BUTTONS.Right;
  if (Math.abs(down) > LEAN) buttons |= down < 0 ? BUTTONS.Up : BUTTONS.Down;
  return buttons;
}
