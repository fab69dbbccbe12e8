// The window of package canvas: its size, its frames, and the events of the devices.

import { Controls } from "./input/controls.js";
import { Keyboard } from "./input/keyboard.js";
import { Pads } from "./input/pads.js";
import { Pointers } from "./input/pointers.js";
import { create, element, onGesture } from "./shell.js";

/** After so many milliseconds without a frame, Go goes on all the same. A frame that is out of sight gets none. */
const longestFrame = 100;

export class Screen {
  keyboard;
  pads;
  controls;

  #root = element("game");
  #canvas = element("canvas");
  #pointers;
  #onFirstFrame;
  /** @type {DeviceEvent[]} */
  #events = [];
  #changed = true;
  #polledAt = -Infinity;
  #onFrame = () => {};
  #frame = 0;
  #frameTimer = 0;
  #fullscreenWanted = false;
  #open = new AbortController();

  /**
   * @param {import("./gl/gpu.js").GPU} gpu
   * @param {() => void} onFirstFrame
   */
  constructor(gpu, onFirstFrame) {
    const send = (/** @type {DeviceEvent} */ event) => this.#send(event);
    this.keyboard = new Keyboard(this.#root, send, () => this.setFullscreen(!document.fullscreenElement));
    this.pads = new Pads(send);
    this.controls = new Controls(element("controls"), send);
    this.#pointers = new Pointers(this.#canvas, send);
    this.#onFirstFrame = onFirstFrame;
    gpu.onRestored = () => this.#change();
  }

  /** Whether the renderer has been away for longer than a frame takes. */
  get stalled() {
    return performance.now() - this.#polledAt > 2 * longestFrame;
  }

  /** @param {() => void} onFrame */
  open(onFrame) {
    const { signal } = this.#open;
    const sendWindow = (/** @type {string} */ action) => this.#send({ kind: "window", action });
    this.#onFrame = onFrame;
    this.keyboard.listen(signal);
    this.#pointers.listen(signal);
    this.controls.listen(signal);
    addEventListener("focus", () => sendWindow("focus"), { signal });
    addEventListener("blur", () => sendWindow("blur"), { signal });
    addEventListener("resize", () => this.#change(), { signal });
    document.addEventListener("visibilitychange", () => sendWindow(document.hidden ? "hide" : "show"), { signal });
    new ResizeObserver(() => this.#change()).observe(this.#canvas);
    onGesture(() => this.#grantFullscreen());
    this.keyboard.focus();
  }

  close() {
    this.#open.abort();
    this.#onFrame = () => {};
    this.controls.show("[]");
    this.setCursor("visible");
  }

  imports() {
    return {
      hasNews: () => {
        this.#polledAt = performance.now();
        this.pads.poll();
        return this.#changed;
      },
      requestFrame: () => {
        this.#frame = requestAnimationFrame(this.#beginFrame);
        this.#frameTimer = setTimeout(this.#beginFrame, longestFrame);
        this.#onFirstFrame();
        this.#onFirstFrame = () => {};
      },
    };
  }

  takeNews() {
    const box = this.#canvas.getBoundingClientRect();
    /** @param {number} scale */
    const size = (scale) => ({
      x: Math.max(1, Math.round(box.width * scale)),
      y: Math.max(1, Math.round(box.height * scale)),
    });
    this.#changed = false;
    return { points: size(1), pixels: size(devicePixelRatio), hidden: document.hidden, events: this.#events.splice(0) };
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  }

  /**
   * The author's icon for the page comes before the window's.
   * @param {Uint8Array} pixels
   * @param {number} width
   */
  setIcon(pixels, width) {
    const picture = new ImageData(new Uint8ClampedArray(pixels), width);
    const canvas = create("canvas", { width, height: picture.height });
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
    document.querySelector("link[rel=icon]:not([data-authored])")?.setAttribute("href", canvas.toDataURL());
  }

  /** @param {boolean} wanted */
  setFullscreen(wanted) {
    this.#fullscreenWanted = wanted;
    if (wanted) {
      this.#grantFullscreen();
    } else if (document.fullscreenElement) {
      document.exitFullscreen();
    }
  }

  /** @param {"visible" | "hidden" | "captured"} cursor */
  setCursor(cursor) {
    this.#canvas.style.cursor = cursor === "hidden" ? "none" : "";
    this.#pointers.capture(cursor === "captured");
  }

  /** It is asked for until it is given, and then the player may leave it. */
  #grantFullscreen() {
    if (this.#fullscreenWanted) {
      this.#root.requestFullscreen?.().then(
        () => {
          this.#fullscreenWanted = false;
        },
        () => {},
      );
    }
  }

  #beginFrame = () => {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#frameTimer);
    this.#onFrame();
  };

  #change() {
    this.#changed = true;
  }

  /** Merges a run of one pointer's moves, since a mouse can report a thousand a second. @param {DeviceEvent} event */
  #send(event) {
    const last = this.#events.at(-1);
    if (event.action === "move" && last?.action === "move" && last.id === event.id) {
      event.deltaX = Number(event.deltaX) + Number(last.deltaX);
      event.deltaY = Number(event.deltaY) + Number(last.deltaY);
      this.#events.pop();
    }
    this.#events.push(event);
    this.#change();
    if (document.hidden && this.#frame) {
      this.#beginFrame(); // the frame that Go waits for will not come
    }
  }
}
