// Plays the frames' samples on the audio thread.
//
// The frame clock and the sound card's clock drift apart. So a reserve of samples is kept, and is
// played a little faster when it grows and a little slower when it shrinks.

/** In seconds. The reserve starts small, and grows each time that it proves too small. */
const FIRST_RESERVE = 0.07;
const RESERVE_STEP = 0.04;
const MOST_RESERVE = 0.19;
/** The most that the speed changes, which is a twelfth of a semitone. */
const MOST_BEND = 0.005;
/** Samples come a frame at a time, so the reserve is judged by its mean over about a second. */
const SMOOTHING = 0.003;
/** With nothing to play, the last level dies away by this much a sample, which makes no click. */
const FADE = 0.995;

class FramesProcessor extends AudioWorkletProcessor {
  #ring = new Float32Array(sampleRate);
  #written = 0;
  /** It lies between two samples. */
  #position = 0;
  #reserve = FIRST_RESERVE * sampleRate;
  #meanWaiting = 0;
  #isFlowing = false;
  #level = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => (data ? this.#add(data) : this.#stop());
  }

  /** @param {Float32Array} samples */
  #add(samples) {
    for (const sample of samples) {
      this.#ring[this.#written++ % this.#ring.length] = sample;
    }
    const waiting = this.#written - this.#position;
    // After the sound card has stalled, bending would take minutes to catch up with the picture.
    if (waiting > this.#reserve + MOST_RESERVE * sampleRate) {
      this.#position = this.#written - this.#reserve;
    }
    if (!this.#isFlowing && waiting >= this.#reserve) {
      this.#isFlowing = true;
      this.#meanWaiting = this.#reserve;
    }
  }

  #stop() {
    this.#isFlowing = false;
    this.#position = this.#written;
  }

  /**
   * @param {number} speed
   * @returns {number}
   */
  #nextSample(speed) {
    if (this.#isFlowing && this.#position + 2 > this.#written) {
      this.#isFlowing = false;
      this.#reserve = Math.min(this.#reserve + RESERVE_STEP * sampleRate, MOST_RESERVE * sampleRate);
    }
    if (!this.#isFlowing) return this.#level * FADE;
    const index = Math.floor(this.#position);
    const before = this.#ring[index % this.#ring.length];
    const after = this.#ring[(index + 1) % this.#ring.length];
    const sample = before + (after - before) * (this.#position - index);
    this.#position += speed;
    return sample;
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   * @returns {boolean}
   */
  process(_inputs, [[output]]) {
    this.#meanWaiting += (this.#written - this.#position - this.#meanWaiting) * SMOOTHING;
    const excess = (4 * (this.#meanWaiting - this.#reserve)) / this.#reserve;
    const speed = 1 + MOST_BEND * Math.max(-1, Math.min(1, excess));
    for (let index = 0; index < output.length; index++) {
      this.#level = this.#nextSample(speed);
      output[index] = this.#level;
    }
    return true;
  }
}

registerProcessor("frames", FramesProcessor);
