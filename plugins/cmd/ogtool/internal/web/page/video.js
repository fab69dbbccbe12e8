// Gives Go the frames of a video. The game's clock says which is wanted, and the browser's player follows it.

import { create } from "./shell.js";

/** How many seconds the player may stray from the game before it is put back. */
const maxDrift = 0.2;

export class Video {
  #element;
  #canvas;
  #rate;
  #loaded;
  #asked = -1;
  #askedAt = 0;
  /** The frame that Go has, if it is known exactly. */
  #given = -1;
  #givenTime = -1;

  /**
   * @param {Uint8Array<ArrayBuffer>} file
   * @param {number} width
   * @param {number} height
   * @param {number} rate frames a second
   */
  constructor(file, width, height, rate) {
    this.#element = create("video", { muted: true, playsInline: true, preload: "auto" });
    this.#canvas = new OffscreenCanvas(width, height);
    this.#rate = rate;
    this.#loaded = this.#after("loadeddata");
    this.#loaded.catch(() => {}); // `frame` reports it
    this.#element.src = URL.createObjectURL(new Blob([file]));
  }

  /**
   * Returns the pixels of a frame, or null if the last that it gave will do; or a promise of either.
   * @param {number} frame
   * @param {boolean} exact
   */
  frame(frame, exact) {
    const video = this.#element;
    if (video.error) {
      return Promise.reject(video.error.message);
    }
    if (frame !== this.#asked) {
      this.#asked = frame;
      this.#askedAt = performance.now();
    }
    // A window that is playing asks for an exact frame now and then, when a tick is late. Seeking would stall it.
    const moving = performance.now() - this.#askedAt < 1000 * (maxDrift + 1 / this.#rate);
    const time = (frame + 0.5) / this.#rate;
    if (moving && (!exact || !video.paused)) {
      return this.#follow(time);
    }
    return frame === this.#given ? null : this.#seek(frame, time);
  }

  close() {
    URL.revokeObjectURL(this.#element.src);
    this.#element.removeAttribute("src");
    this.#element.load();
  }

  /** @param {number} time */
  #follow(time) {
    const video = this.#element;
    if (video.readyState < video.HAVE_CURRENT_DATA || video.seeking) {
      return null;
    }
    if (Math.abs(video.currentTime - time) > maxDrift) {
      video.currentTime = time;
      return null;
    }
    if (video.paused && !video.ended) {
      video.play().catch(() => {}); // then it goes by seeks
    }
    if (Math.floor(video.currentTime * this.#rate) === Math.floor(this.#givenTime * this.#rate)) {
      return null;
    }
    this.#given = -1;
    return this.#pixels();
  }

  /**
   * @param {number} frame
   * @param {number} time
   */
  async #seek(frame, time) {
    await this.#loaded;
    this.#element.pause();
    this.#element.currentTime = time;
    await this.#after("seeked");
    this.#given = frame;
    return this.#pixels();
  }

  #pixels() {
    const { width, height } = this.#canvas;
    const context = this.#canvas.getContext("2d", { willReadFrequently: true });
    this.#givenTime = this.#element.currentTime;
    context?.clearRect(0, 0, width, height);
    context?.drawImage(this.#element, 0, 0, width, height);
    return context?.getImageData(0, 0, width, height).data ?? null;
  }

  /** @param {string} type */
  #after(type) {
    return new Promise((resolve, reject) => {
      this.#element.addEventListener(type, resolve, { once: true });
      this.#element.onerror = () => reject(this.#element.error?.message);
    });
  }
}
