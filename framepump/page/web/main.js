// The static form of the page: the player over a console in WebAssembly.

import { make, messageOf } from "../player/dom.js";
import { Player } from "../player/player.js";
import { Shell } from "../player/shell.js";
import { WasmConsole } from "./console.js";
import { addManual } from "./manual.js";
import { Place } from "./place.js";
import { addTouchControls } from "./touch.js";

/** In milliseconds. It is the most play that a crash of the browser can lose. */
const KEEPING_PERIOD = 10_000;
const NOT_KEPT = "This browser will not keep your place or your saved game.";

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  return response.arrayBuffer();
}

/**
 * @param {Player} player
 * @param {Place} place
 */
function keepWhilePlaying(player, place) {
  // A tab that was left paused must not write over the progress made in another.
  let hasPlayed = false;
  const keep = () => {
    if (hasPlayed) player.notices.set("place", place.keep() ? null : NOT_KEPT);
    hasPlayed = player.motion !== null;
  };
  player.addEventListener("change", keep);
  addEventListener("pagehide", keep);
  setInterval(keep, KEEPING_PERIOD);
}

async function start() {
  const [module, rom, description] = await Promise.all(
    ["console.wasm", "game.nes", "game.json"].map(download),
  );
  /** @type {{ title: string, manual: import("./manual.js").Section[] }} */
  const { title, manual } = JSON.parse(new TextDecoder().decode(description));
  const console = await WasmConsole.switchOn(module, rom);
  const place = new Place(console, title, [module, rom]);
  const isRestored = place.restore();

  const player = new Player(console);
  const shell = new Shell(player);
  addTouchControls(player);
  if (manual.length > 0) addManual(player, shell, manual);
  keepWhilePlaying(player, place);
  player.load(console.game(title));
  if (isRestored) player.show(() => console.lastFrame());
  else player.play();
}

start().catch((error) => {
  const text = `The game could not be loaded. ${messageOf(error)}`;
  document.body.replaceChildren(make("p", { class: "loading", role: "alert" }, text));
});
