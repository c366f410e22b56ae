// The page of `framepump play`: the player and the tools, over a console in the server.

import { button } from "./player/dom.js";
import { Player } from "./player/player.js";
import { Shell } from "./player/shell.js";
import { Server } from "./tools/server.js";
import { Tools } from "./tools/tools.js";

const server = new Server({ onGame, onNotice, onReplaced, onGone });
const player = new Player(server);
const shell = new Shell(player);
const tools = new Tools(player, shell, server);
server.connect();

/** @param {import("./tools/server.js").GameEvent} game */
function onGame(game) {
  player.load({
    name: game.name,
    is50Hz: game.frames_per_second < 55,
    framesPerSecond: game.frames_per_second,
    sampleRate: game.sample_rate,
    palette: game.palette,
  });
  tools.load(game);
  if (game.is_reload) return;
  player.screen.canvas.focus();
  if (game.is_movie) tools.show(true);
  else if (game.length === 0) player.play();
}

/** @param {string | null} text */
function onNotice(text) {
  player.notices.set("server", text);
}

function onReplaced() {
  offerToConnect("The game is in another tab", "Nothing is lost. One tab plays at a time.", "Play here");
}

function onGone() {
  offerToConnect("The server has gone", "Run framepump play again, and open its new link.", "Try again");
}

/**
 * @param {string} heading
 * @param {string} text
 * @param {string} offer
 */
function offerToConnect(heading, text, offer) {
  const connect = button({ class: "primary" }, () => server.connect(), offer);
  tools.show(false);
  onNotice(null);
  shell.showCurtain(heading, text, connect);
}
