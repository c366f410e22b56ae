// Checks of `framepump play`. Where the input must be exact, they pause and step.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { clearFirstRoom, keyHolder } from "./first-room.js";
import { copyOfGame, framepump, servePlay } from "./setup.js";
import { buttonNamed, eventually, loaded, openWithSound, pictureOf } from "./visit.js";

const CHR_SIZE = 8192;

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {Page} page
 * @returns {Promise<{ frame: number, length: number }>}
 */
function positionOf(page) {
  return page.locator("[role=slider]").evaluate((ruler) => ({
    frame: Number(ruler.ariaValueNow),
    length: Number(ruler.ariaValueMax),
  }));
}

/**
 * @param {Page} page
 * @param {number} frame
 * @returns {Promise<void>}
 */
function expectFrame(page, frame) {
  return eventually(async () => assert.equal((await positionOf(page)).frame, frame));
}

/**
 * @param {Page} page
 * @param {string} place
 * @returns {Promise<void>}
 */
async function watch(page, place) {
  await page.getByLabel("A place to watch").fill(place);
  await page.keyboard.press("Enter");
  await buttonNamed(page, `Stop watching ${place}`).waitFor();
  await page.keyboard.press("Escape");
}

/**
 * @param {Page} page
 * @returns {import("./first-room.js").Driver}
 */
function driverOf(page) {
  return {
    hold: keyHolder(page),
    advance: async (frames) => {
      const { frame } = await positionOf(page);
      for (let step = 0; step < frames; step++) await page.keyboard.press("Period");
      await expectFrame(page, frame + frames);
    },
    peek: async (label) =>
      Number(await page.locator(`.watches [title="${label}"] + data`).getAttribute("value")),
  };
}

/**
 * Lets the game play by itself for a while, and then pauses it at the end of a run of just this length.
 * @param {Page} page
 * @param {number} length
 * @returns {Promise<void>}
 */
async function playTo(page, length) {
  await eventually(async () => assert((await positionOf(page)).frame > length));
  await page.keyboard.press("t");
  await page.getByRole("slider").press("Home");
  await expectFrame(page, 0);
  for (let frame = 1; frame < length; frame++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Escape");
  // A step with a button held is played, and so cuts off the rest.
  await page.keyboard.press("s+Period");
  await eventually(async () => assert.deepEqual(await positionOf(page), { frame: length, length }));
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function expectToRewindAndBranch(page) {
  const { length } = await positionOf(page);
  const { peek } = driverOf(page);
  await page.keyboard.down("Backspace");
  await eventually(async () => assert.equal(await peek("room"), 0));
  await page.keyboard.up("Backspace");

  const ruler = (await page.getByRole("slider").boundingBox()) ?? assert.fail();
  await page.mouse.move(ruler.x + 1, ruler.y + 5);
  await page.mouse.down();
  await page.mouse.move(ruler.x + ruler.width / 2, ruler.y + 5, { steps: 5 });
  await page.mouse.up();
  await eventually(async () => assert(Math.abs((await positionOf(page)).frame - length / 2) <= 1));

  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft+Period");
  await page.getByRole("button", { name: `It ends on frame ${length}.` }).click();
  await expectFrame(page, length);
  assert.equal(await peek("room"), 1);
}

/**
 * @param {Page} page
 * @param {string} name
 * @returns {Promise<void>}
 */
async function askToSave(page, name) {
  await buttonNamed(page, "Save as test…").click();
  await page.getByLabel("The picture is the same").check();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
}

/** @type {import("./visit.js").Checks} */
export const SERVED_CHECKS = {
  async "keys clear the first room, which is rewound, questioned and saved as a test that passes"(visit) {
    const rom = copyOfGame("dash");
    const folder = path.dirname(rom);
    const page = await visit.open(await servePlay(rom));
    await playTo(page, 1);
    for (const label of ["game_state", "room", "player_x", "player_y"]) await watch(page, label);
    await clearFirstRoom(driverOf(page));
    await driverOf(page).advance(10);
    await expectToRewindAndBranch(page);

    await askToSave(page, "first door");
    await page.getByText("Run it with:").waitFor();
    await buttonNamed(page, "Done").click();
    const names = readdirSync(path.join(folder, "tests"));
    const script = path.join(folder, "tests", names.find((name) => name.endsWith(".lua")) ?? assert.fail());
    assert.match(readFileSync(script, "utf8"), /room.*player_x.*picture/s);

    writeFileSync(script, "-- edited");
    await askToSave(page, "first door");
    await page.getByText("Replace them?").waitFor();
    await visit.photograph("save");
    assert.equal(readFileSync(script, "utf8"), "-- edited");
    await buttonNamed(page, "Replace").click();
    await buttonNamed(page, "Done").click();
    const test = spawnSync(framepump, ["test", rom, "tests"], { cwd: folder, encoding: "utf8" });
    assert.equal(test.status, 0, test.stdout + test.stderr);
    assert.match(test.stdout, /1 passed/);

    await page
      .locator(".lane", { hasText: /^room$/ })
      .locator("canvas")
      .click();
    await page.locator(".writes code", { hasText: "0 -> 1" }).waitFor();
    await buttonNamed(page, "Previous change of game_state").press("Enter");
    await page.locator(".writes", { hasText: "game_state on frame" }).waitFor();
    await page.locator(".lane", { hasText: "player_y" }).locator("canvas").click();
    await page.locator(".writes", { hasText: "player_y on frame" }).waitFor();
    await page.getByText(/^Checked/).waitFor({ state: "hidden" });
    await page.getByLabel("A place to watch").evaluate((input) => input.closest("section")?.scrollIntoView());
    await visit.photograph("tools");
  },

  async "a changed ROM is replayed to the same frame, and a broken one is reported"(visit) {
    const rom = copyOfGame("dash");
    const page = await visit.open(await servePlay(rom));
    await playTo(page, 40);
    const before = await pictureOf(page);

    const bytes = readFileSync(rom);
    const withOtherTiles = bytes.map((byte, index) => (index < bytes.length - CHR_SIZE ? byte : ~byte));
    writeFileSync(rom, withOtherTiles);
    await eventually(async () => assert((await pictureOf(page)) !== before, "the picture is the old ROM's"));
    await expectFrame(page, 40);

    writeFileSync(rom, bytes.subarray(0, 1000));
    await page.locator(".notices", { hasText: "cut off" }).waitFor();
    await driverOf(page).advance(1);
    await visit.photograph("broken");
    await page.keyboard.press("Comma");

    writeFileSync(rom, bytes);
    await page.locator(".notices:empty").waitFor({ state: "attached" });
    await eventually(async () => assert((await pictureOf(page)) === before, "the picture is not the first"));
  },

  async "a reload and a second tab lose nothing, and a page without its server says so"(visit) {
    const site = await servePlay(copyOfGame("probe"));
    const first = await visit.open(site);
    await playTo(first, 20);
    await watch(first, "frames");
    const frames = async () => driverOf(first).peek("frames");
    await eventually(async () => assert((await frames()) > 0));
    const value = await frames();
    await first.reload();
    await loaded(first);
    await expectFrame(first, 20);
    assert.equal(await frames(), value);

    const second = await visit.open(site);
    await expectFrame(second, 20);
    await driverOf(second).advance(3);
    await buttonNamed(first, "Play here").click();
    await expectFrame(first, 23);
    await second.getByText("The game is in another tab").waitFor();
    await second.close();

    await first.keyboard.press("p");
    await eventually(async () => assert((await positionOf(first)).frame > 40));
    await site.stop();
    await first.getByText("The server has gone").waitFor();
    await visit.photograph("gone");
  },

  async "a movie opens paused, replays to its end, and has lint's marks"(visit) {
    const rom = copyOfGame("probe");
    const movie = path.join(path.dirname(rom), "run.fm2");
    assert.equal(spawnSync(framepump, ["run", rom, "--input", "20 10:a", "--record", movie]).status, 0);
    const page = await visit.open(await servePlay(rom, "--movie", movie, "--frame", "15"));
    await page.getByRole("slider").waitFor();
    await expectFrame(page, 15);
    await watch(page, "pads");

    await page.keyboard.press("r");
    await expectFrame(page, 30);
    await page.locator(".transport").getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.equal(await driverOf(page).peek("pads"), 0x80);
    await page.getByRole("region", { name: "Lint and lag" }).getByRole("button", { name: "decimal" }).click();
    await eventually(async () => assert((await positionOf(page)).frame <= 1));
    await visit.photograph("marks");
  },

  async "play goes on after a rewind, and the console can be reset"(visit) {
    const page = await visit.open(await servePlay(copyOfGame("probe")));
    await playTo(page, 30);
    await watch(page, "boots");
    await page.keyboard.press("p");
    await page.keyboard.down("Backspace");
    await expectFrame(page, 0);
    await page.keyboard.up("Backspace");
    await eventually(async () => assert((await positionOf(page)).frame > 10));
    assert.equal(await driverOf(page).peek("boots"), 1);
    await page.keyboard.press("k");
    await buttonNamed(page, "Reset the console").press("Enter");
    await eventually(async () => assert.equal(await driverOf(page).peek("boots"), 2));
  },

  async "the game is heard"(visit) {
    await openWithSound(visit, await servePlay(copyOfGame("probe")));
  },

  async "markup in a file's name, a label or a message stays text"(visit) {
    // Windows allows no < in a name, but an entity would be decoded just the same.
    const rom = copyOfGame("probe", "&lt;b&gt;");
    const [label, message] = ["<img/src=x>", "<img src=x> is wrong"];
    const [symbols, errors] = ["labels.ram.nl", "errors.txt"].map((name) =>
      path.join(path.dirname(rom), name),
    );
    writeFileSync(symbols, `$0003#${label}#\n`);
    writeFileSync(errors, message);
    const page = await visit.open(await servePlay(rom, "--symbols", symbols, "--build-errors", errors));
    await playTo(page, 10);
    await watch(page, label);
    await buttonNamed(page, `Previous change of ${label}`).click();
    await page.locator(".writes b", { hasText: label }).waitFor();
    await page.getByLabel("A place to watch").fill("<img/src=y>");
    await page.keyboard.press("Enter");
    await page.locator("aside .problem", { hasText: "<img/src=y>" }).waitFor();
    await buttonNamed(page, "Save as test…").click();
    await page.getByLabel(`${label} is`).waitFor();
    await page.locator(".notices", { hasText: message }).waitFor();
    assert.match(await page.locator("h1").innerText(), /^&lt;b&gt;/);
    assert.equal(await page.locator("img").count(), 0);
  },
};
