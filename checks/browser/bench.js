// `cargo xtask bench browser`: the frame rate, the gaps in the sound, and the delay from key to picture.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { measureRate, simulateDisplay, stall, timeKeys } from "./instruments.js";
import { copyOfGame, launchChromium, probeRom, servePlay, serveStatic } from "./setup.js";
import { eventually, openWithSound, Visit } from "./visit.js";

const FRAME_RATES = { NTSC: 60.0988, PAL: 50.007 };
/** @type {[keyof FRAME_RATES, number][]} */
const DISPLAYS = [
  ["NTSC", 30],
  ["NTSC", 60],
  ["NTSC", 75],
  ["NTSC", 144],
  ["PAL", 60],
];
const RATE_SECONDS = 10;
const SOUND_SECONDS = 60;
const PRESSES = 100;
/** The byte of an iNES header that says PAL. */
const PAL_BYTE = 9;

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {(rom: Buffer) => Promise<import("./setup.js").Site>} Form */

/** @type {Record<string, Form>} */
const FORMS = {
  play: (rom) => {
    const path = copyOfGame("probe");
    writeFileSync(path, rom);
    return servePlay(path);
  },
  web: (rom) => serveStatic({ "game.nes": rom }),
};

const browser = await launchChromium();

/**
 * Plays the probe in each form in turn, with its sound on.
 * @template Result
 * @param {keyof FRAME_RATES} region
 * @param {(page: Page) => Promise<Result>} measure
 * @returns {Promise<Result[]>}
 */
async function inEachForm(region, measure) {
  const rom = probeRom();
  rom[PAL_BYTE] = Number(region === "PAL");
  const results = [];
  for (const serve of Object.values(FORMS)) {
    const visit = new Visit(browser);
    try {
      const page = await openWithSound(visit, await serve(rom));
      results.push(await measure(page));
      visit.expectNoFaults();
    } finally {
      await visit.end();
    }
  }
  return results;
}

/**
 * @param {Page} page
 * @returns {Promise<number>}
 */
async function countGaps(page) {
  const before = await page.evaluate(() => window.heard);
  await sleep(SOUND_SECONDS * 1000);
  const after = await page.evaluate(() => window.heard);
  assert(after.seconds - before.seconds > SOUND_SECONDS / 2, "the sound card stood still");

  await page.evaluate(stall, 1000);
  await eventually(async () =>
    assert((await page.evaluate(() => window.heard.gaps)) > after.gaps, "a gap made on purpose went unheard"),
  );
  return after.gaps - before.gaps;
}

/**
 * @param {Page} page
 * @returns {Promise<number[]>} In frames, from the least.
 */
async function measureDelays(page) {
  await page.evaluate(timeKeys);
  for (let press = 1; press <= PRESSES; press++) {
    await page.keyboard.down("x");
    await eventually(async () => assert.equal(await page.evaluate(() => window.delays.length), press));
    await page.keyboard.up("x");
    await eventually(async () => assert(!(await page.evaluate(() => window.isWhite))));
    // The next press falls at another point of a frame.
    await sleep(20 + (press % 17));
  }
  const delays = await page.evaluate(() => window.delays);
  return delays.map((delay) => (delay * FRAME_RATES.NTSC) / 1000).sort((one, other) => one - other);
}

/**
 * @param {string} title
 * @param {string[]} cells
 */
function printRow(title, cells) {
  console.log(title.padEnd(52) + cells.map((cell) => cell.padStart(8)).join(""));
}

printRow("", Object.keys(FORMS));
for (const [region, displayRate] of DISPLAYS) {
  const rates = await inEachForm(region, async (page) => {
    await page.evaluate(simulateDisplay, displayRate);
    // The change of display is a stall, whose frames are made up at once.
    await sleep(1000);
    return page.evaluate(measureRate, RATE_SECONDS);
  });
  const title = `Frames a second, ${region} (${FRAME_RATES[region].toFixed(1)}) at ${displayRate} Hz`;
  printRow(
    title,
    rates.map((rate) => rate.toFixed(1)),
  );
}
const gaps = await inEachForm("NTSC", countGaps);
printRow(`Gaps in ${SOUND_SECONDS} s of sound`, gaps.map(String));
const delays = await inEachForm("NTSC", measureDelays);
for (const [name, share] of Object.entries({ median: 0.5, "95th percentile": 0.95, most: 1 })) {
  const index = Math.ceil(share * PRESSES) - 1;
  printRow(
    `Frames from key to picture, ${name}`,
    delays.map((sorted) => sorted[index].toFixed(2)),
  );
}
await browser.close();
