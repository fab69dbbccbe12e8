// The game's assets as one stream of bytes, whose blobs are downloaded as they are read. See package assetpack.

import { attempt, download } from "./download.js";
import * as shell from "./shell.js";

/** Once the game shows, so many bytes are fetched before they are asked for. */
const prefetchBytes = 16 << 20;

/** Past so many bytes, the blobs that were read longest ago are left to the browser's cache. */
const keptBytes = 96 << 20;

/** After so many milliseconds, the player is told that the game is waiting. */
const patience = 700;

/** @typedef {Download & {start: number}} Part */

export class Assets {
  /** How many reads are waiting. */
  awaited = 0;

  /** Hears how many reads have had to wait so far. @type {(count: number) => void} */
  onArrival = () => {};

  /** @type {Part[]} */
  #parts = [];
  /** In the order of their last use. @type {Map<Part, Uint8Array>} */
  #kept = new Map();
  /** @type {Map<Part, Promise<Uint8Array>>} */
  #coming = new Map();
  /** @type {(() => void)[]} */
  #listeners = [];
  #arrivals = 0;

  /** @param {Download[]} blobs */
  constructor(blobs) {
    let start = 0;
    for (const blob of blobs) {
      this.#parts.push({ ...blob, start });
      start += blob.size;
    }
  }

  /**
   * Returns a range of the stream, or a promise of it.
   * @param {number} offset
   * @param {number} length
   */
  read(offset, length) {
    const parts = this.#parts.filter((part) => part.start < offset + length && offset < part.start + part.size);
    /** @param {Uint8Array[]} blobs */
    const join = (blobs) => {
      const range = new Uint8Array(length);
      parts.forEach((part, i) => {
        const from = Math.max(offset - part.start, 0);
        range.set(blobs[i].subarray(from, offset + length - part.start), part.start + from - offset);
      });
      return range;
    };
    const blobs = parts.map((part) => this.#get(part));
    return blobs.every((blob) => blob instanceof Uint8Array) ? join(blobs) : this.#waitFor(blobs).then(join);
  }

  /** Returns a promise that some read stops waiting. */
  nextArrival() {
    return new Promise((resolve) => this.#listeners.push(() => resolve(undefined)));
  }

  /** Fetches what the game may ask for later, one blob at a time. A failure here is nobody's loss. */
  async prefetch() {
    let budget = prefetchBytes;
    for (const part of this.#parts) {
      while (this.awaited > 0) {
        await this.nextArrival();
      }
      if (part.size <= budget && !this.#kept.has(part)) {
        budget -= part.size;
        await attempt(part).then(
          (bytes) => this.#keep(part, bytes),
          () => {},
        );
      }
    }
  }

  /** @param {(Uint8Array | Promise<Uint8Array>)[]} blobs */
  async #waitFor(blobs) {
    this.awaited++;
    const slow = setTimeout(() => shell.element("loading").hidden && shell.showNotice("Loading…"), patience);
    const began = performance.now();
    const arrived = await Promise.all(blobs);
    clearTimeout(slow);
    this.awaited--;
    if (this.awaited === 0 && performance.now() - began >= patience) {
      shell.showNotice("");
    }
    this.onArrival(++this.#arrivals);
    for (const listener of this.#listeners.splice(0)) {
      listener();
    }
    return arrived;
  }

  /** @param {Part} part */
  #get(part) {
    const kept = this.#kept.get(part);
    if (kept) {
      this.#kept.delete(part);
      this.#kept.set(part, kept);
      return kept;
    }
    const coming =
      this.#coming.get(part) ??
      download(part).then((bytes) => {
        this.#coming.delete(part);
        this.#keep(part, bytes);
        return bytes;
      });
    this.#coming.set(part, coming);
    return coming;
  }

  /**
   * @param {Part} part
   * @param {Uint8Array} bytes
   */
  #keep(part, bytes) {
    this.#kept.set(part, bytes);
    let total = [...this.#kept.keys()].reduce((sum, kept) => sum + kept.size, 0);
    for (const oldest of this.#kept.keys()) {
      if (total <= keptBytes) {
        break;
      }
      total -= oldest.size;
      this.#kept.delete(oldest);
    }
  }
}
