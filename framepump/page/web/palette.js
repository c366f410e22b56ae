// Works out the 512 colours as a TV does, from the signal that the PPU makes for each.
// https://www.nesdev.org/wiki/NTSC_video

/** In volts, for each of the four brightnesses. A colour is a square wave between the two. */
const LOW = [0.228, 0.312, 0.552, 0.88];
const HIGH = [0.616, 0.84, 1.1, 1.1];
const BLACK = LOW[1];
const WHITE = HIGH[3];
const PHASES = 12;
/** Emphasis of red, green or blue dims the signal while the wave of one of these hues is high. */
const EMPHASIS_HUES = [0, 4, 8];
const DIMMING = 0.816;
/** The TV's knobs, set to match framepump's own pictures. The tint is in phases. */
const TINT = 2.9;
const SATURATION = 1.6;
const GAMMA = 1.1;

/**
 * @param {number} pixel
 * @param {number} phase
 * @returns {number} From 0 for black to 1 for white.
 */
function signal(pixel, phase) {
  const hue = pixel & 15;
  const brightness = (pixel >> 4) & 3;
  if (hue > 13) return 0;
  /** @type {(wave: number) => boolean} */
  const isHigh = (wave) => (wave + phase) % PHASES < PHASES / 2;
  const levels = hue === 0 || (hue < 13 && isHigh(hue)) ? HIGH : LOW;
  const isDimmed = EMPHASIS_HUES.some((wave, bit) => pixel & (64 << bit) && isHigh(wave));
  return (levels[brightness] * (isDimmed ? DIMMING : 1) - BLACK) / (WHITE - BLACK);
}

/**
 * @param {number} pixel
 * @returns {number} 0xRRGGBB.
 */
function colourOf(pixel) {
  let [y, u, v] = [0, 0, 0];
  for (let phase = 0; phase < PHASES; phase++) {
    const share = signal(pixel, phase) / PHASES;
    const angle = (2 * Math.PI * (phase + TINT)) / PHASES;
    y += share;
    u += share * SATURATION * Math.sin(angle);
    v += share * SATURATION * Math.cos(angle);
  }
  const [red, green, blue] = [y + 1.14 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u].map((level) =>
    Math.round(255 * Math.min(1, Math.max(0, level)) ** GAMMA),
  );
  return (red << 16) | (green << 8) | blue;
}

export const PALETTE = Array.from({ length: 512 }, (_, pixel) => colourOf(pixel));
