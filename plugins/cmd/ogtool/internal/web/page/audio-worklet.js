// Runs on the browser's audio thread: plays the blocks that it is sent, and says when it has.

import { SampleQueue } from "./sample-queue.js";

class Output extends AudioWorkletProcessor {
  #queue = new SampleQueue();

  constructor() {
    super();
    this.port.onmessage = (message) => this.#queue.push(message.data);
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [[left, right]]) {
    const finished = this.#queue.play(left, right);
    if (finished > 0) {
      this.port.postMessage(finished);
    }
    return true;
  }
}

registerProcessor("og-output", Output);
