/** Runs on the audio thread, and hands the page its microphone's sound as the scribe wants it. */

const RATE = 16_000;
const FRAME = RATE / 10;
const { AudioWorkletProcessor, registerProcessor, sampleRate } = /** @type {any} */ (globalThis);

// Not every browser will run a microphone at another rate, so each sample is the mean of a few.
class Ear extends AudioWorkletProcessor {
  frame = new Int16Array(FRAME);
  filled = 0;
  sum = 0;
  count = 0;
  due = 0;

  /** @param {Float32Array[][]} inputs */
  process([[samples = new Float32Array()]]) {
    for (const sample of samples) {
      this.sum += sample;
      this.count++;
      for (this.due += RATE; this.due >= sampleRate; this.due -= sampleRate) this.put(this.sum / this.count);
      if (this.due < RATE) this.sum = this.count = 0;
    }
    return true;
  }

  /** @param {number} sample */
  put(sample) {
    this.frame[this.filled++] = Math.max(-1, Math.min(1, sample)) * 0x7fff;
    if (this.filled < FRAME) return;
    this.port.postMessage(this.frame);
    this.filled = 0;
  }
}

registerProcessor("ear", Ear);
