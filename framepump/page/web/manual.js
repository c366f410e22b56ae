// The essentials of the game's manual, in a dialog.

import { dialog, make } from "../player/dom.js";

const HELP_ICON = "M12 2a10 10 0 100 20 10 10 0 000-20M9 9.5a3 3 0 114 2.8c-1 .4-1 1-1 1.7M12 17.5h.01";

/** @typedef {{ heading: string, entries: { term: string | null, text: string }[] }} Section */

/**
 * @param {import("../player/player.js").Player} player
 * @param {import("../player/shell.js").Shell} shell
 * @param {Section[]} sections
 */
export function addManual(player, shell, sections) {
  const parts = sections.flatMap(({ heading, entries }) => [
    make("h3", {}, heading),
    ...entries.map(({ term, text }) =>
      term === null ? make("p", {}, text) : make("dl", {}, make("dt", {}, term), make("dd", {}, text)),
    ),
  ]);
  const manual = dialog("How to play", make("div", { class: "manual" }, ...parts));
  const open = () => {
    player.pause();
    manual.showModal();
  };
  shell.addAction({ code: "KeyI", name: "How to play", press: open }, HELP_ICON);
}
