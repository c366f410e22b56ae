// What the check and the benchmark both need: their inputs, Chromium, and each form's server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

/** In milliseconds. It is only there to end a check that has failed, so it is long. */
export const PATIENCE = 60_000;
const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"];
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** @typedef {{ link: string, stop(): Promise<void> }} Site */

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

const { positionals } = parseArgs({ allowPositionals: true });
if (positionals.length < 3) giveUp("expected FRAMEPUMP WEB_FOLDER INPUT_FOLDER, as `cargo xtask` gives them");

/** `inputs` holds dash.nes and probe.nes with their symbols, and takes all that is written. */
export const [framepump, webFolder, inputs] = positionals.map((name) => path.resolve(name));
/** Words from the names of the only checks to run. */
export const filter = positionals.slice(3).join(" ");

/** @returns {Promise<import("playwright-core").Browser>} */
export async function launchChromium() {
  const { chromium } = await import("playwright-core").catch(() =>
    giveUp("found no playwright-core. Install it with `npm ci` at the top of the checkout"),
  );
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const ending = process.platform === "win32" ? ".exe" : "";
  const places = CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name + ending)));
  const executablePath = process.env.DASH_CHROMIUM || places.find(existsSync);
  if (!executablePath || !existsSync(executablePath)) {
    giveUp(
      "found no Chromium. Install it with `sudo apt install chromium`, or set DASH_CHROMIUM to its path",
    );
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Serves the static form from a folder below the root, as itch.io and GitHub Pages do.
 * @param {Record<string, Uint8Array>} replacements Files to serve in place of the folder's.
 * @returns {Promise<Site>}
 */
export async function serveStatic(replacements = {}) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url ?? "", "http://host").pathname.match(/^\/game\/(.+)/)?.[1] ?? "";
    const bytes = replacements[name] ?? (await readFile(path.join(webFolder, name)).catch(() => null));
    const type = MEDIA_TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "Content-Type": type }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    link: `http://127.0.0.1:${port}/game/index.html`,
    stop: async () => server.close().closeAllConnections(),
  };
}

/**
 * Copies a game and its symbols to an empty folder, in which it can be changed and can save.
 * @param {"dash" | "probe"} game
 * @param {string} name
 * @returns {string} The ROM's path.
 */
export function copyOfGame(game, name = game) {
  const folder = path.join(inputs, "game");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const ending of [".nes", ".dbg"]) {
    copyFileSync(path.join(inputs, game + ending), path.join(folder, name + ending));
  }
  return path.join(folder, `${name}.nes`);
}

/**
 * Starts `framepump play` in the ROM's folder.
 * @param {string} rom
 * @param {string[]} flags
 * @returns {Promise<Site>}
 */
export async function servePlay(rom, ...flags) {
  const child = spawn(framepump, ["play", path.basename(rom), "--no-open", ...flags], {
    cwd: path.dirname(rom),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill();
    await ended;
  };
  for await (const line of createInterface(child.stdout)) {
    const link = line.match(/http:\S+/)?.[0];
    if (link) return { link, stop };
  }
  throw new Error("framepump play ended without printing a link");
}

/** @returns {Buffer} */
export function probeRom() {
  return readFileSync(path.join(inputs, "probe.nes"));
}

/**
 * @param {"dash" | "probe"} game
 * @param {string} label
 * @returns {number}
 */
export function addressOf(game, label) {
  const labels = readFileSync(path.join(inputs, `${game}.nes.ram.nl`), "utf8");
  const digits = labels.match(new RegExp(`^\\$([0-9A-F]+)[^#]*#${label}#`, "m"))?.[1];
  if (!digits) throw new Error(`${game} has no label ${label}`);
  return Number.parseInt(digits, 16);
}
