// The keyboard's shortcuts.
import { app, attempt } from "./app.js";
import { camera } from "./edit/camera.js";
import { askName, duplicate, redo, remove, selectAll, undo } from "./edit/commands.js";
import { choose, topmost } from "./edit/document.js";
import { nudge } from "./edit/gizmo.js";
import { playFromPointer } from "./edit/pointer.js";
import { useTool } from "./edit/toolbar.js";
import { frame } from "./edit/view.js";
import { save, step, togglePause, togglePlay } from "./header.js";
import { $, isTyping } from "./ui/dom.js";

/** @typedef {Record<string, () => unknown>} Keys */

/** These work even while typing, or playing the game. @type {Keys} */
const ALWAYS = { "Ctrl+s": save, F8: togglePlay, F9: () => app.scene.editing || togglePause() };

/** @type {Keys} */
const EDITING = {
  "Ctrl+z": undo,
  "Ctrl+Z": redo,
  "Ctrl+y": redo,
  "Ctrl+d": duplicate,
  "Ctrl+a": selectAll,
  Delete: remove,
  Backspace: remove,
  Escape: () => choose([]),
  F2: () => topmost().length === 1 && askName($("find"), topmost()[0]),
  w: () => useTool("move"),
  e: () => useTool("turn"),
  r: () => useTool("scale"),
  f: frame,
  p: togglePlay,
  P: () => playFromPointer(),
  "/": () => $("find").focus(),
};

/** In the view only. @type {Keys} */
const NUDGING = {
  ArrowLeft: () => nudge([-1, 0, 0]),
  ArrowRight: () => nudge([1, 0, 0]),
  ArrowUp: () => nudge(camera.flat ? [0, 1, 0] : [0, 0, -1]),
  ArrowDown: () => nudge(camera.flat ? [0, -1, 0] : [0, 0, 1]),
};

/** @type {Keys} */
const PLAYING = {
  k: togglePause,
  ".": () => step(1),
  ",": () => step(-1),
  ">": () => step(app.hello.ticksPerSecond),
  "<": () => step(-app.hello.ticksPerSecond),
  "/": () => $("search").focus(),
};

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const letter = key.length === 1 ? (shiftKey ? key.toUpperCase() : key.toLowerCase()) : key;
  return ctrlKey || metaKey ? `Ctrl+${letter}` : letter;
}

/** Reports whether the page keeps a key from the game. @param {KeyboardEvent} event */
export const isReserved = (event) => nameOf(event) in ALWAYS;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const ofMode = app.scene.editing ? { ...EDITING, ...(event.target === $("canvas") && NUDGING) } : PLAYING;
  const keys = isTyping(event) || event.altKey ? ALWAYS : { ...ALWAYS, ...ofMode };
  const action = keys[nameOf(event)];
  if (!action) return;
  event.preventDefault();
  attempt(action)();
}

export const startKeys = () => document.addEventListener("keydown", onKey);
