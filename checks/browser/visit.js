// One check's browser, with the servers that it has started and the faults that its pages have shown.

import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "./instruments.js";
import { inputs, PATIENCE } from "./setup.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./setup.js").Site} Site */
/** @typedef {Record<string, (visit: Visit) => Promise<void>>} Checks By name. */

export const DESKTOP = { viewport: { width: 1280, height: 820 } };

export class Visit {
  #browser;
  /** @type {import("playwright-core").BrowserContext | null} */
  #context = null;
  /** @type {Set<Site>} */
  #sites = new Set();
  /** @type {string[]} */
  #faults = [];

  /** @param {import("playwright-core").Browser} browser */
  constructor(browser) {
    this.#browser = browser;
  }

  /**
   * Opens a tab. The first one chooses the device for all.
   * @param {Site} site
   * @param {{ device?: import("playwright-core").BrowserContextOptions, scripts?: (() => void)[] }} options
   * @returns {Promise<Page>}
   */
  async open(site, { device = DESKTOP, scripts = [] } = {}) {
    this.#sites.add(site);
    this.#context ??= await this.#browser.newContext(device);
    const page = await this.#context.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.#faults.push(`${error.stack}`));
    page.on("console", (message) => message.type() === "error" && this.#faults.push(message.text()));
    page.on("request", (request) => {
      const isElsewhere = new URL(request.url()).origin !== new URL(site.link).origin;
      if (isElsewhere) this.#faults.push(`it fetched ${request.url()}`);
    });
    for (const script of scripts) await page.addInitScript(script);
    await page.goto(site.link);
    await loaded(page);
    return page;
  }

  /**
   * Saves a picture of the newest tab, if there is one.
   * @param {string} name
   * @returns {Promise<void>}
   */
  async photograph(name) {
    const page = this.#context?.pages().at(-1);
    await page?.screenshot({ path: path.join(inputs, `${name}.png`) });
  }

  expectNoFaults() {
    assert.deepEqual(this.#faults, []);
  }

  /** @returns {Promise<void>} */
  async end() {
    await this.#context?.close();
    for (const site of this.#sites) await site.stop();
  }
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
export function loaded(page) {
  return page.locator("h1:not(:empty)").waitFor({ state: "attached" });
}

/**
 * Waits until an assertion holds.
 * @param {() => Promise<void>} assertion
 * @returns {Promise<void>}
 */
export async function eventually(assertion) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(10);
    }
  }
}

/**
 * @param {Page} page
 * @returns {Promise<string>} The same text for the same picture.
 */
export function pictureOf(page) {
  return page.locator("#screen").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
}

/**
 * @param {Page} page
 * @param {string} name
 * @returns {import("playwright-core").Locator}
 */
export function buttonNamed(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * Opens the probe, and waits until its note is heard.
 * @param {Visit} visit
 * @param {Site} site
 * @returns {Promise<Page>}
 */
export async function openWithSound(visit, site) {
  // The listener's module is no file of the server's, which the page's policy would refuse.
  const page = await visit.open(site, { device: { ...DESKTOP, bypassCSP: true }, scripts: [listen] });
  await page.keyboard.press("z");
  await eventually(async () => assert((await page.evaluate(() => window.heard.seconds)) > 1, "it is silent"));
  return page;
}
