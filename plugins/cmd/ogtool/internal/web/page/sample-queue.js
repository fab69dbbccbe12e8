/** Blocks of interleaved stereo on their way to the speaker. */
export class SampleQueue {
  /** @type {Float32Array[]} */
  #blocks = [];
  #next = 0;

  /** @param {Float32Array} block */
  push(block) {
    this.#blocks.push(block);
  }

  /**
   * Fills two channels, with silence once it runs out, and returns how many frames are in the blocks that it finished.
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  play(left, right) {
    let finished = 0;
    for (let frame = 0; frame < left.length; frame++) {
      const block = this.#blocks[0];
      left[frame] = block ? block[this.#next++] : 0;
      right[frame] = block ? block[this.#next++] : 0;
      if (block && this.#next === block.length) {
        finished += block.length / 2;
        this.#blocks.shift();
        this.#next = 0;
      }
    }
    return finished;
  }
}
