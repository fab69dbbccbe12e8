// The on-screen controls that a game declares from its actions. They show to a player who uses a touch screen.

import { create } from "../shell.js";

/** @typedef {{action: string, label: string, shape: "button" | "menu" | "arrows" | "stick"}} Control */

/** The share of a stick's radius that is still at rest, and the share at which it is fully tilted. */
const stick = { dead: 0.15, full: 0.7 };

export class Controls {
  #layer;
  #send;
  /** The actions that a finger holds. @type {Set<string>} */
  #held = new Set();

  /**
   * @param {HTMLElement} layer
   * @param {(event: DeviceEvent) => void} send
   */
  constructor(layer, send) {
    this.#layer = layer;
    this.#send = send;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const layer = this.#layer;
    layer.hidden = !matchMedia("(pointer: coarse)").matches;
    addEventListener("touchstart", () => layer.removeAttribute("hidden"), { signal });
    addEventListener("keydown", (event) => event.code && layer.setAttribute("hidden", ""), { signal });
    layer.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Puts the first arrows or stick under the left thumb, and the rest under the right. @param {string} json */
  show(json) {
    for (const action of this.#held) {
      this.#set(action, 0, 0);
    }
    const [left, right, top] = ["og-left", "og-right", "og-top"].map((className) => create("div", { className }));
    for (const control of /** @type {Control[]} */ (JSON.parse(json))) {
      const steers = control.shape === "arrows" || control.shape === "stick";
      const side = steers && !left.hasChildNodes() ? left : right;
      (control.shape === "menu" ? top : side).append(this.#build(control, steers));
    }
    this.#layer.replaceChildren(left, right, top);
  }

  /**
   * @param {Control} control
   * @param {boolean} steers
   */
  #build({ action, label, shape }, steers) {
    const control = create("div", { className: `og-control og-${shape}`, textContent: steers ? "" : label });
    Object.assign(control, { role: "button", ariaLabel: label }).dataset.action = action;
    let last = "0,0";
    /** @param {number[]} value */
    const hold = ([x, y]) => {
      if (String([x, y]) !== last) {
        last = String([x, y]);
        control.classList.toggle("og-held", x !== 0 || y !== 0);
        control.style.cssText = `--x: ${x}; --y: ${y}`;
        this.#set(action, x, y);
      }
    };
    control.onpointerdown = (event) => {
      event.preventDefault();
      control.setPointerCapture(event.pointerId);
      hold(valueAt(shape, control, event));
    };
    control.onpointermove = (event) => {
      if (control.hasPointerCapture(event.pointerId)) {
        hold(valueAt(shape, control, event));
      }
    };
    control.onlostpointercapture = () => hold([0, 0]);
    return control;
  }

  /**
   * @param {string} action
   * @param {number} x
   * @param {number} y
   */
  #set(action, x, y) {
    x === 0 && y === 0 ? this.#held.delete(action) : this.#held.add(action);
    this.#send({ kind: "control", path: action, x, y });
  }
}

/**
 * Returns what a finger makes of an action, with up positive.
 * @param {Control["shape"]} shape
 * @param {HTMLElement} control
 * @param {PointerEvent} finger
 */
function valueAt(shape, control, finger) {
  const box = control.getBoundingClientRect();
  const x = (2 * (finger.clientX - box.left)) / box.width - 1;
  const y = 1 - (2 * (finger.clientY - box.top)) / box.height;
  if (shape === "arrows") {
    return [Math.sign(x), 0];
  }
  if (shape !== "stick") {
    return [1, 0];
  }
  const length = Math.hypot(x, y);
  const tilt = Math.min((length - stick.dead) / (stick.full - stick.dead), 1);
  return tilt > 0 ? [x, y].map((part) => Math.round((100 * part * tilt) / length) / 100) : [0, 0];
}
