// Checks of the page's clock, on displays that exist only as lists of times.

import assert from "node:assert/strict";
import { Clock } from "../../framepump/page/player/clock.js";

const SECONDS = 60;

/**
 * @param {number} displayRate
 * @param {number} frameRate
 * @returns {number[]} The frames due at each refresh, which comes up to a millisecond early or late.
 */
function framesByRefresh(displayRate, frameRate) {
  const clock = new Clock();
  return Array.from({ length: displayRate * SECONDS }, (_, refresh) =>
    clock.framesDue((refresh * 1000) / displayRate + Math.sin(refresh), frameRate),
  );
}

/** @type {import("./visit.js").Checks} */
export const CLOCK_CHECKS = {
  async "the clock holds each region's rate on any display"() {
    for (const frameRate of [60.0988, 50.007]) {
      for (const displayRate of [24, 30, 50, 60, 75, 120, 144, 240]) {
        const frames = framesByRefresh(displayRate, frameRate).reduce((sum, count) => sum + count);
        assert(Math.abs(frames - frameRate * SECONDS) < 3, `${frames} frames at ${displayRate} Hz`);
      }
    }
  },

  async "the clock does not stutter at 60 Hz, or race after a stall"() {
    assert(!framesByRefresh(60, 60.0988).includes(0));
    const clock = new Clock();
    clock.framesDue(0, 60);
    assert(clock.framesDue(5000, 60) < 10);
    assert.equal(clock.framesDue(5017, 60), 1);
  },
};
