// The mouse, its wheel, and fingers.

import { onGesture } from "../shell.js";

const buttons = ["left", "middle", "right"];

/** The pixels that a wheel scrolls, by WheelEvent.deltaMode. A notch comes to about 40, as on a desktop. */
const wheelScales = [0.4, 40 / 3, 400];

const maxFingers = 4;

export class Pointers {
  #canvas;
  #send;
  /** The browser's ids of the fingers that are down, by the game's less one. @type {(number | undefined)[]} */
  #fingers = Array(maxFingers).fill(undefined);
  #captured = false;

  /**
   * @param {HTMLElement} canvas
   * @param {(event: DeviceEvent) => void} send
   */
  constructor(canvas, send) {
    this.#canvas = canvas;
    this.#send = send;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const canvas = this.#canvas;
    const options = { signal, passive: false };
    // Pointer events tell only of a mouse's first button.
    canvas.addEventListener("mousedown", (event) => this.#mouse(event, "down"), options);
    addEventListener("mouseup", (event) => this.#mouse(event, "up"), options);
    addEventListener("mousemove", (event) => this.#mouse(event, "move"), options);
    canvas.addEventListener("pointerdown", (event) => this.#finger(event, "down"), options);
    canvas.addEventListener("pointermove", (event) => this.#finger(event, "move"), options);
    canvas.addEventListener("pointerup", (event) => this.#finger(event, "up"), options);
    canvas.addEventListener("pointercancel", (event) => this.#finger(event, "up"), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    onGesture(() => this.#lock());
  }

  /** @param {boolean} captured */
  capture(captured) {
    this.#captured = captured;
    if (captured) {
      this.#lock();
    } else if (this.#locked) {
      document.exitPointerLock();
    }
  }

  get #locked() {
    return document.pointerLockElement === this.#canvas;
  }

  /** Escape always frees the pointer, so each gesture takes it again. */
  #lock() {
    if (this.#captured && !this.#locked) {
      this.#canvas.requestPointerLock?.()?.catch(() => {});
    }
  }

  /** @param {MouseEvent} event */
  #place(event) {
    const box = this.#canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /**
   * @param {MouseEvent} event
   * @param {string} action
   */
  #mouse(event, action) {
    const moves = action === "move";
    const button = moves ? "none" : buttons[event.button];
    const [deltaX, deltaY] = moves && this.#locked ? [event.movementX, event.movementY] : [0, 0];
    if (action === "down") {
      event.preventDefault(); // which would take the focus from the field for text
    }
    if (button) {
      this.#send({ kind: "pointer", id: 0, action, button, deltaX, deltaY, ...this.#place(event) });
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {string} action
   */
  #finger(event, action) {
    const slot = this.#fingers.indexOf(action === "down" ? undefined : event.pointerId);
    if (event.pointerType === "mouse" || slot < 0) {
      return;
    }
    event.preventDefault(); // or it would be a mouse as well
    this.#fingers[slot] = action === "up" ? undefined : event.pointerId;
    this.#send({ kind: "pointer", id: slot + 1, action, button: "left", deltaX: 0, deltaY: 0, ...this.#place(event) });
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const scale = wheelScales[event.deltaMode];
    this.#send({ kind: "wheel", deltaX: event.deltaX * scale, deltaY: event.deltaY * scale, ...this.#place(event) });
  }
}
