// What measures the page. Each function runs in it, and so can use nothing from here.

/**
 * Stands a timer in for the display.
 * @param {number} rate
 */
export function simulateDisplay(rate) {
  const period = 1000 / rate;
  /** @type {FrameRequestCallback[]} */
  const callbacks = [];
  let refresh = 0;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  const tick = () => {
    // As on a real display, a refresh that is missed is gone.
    refresh = Math.max(refresh + 1, Math.floor(performance.now() / period));
    for (const callback of callbacks.splice(0)) callback(refresh * period);
    setTimeout(tick, Math.ceil((refresh + 1) * period - performance.now()));
  };
  tick();
}

/** Counts the frames, by the sound that each sends, and listens for a break in the probe's note. */
export function listen() {
  window.heard = { frames: 0, gaps: 0, seconds: 0 };
  const listener = `registerProcessor("listener", class extends AudioWorkletProcessor {
    last = 0; still = 0; gaps = 0; samples = 0;
    process([[input]]) {
      for (const sample of input ?? []) {
        this.still = sample * this.last < 0 ? 0 : this.still + 1;
        this.last = sample;
        if (this.still === 0 || this.samples > 0) this.samples++;
        // The note crosses zero every 55 samples.
        if (this.still === 128 && this.samples > 0) this.gaps++;
        if (this.samples % 12000 === 1) this.port.postMessage({ gaps: this.gaps, seconds: this.samples / sampleRate });
      }
      return true;
    }
  });`;
  const Real = AudioWorkletNode;
  window.AudioWorkletNode = class extends Real {
    /** @param {ConstructorParameters<typeof Real>} settings */
    constructor(...settings) {
      super(...settings);
      const send = this.port.postMessage.bind(this.port);
      this.port.postMessage = (/** @type {unknown} */ samples) => {
        if (samples) window.heard.frames++;
        send(samples);
      };
      const module = URL.createObjectURL(new Blob([listener], { type: "text/javascript" }));
      this.context.audioWorklet.addModule(module).then(() => {
        const node = new Real(this.context, "listener");
        node.port.onmessage = ({ data }) => Object.assign(window.heard, data);
        this.connect(node).connect(this.context.destination);
      });
    }
  };
}

/**
 * @param {number} seconds
 * @returns {Promise<number>} The frames a second over that time.
 */
export async function measureRate(seconds) {
  const [start, before] = [performance.now(), window.heard.frames];
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  return ((window.heard.frames - before) * 1000) / (performance.now() - start);
}

/** Times each press of a key, until the browser renders the page with the probe's screen white. */
export function timeKeys() {
  window.delays = [];
  let pressed = 0;
  addEventListener("keydown", ({ timeStamp }) => {
    pressed = timeStamp;
  });
  // A new observer is first called in the next rendering, which may be that of this very refresh.
  const rendering = new ResizeObserver(() => {
    window.delays.push(performance.now() - pressed);
    rendering.disconnect();
  });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  /** @type {(this: CanvasRenderingContext2D, image: ImageData, x: number, y: number) => void} */
  const spy = function (image, x, y) {
    Reflect.apply(putImageData, this, [image, x, y]);
    const isWhite = image.data[image.data.length / 2] > 128;
    if (isWhite && !window.isWhite) rendering.observe(document.body);
    window.isWhite = isWhite;
  };
  CanvasRenderingContext2D.prototype.putImageData = spy;
}

/**
 * Keeps the page from doing anything.
 * @param {number} milliseconds
 */
export function stall(milliseconds) {
  const end = performance.now() + milliseconds;
  while (performance.now() < end);
}
