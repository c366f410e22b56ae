// Checks of the folder that `cargo xtask web` writes. They turn the display by hand, a frame at a time.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { clearFirstRoom, holder, keyHolder } from "./first-room.js";
import { addressOf, inputs, probeRom, serveStatic, webFolder } from "./setup.js";
import { buttonNamed, DESKTOP, eventually, loaded, openWithSound, pictureOf } from "./visit.js";

const MOST_BYTES = 400_000;
const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./visit.js").Visit} Visit */

/** Runs in the page. It gives the check the display's refreshes, the console's RAM and two gamepads. */
function takeControl() {
  /** @type {FrameRequestCallback[]} */
  const callbacks = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.refresh = async (count) => {
    for (let done = 0; done < count; done++) {
      now += 1000 / 60.0988;
      for (const callback of callbacks.splice(0)) callback(now);
      await new Promise((resolve) => setTimeout(resolve));
    }
  };

  const { instantiate } = WebAssembly;
  /** @type {(module: BufferSource) => Promise<WebAssembly.WebAssemblyInstantiatedSource>} */
  const spy = async (module) => {
    const made = await instantiate(module);
    const wasm = /** @type {import("../../framepump/page/web/console.js").Exports} */ (made.instance.exports);
    window.peek = (address) => new Uint8Array(wasm.memory.buffer)[wasm.ram() + address];
    return made;
  };
  Object.assign(WebAssembly, { instantiate: spy });

  window.gamepads = [0, 1].map(() => ({
    buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
    axes: [0, 0],
  }));
  Object.assign(navigator, { getGamepads: () => [null, ...window.gamepads] });
}

/**
 * @param {Page} page
 * @param {"dash" | "probe"} game
 * @returns {import("./first-room.js").Driver}
 */
function driverOf(page, game) {
  return {
    hold: keyHolder(page),
    advance: (frames) => page.evaluate((count) => window.refresh(count), frames),
    peek: (label) => page.evaluate((address) => window.peek(address), addressOf(game, label)),
  };
}

/**
 * @param {Visit} visit
 * @param {Record<string, Uint8Array>} files
 * @returns {Promise<import("./first-room.js").Driver & { page: Page, nextPads(): Promise<number[]> }>}
 */
async function openProbe(visit, files = { "game.nes": probeRom() }) {
  const page = await visit.open(await serveStatic(files), { scripts: [takeControl] });
  const driver = driverOf(page, "probe");
  await driver.advance(10);
  const nextPads = async () => {
    await driver.advance(1);
    return page.evaluate((address) => [address, address + 1].map(window.peek), addressOf("probe", "pads"));
  };
  return { ...driver, page, nextPads };
}

/**
 * @param {Page} page
 * @returns {Promise<import("./first-room.js").Driver["hold"]>} It holds each button with a finger of its own.
 */
async function touchHolder(page) {
  const session = await page.context().newCDPSession(page);
  /** @type {Map<string, { x: number, y: number, id: number }>} */
  const fingers = new Map();
  let id = 0;
  return holder(
    async (button) => {
      const box = await page.locator(`[data-button="${button}" i]`).boundingBox();
      assert(box, `${button} is not on the screen`);
      fingers.set(button, { x: box.x + box.width / 2, y: box.y + box.height / 2, id: id++ });
      await session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [...fingers.values()],
      });
    },
    async (button) => {
      const touchPoints = [...fingers].filter(([name]) => name === button).map(([, finger]) => finger);
      fingers.delete(button);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
    },
  );
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
function expectAFittingPicture(page) {
  return eventually(async () => {
    const box = await page.locator("#screen").boundingBox();
    const window = page.viewportSize();
    assert(box && window);
    const scale = (box.height * (await page.evaluate(() => devicePixelRatio))) / 240;
    assert(scale >= 2 && Math.abs(scale - Math.round(scale)) < 0.001, `the scale is ${scale}`);
    assert(Math.abs(box.width / box.height - (256 * 8) / 7 / 240) < 0.005, "the picture is not a TV's shape");
    for (const part of await page.locator("#screen, [data-button]:visible").all()) {
      const { x, y, width, height } = (await part.boundingBox()) ?? assert.fail();
      assert(
        x > -1 && y > -1 && x + width < window.width + 1 && y + height < window.height + 1,
        `${part} is cut off`,
      );
    }
  });
}

/**
 * Runs in the page. run.bin has, for each frame, the pad and then the native console's RAM.
 * @returns {Promise<{ frames: number, difference: string | null }>}
 */
async function compareWithNative() {
  /** @type {typeof import("../../framepump/page/web/console.js")} */
  const { WasmConsole } = await import(new URL("web/console.js", location.href).href);
  const names = ["console.wasm", "game.nes", "run.bin"];
  const [module, rom, run] = await Promise.all(names.map(async (name) => (await fetch(name)).arrayBuffer()));
  const console = await WasmConsole.switchOn(module, rom);
  const recordSize = 1 + console.ram().length;
  let frames = 0;
  for (let start = 0; start < run.byteLength; start += recordSize) {
    const record = new Uint8Array(run, start, recordSize);
    console.play([record[0], 0], false);
    frames++;
    const address = console.ram().findIndex((byte, index) => byte !== record[1 + index]);
    if (address >= 0) return { frames, difference: `$${address.toString(16)} on frame ${frames}` };
  }
  return { frames, difference: null };
}

/** @type {import("./visit.js").Checks} */
export const STATIC_CHECKS = {
  async "the static folder is under 400 KB"() {
    const names = readdirSync(webFolder, { recursive: true, encoding: "utf8" });
    const files = names.map((name) => statSync(path.join(webFolder, name))).filter((entry) => entry.isFile());
    const size = files.reduce((sum, file) => sum + file.size, 0);
    assert(size < MOST_BYTES, `it has ${size} bytes`);
  },

  async "WebAssembly gives the native console's RAM on every frame of Dash's whole run"(visit) {
    const site = await serveStatic({ "run.bin": readFileSync(path.join(inputs, "run.bin")) });
    const page = await visit.open(site, { scripts: [takeControl] });
    const { frames, difference } = await page.evaluate(compareWithNative);
    assert.equal(difference, null);
    assert(frames > 5000, `the run has only ${frames} frames`);
  },

  async "keys clear the first room, and a reload keeps the place"(visit) {
    const page = await visit.open(await serveStatic(), { scripts: [takeControl] });
    const driver = driverOf(page, "dash");
    await expectAFittingPicture(page);
    await clearFirstRoom(driver);
    await driver.advance(20);
    await visit.photograph("static");
    const [picture, x] = [await pictureOf(page), await driver.peek("player_x")];

    await page.reload();
    await loaded(page);
    await eventually(async () => assert((await pictureOf(page)) === picture, "the picture is another"));
    assert.equal(await driver.peek("room"), 1);
    await page.keyboard.press("Enter");
    await driver.hold(["right"]);
    await driver.advance(10);
    assert((await driver.peek("player_x")) > x, "play does not go on");

    await page.keyboard.press("i");
    await page.getByText("Jump. Hold it to go higher.").waitFor();
    await visit.photograph("manual");
  },

  async "fingers clear the first room on a phone"(visit) {
    const page = await visit.open(await serveStatic(), { device: PHONE, scripts: [takeControl] });
    await expectAFittingPicture(page);
    await clearFirstRoom({ ...driverOf(page, "dash"), hold: await touchHolder(page) });
    await driverOf(page, "dash").advance(20);
    await visit.photograph("phone");
    await page.setViewportSize({ width: 800, height: 340 });
    await expectAFittingPicture(page);
    await visit.photograph("phone-on-its-side");
  },

  async "a tap between two frames is never lost"(visit) {
    const { page, nextPads } = await openProbe(visit);
    await page.keyboard.press("x");
    assert.deepEqual(
      [await nextPads(), await nextPads()],
      [
        [0x80, 0],
        [0, 0],
      ],
    );

    await page.keyboard.down("h");
    assert.deepEqual(await nextPads(), [0, 0x80]);
    await page.keyboard.up("h");
    await page.keyboard.down("h");
    assert.deepEqual(
      [await nextPads(), await nextPads()],
      [
        [0, 0],
        [0, 0x80],
      ],
    );
  },

  async "losing the focus pauses, and lets go of the buttons"(visit) {
    const { page, nextPads, advance, peek } = await openProbe(visit);
    await page.keyboard.down("ArrowRight");
    assert.deepEqual(await nextPads(), [1, 0]);
    const frames = await peek("frames");
    // Playwright makes every page believe that it has the focus.
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await advance(5);
    assert.equal(await peek("frames"), frames);
    await page.keyboard.press("Enter");
    assert.deepEqual(await nextPads(), [0, 0]);
    assert.equal(await peek("frames"), frames + 1);
  },

  async "two gamepads play, and keys and buttons can be changed for good"(visit) {
    const { page, nextPads } = await openProbe(visit);
    await page.evaluate(() => {
      window.gamepads[0].axes[0] = -1;
      window.gamepads[1].buttons[0].pressed = true;
    });
    assert.deepEqual(await nextPads(), [2, 0x80]);

    await page.keyboard.press("k");
    await buttonNamed(page, "Player 1 keyboard A: X").press("Enter");
    await page.keyboard.press("p");
    await page.getByText("That key is for “Pause”").waitFor();
    await page.keyboard.press("Space");
    await buttonNamed(page, "Player 1 gamepad B: Button 2").press("Enter");
    await page.evaluate(() => {
      window.gamepads[0].buttons[5].pressed = true;
      return window.refresh(1);
    });
    await visit.photograph("controls");

    // It is on another port, as each `framepump play` is.
    const later = await openProbe(visit);
    await later.page.locator(".legend").getByText("Space").waitFor();
    await later.page.keyboard.press("x");
    assert.deepEqual(await later.nextPads(), [0, 0]);
    await later.page.keyboard.press("Space");
    await later.page.evaluate(() => {
      window.gamepads[0].buttons[5].pressed = true;
    });
    assert.deepEqual(await later.nextPads(), [0xc0, 0]);
  },

  async "a saved game outlives a new release of the ROM, and a reset"(visit) {
    const files = { "game.nes": probeRom() };
    const { page, advance, peek } = await openProbe(visit, files);
    assert.equal(await peek("boots"), 1);
    files["game.nes"][files["game.nes"].length - 1] ^= 1;
    await page.reload();
    await loaded(page);
    await advance(10);
    assert.equal(await peek("boots"), 2);

    await page.keyboard.press("k");
    await buttonNamed(page, "Reset the console").press("Enter");
    await advance(10);
    assert.equal(await peek("boots"), 3);
  },

  async "the flash memory that is kept does not undo a new release's code"(visit) {
    const [INC, DEC, MAPPER_30_WITH_FLASH] = [0xe6, 0xc6, [0xe2, 0x10]];
    const rom = probeRom();
    rom.set(MAPPER_30_WITH_FLASH, 6);
    const { page, advance, peek } = await openProbe(visit, { "game.nes": rom });
    assert((await peek("frames")) < 10);
    rom[rom.indexOf(Buffer.from([INC, addressOf("probe", "frames")]))] = DEC;
    await page.reload();
    await loaded(page);
    await advance(10);
    assert((await peek("frames")) > 240, "the probe does not count down");
  },

  async "the game is heard"(visit) {
    await openWithSound(visit, await serveStatic({ "game.nes": probeRom() }));
  },

  async "full screen shows a larger picture"(visit) {
    const device = { ...DESKTOP, viewport: { width: 1280, height: 720 } };
    const page = await visit.open(await serveStatic(), { device, scripts: [takeControl] });
    const height = async () => (await page.locator("#screen").boundingBox())?.height;
    await eventually(async () => assert.equal(await height(), 480));
    await page.keyboard.press("f");
    await eventually(async () => assert.equal(await height(), 720));
  },
};
