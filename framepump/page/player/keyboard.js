// Gives each key to a shortcut, to the game, or to the control that has the focus.

/**
 * @typedef {object} Shortcut
 * @property {string} code
 * @property {string} name
 * @property {() => void} press
 * @property {() => void} [release]
 * @property {boolean} [repeats] Whether holding the key presses it again and again.
 */

import { BUTTONS } from "./pads.js";

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToThePage(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement) return true;
  return event.target instanceof HTMLButtonElement && ["Enter", "NumpadEnter", "Space"].includes(event.code);
}

/** @param {import("./player.js").Player} player */
export function listenToKeys(player) {
  /** @type {(code: string) => Shortcut | undefined} */
  const shortcutOf = (code) => player.shortcuts.find((shortcut) => shortcut.code === code);

  addEventListener("keydown", (event) => {
    if (event.code === "Escape") player.screen.canvas.focus();
    if (belongsToThePage(event)) return;
    const binding = player.bindings.ofKey(event.code);
    const shortcut = shortcutOf(event.code);
    if (binding || shortcut) event.preventDefault();
    if (event.repeat && !shortcut?.repeats) return;
    if (binding) player.hold(binding.player, event.code, BUTTONS[binding.button]);
    else shortcut?.press();
  });

  addEventListener("keyup", (event) => {
    for (const pad of player.pads) {
      // macOS does not tell of the keys that rose while Command was down.
      if (event.key === "Meta") pad.letGo();
      pad.hold(event.code, 0);
    }
    shortcutOf(event.code)?.release?.();
  });
}
