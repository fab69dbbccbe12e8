// Gamepads, which a browser has to be asked about.

import { Labels } from "./labels.js";

/** By their numbers in the standard mapping. */
const buttonNames = (
  "a b x y leftBumper rightBumper leftTrigger rightTrigger back start leftStick rightStick " +
  "up down left right home"
).split(" ");

const leftTrigger = buttonNames.indexOf("leftTrigger");
const maxPads = 4;

export class Pads {
  #send;
  #labels;
  /** Each pad keeps its slot until it is unplugged. @type {({index: number, reported: string} | undefined)[]} */
  #slots = Array(maxPads).fill(undefined);

  /** @param {(event: DeviceEvent) => void} send */
  constructor(send) {
    this.#send = send;
    this.#labels = new Labels(send);
    addEventListener("gamepadconnected", ({ gamepad }) => this.#plug(gamepad.index));
    addEventListener("gamepaddisconnected", ({ gamepad }) => this.#unplug(gamepad.index));
  }

  /** Sends the state of each pad that has changed. */
  poll() {
    this.#slots.forEach((slot, pad) => {
      const device = slot && navigator.getGamepads()[slot.index];
      if (!slot || !device) {
        return;
      }
      const state = {
        kind: "gamepad",
        pad,
        buttons: buttonNames.filter((_, i) => device.buttons[i]?.pressed),
        axes: [0, 1, 2, 3].map((i) => Math.max(-1, Math.min(device.axes[i] ?? 0, 1))),
        triggers: [0, 1].map((i) => device.buttons[leftTrigger + i]?.value ?? 0),
      };
      const reported = JSON.stringify(state);
      if (reported !== slot.reported) {
        slot.reported = reported;
        if (state.buttons.length > 0) {
          this.#labels.learnPad(device);
        }
        this.#send(state);
      }
    });
  }

  /**
   * @param {number} pad
   * @param {number} strongMagnitude
   * @param {number} weakMagnitude
   * @param {number} duration in milliseconds
   */
  rumble(pad, strongMagnitude, weakMagnitude, duration) {
    const slot = this.#slots[pad];
    const motors = slot && navigator.getGamepads()[slot.index]?.vibrationActuator;
    motors?.playEffect("dual-rumble", { strongMagnitude, weakMagnitude, duration }).catch(() => {});
  }

  /** @param {number} index */
  #plug(index) {
    const free = this.#slots.indexOf(undefined);
    if (free >= 0 && !this.#slots.some((slot) => slot?.index === index)) {
      this.#slots[free] = { index, reported: "" };
    }
  }

  /** @param {number} index */
  #unplug(index) {
    const pad = this.#slots.findIndex((slot) => slot?.index === index);
    if (pad >= 0) {
      this.#slots[pad] = undefined;
      this.#send({ kind: "gamepad", pad, connected: false, buttons: [], axes: [0, 0, 0, 0], triggers: [0, 0] });
    }
  }
}
