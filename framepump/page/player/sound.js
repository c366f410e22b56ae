// Sends each frame's samples to the audio thread.

import { keepSetting, recallSetting } from "./settings.js";

export class Sound {
  isMuted = recallSetting("muted") === true;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {AudioWorkletNode | null} */
  #node = null;

  /**
   * Browsers allow sound only after a key, a click or a touch, so call it on each of those.
   * @param {number} sampleRate
   * @returns {Promise<void>}
   */
  async wake(sampleRate) {
    if (this.#context) return this.#context.resume();
    const context = new AudioContext({ sampleRate });
    this.#context = context;
    if (!context.audioWorklet) throw new Error("the browser allows it only over HTTPS");
    await context.audioWorklet.addModule(new URL("sound-worklet.js", import.meta.url));
    this.#node = new AudioWorkletNode(context, "frames", { numberOfInputs: 0, outputChannelCount: [1] });
    this.#node.connect(context.destination);
  }

  /** @param {Float32Array} samples */
  play(samples) {
    if (this.isMuted || this.#context?.state !== "running") return;
    // A view would be sent with the whole buffer that it lies in.
    this.#node?.port.postMessage(samples.slice());
  }

  /** Says that the silence to come is meant. */
  stop() {
    this.#node?.port.postMessage(null);
  }

  toggleMute() {
    this.isMuted = !this.isMuted;
    keepSetting("muted", this.isMuted);
    this.stop();
  }
}
