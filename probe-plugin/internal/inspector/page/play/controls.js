// Playing the game from the page: its keys, mouse and pads go to the game as a window's would.
/** @import { Fields } from "../types" */
import { app, on } from "../app.js";
import { isReserved } from "../keys.js";
import { Probe } from "../probe.js";
import { $ } from "../ui/dom.js";
import { same } from "../values.js";
import { onSurface } from "./viewport.js";

/** By PointerEvent.button, each with its bit of PointerEvent.buttons. */
const MOUSE_BUTTONS = [
  { name: "left", bit: 1 },
  { name: "middle", bit: 4 },
  { name: "right", bit: 2 },
];
/** The pixels that a wheel scrolls, by WheelEvent.deltaMode. A notch comes to about 40, as in a window. */
const WHEEL_SCALES = [0.4, 40 / 3, 400];
const MAX_PADS = 4;
/** In the order of the browser's standard mapping. */
const PAD_BUTTONS = [
  ...["a", "b", "x", "y", "leftBumper", "rightBumper", "leftTrigger", "rightTrigger", "back", "start"],
  ...["leftStick", "rightStick", "up", "down", "left", "right", "home"],
];

const probe = new Probe(); // its own, so that no key waits behind a picture
let enabled = false;
/** The event that lets go of each thing that is held. @type {Map<string, Fields>} */
const held = new Map();
/** @type {Fields | null} */
let nextMove = null;
/** What was last sent of each pad. @type {(Fields | undefined)[]} */
const pads = [];

/** A paused game gets no input, so that looking round in the past does not end the future. */
export const isPlaying = () => enabled && !app.scene.editing && !app.run.paused && !app.run.failure && !app.run.ended;

/** @param {Fields} event */
const send = (event) => probe.call("input", { event }).catch(() => {}); // the notices tell of a lost connection

/** @param {string} name @param {Fields} event @param {boolean} down */
function press(name, event, down) {
  if (down === held.has(name)) return;
  if (down) held.set(name, { ...event, action: "up" });
  else held.delete(name);
  send({ ...event, action: down ? "down" : "up" });
}

function releaseAll() {
  if (!app.scene.editing && app.run.tick === app.run.last) for (const release of held.values()) send(release);
  held.clear();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const down = event.type === "keydown";
  if (!isPlaying() || (down && isReserved(event))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const modifiers = { alt: event.altKey, control: event.ctrlKey, platform: event.metaKey, shift: event.shiftKey };
  press(event.code, { kind: "key", key: event.code, modifiers }, down);
  if (down && [...event.key].length === 1 && !event.ctrlKey && !event.metaKey) send({ kind: "text", text: event.key });
}

/** A button that changes while another is held comes as a move. @param {PointerEvent} event */
function onButton(event) {
  const button = MOUSE_BUTTONS[event.button];
  if (!isPlaying() || !button) return;
  if (event.type === "pointerdown") $("viewport").setPointerCapture(event.pointerId);
  const down = Boolean(event.buttons & button.bit);
  press(button.name, { kind: "pointer", button: button.name, ...onSurface(event) }, down);
}

/** @param {WheelEvent} event */
function onWheel(event) {
  if (!isPlaying()) return;
  event.preventDefault();
  const scale = WHEEL_SCALES[event.deltaMode];
  send({ kind: "wheel", deltaX: event.deltaX * scale, deltaY: event.deltaY * scale, ...onSurface(event) });
}

/** The pointer and the pads are sent once for each frame of the screen, and only if they have moved. */
function onFrame() {
  requestAnimationFrame(onFrame);
  if (!isPlaying()) return;
  // Only a deliberate press ends a future that is being played again.
  if (nextMove && app.run.tick >= app.run.last) send(nextMove);
  nextMove = null;
  const connected = navigator.getGamepads?.() ?? [];
  for (let pad = 0; pad < MAX_PADS; pad++) {
    const state = stateOf(connected[pad]);
    if (same(state, pads[pad])) continue;
    pads[pad] = state;
    send({
      kind: "gamepad",
      pad,
      ...(state ?? { connected: false, buttons: [], axes: [0, 0, 0, 0], triggers: [0, 0] }),
    });
  }
}

/** @param {Gamepad | null | undefined} pad @returns {Fields | undefined} */
function stateOf(pad) {
  if (!pad?.connected) return undefined;
  const coarse = (/** @type {number | undefined} */ tilt) => Math.round((tilt ?? 0) * 50) / 50; // past the stick's noise
  return {
    buttons: PAD_BUTTONS.filter((_, i) => pad.buttons[i]?.pressed),
    axes: [0, 1, 2, 3].map((i) => coarse(pad.axes[i])),
    triggers: [6, 7].map((i) => coarse(pad.buttons[i]?.value)),
  };
}

/** @param {boolean} on */
function enable(on) {
  enabled = on;
  $("use-controls").setAttribute("aria-pressed", String(on));
  $("use-picker").setAttribute("aria-pressed", String(!on));
  if (on) $("viewport").focus();
}

export function startControls() {
  const viewport = $("viewport");
  viewport.addEventListener("keydown", onKey, true);
  viewport.addEventListener("keyup", onKey, true);
  viewport.addEventListener("pointerdown", onButton);
  viewport.addEventListener("pointermove", onButton);
  viewport.addEventListener("pointerup", onButton);
  viewport.addEventListener("pointercancel", releaseAll);
  viewport.addEventListener("pointermove", (event) => {
    nextMove = { kind: "pointer", action: "move", button: "none", ...onSurface(event) };
  });
  viewport.addEventListener("wheel", onWheel, { passive: false });
  viewport.addEventListener("contextmenu", (event) => isPlaying() && event.preventDefault());
  viewport.addEventListener("blur", releaseAll);
  $("use-controls").addEventListener("click", () => enable(true));
  $("use-picker").addEventListener("click", () => enable(false));
  $("toggle").addEventListener("click", () => enabled && viewport.focus());
  on("run", () => {
    viewport.classList.toggle("playing", isPlaying());
    if (!isPlaying()) releaseAll();
  });
  on("mode", () => enable(!app.scene.editing && app.scene.scene !== ""));
  onFrame();
}
