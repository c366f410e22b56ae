// The picture: a whole number of the display's pixels to each line, in the shape that a TV gave it.

import { contextOf, make } from "./dom.js";
import { keepSetting, recallSetting } from "./settings.js";

export const WIDTH = 256;
export const HEIGHT = 240;
/** A pixel's width over its height. https://www.nesdev.org/wiki/Overscan */
const PIXEL_SHAPE = { ntsc: 8 / 7, pal: 1.3862 };

export class Screen {
  canvas = make("canvas", { id: "screen", tabindex: "0", role: "application", "aria-label": "The game" });
  /** The space that the picture may fill. */
  element = make("div", { class: "stage" }, this.canvas);
  hasSquarePixels = recallSetting("square-pixels") === true;
  #pixelShape = PIXEL_SHAPE.ntsc;
  #source = contextOf(make("canvas", { width: `${WIDTH}`, height: `${HEIGHT}` }));
  #image = new ImageData(WIDTH, HEIGHT);
  #colours = new Uint32Array(0);

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
    this.#followDensity();
  }

  /** @param {import("./player.js").Game} game */
  load(game) {
    const bytes = game.palette.flatMap((rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255]);
    this.#colours = new Uint32Array(Uint8Array.from(bytes).buffer);
    this.#pixelShape = game.is50Hz ? PIXEL_SHAPE.pal : PIXEL_SHAPE.ntsc;
    this.#fit();
  }

  /** @param {boolean} isWanted */
  useSquarePixels(isWanted) {
    this.hasSquarePixels = isWanted;
    keepSetting("square-pixels", isWanted);
    this.#fit();
  }

  /** @param {Uint16Array} pixels Indices into the palette. */
  draw(pixels) {
    const colours = this.#colours;
    const target = new Uint32Array(this.#image.data.buffer);
    for (let index = 0; index < target.length; index++) {
      target[index] = colours[pixels[index]];
    }
    this.#source.putImageData(this.#image, 0, 0);
    this.#enlarge();
  }

  #enlarge() {
    const context = contextOf(this.canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source.canvas, 0, 0, this.canvas.width, this.canvas.height);
  }

  #fit() {
    const shape = this.hasSquarePixels ? 1 : this.#pixelShape;
    const space = this.element.getBoundingClientRect();
    const widest = Math.ceil(space.width * devicePixelRatio + 0.5) / (WIDTH * shape);
    const tallest = (space.height * devicePixelRatio) / HEIGHT;
    const scale = Math.max(1, Math.floor(Math.min(widest, tallest)));
    // A TV's pixel is no whole number wide. So the canvas is enlarged by whole numbers, and the
    // browser squeezes it the rest of the way: columns stay even, and only their edges blend.
    this.canvas.width = WIDTH * Math.ceil(scale * shape);
    this.canvas.height = HEIGHT * scale;
    this.canvas.style.width = `${Math.round(WIDTH * scale * shape) / devicePixelRatio}px`;
    this.canvas.style.height = `${(HEIGHT * scale) / devicePixelRatio}px`;
    this.#enlarge();
  }

  /** A window that moves to another display may keep its size, and yet have other pixels. */
  #followDensity() {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    const refit = () => {
      this.#fit();
      this.#followDensity();
    };
    density.addEventListener("change", refit, { once: true });
  }
}
