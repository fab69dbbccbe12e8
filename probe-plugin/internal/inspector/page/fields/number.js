// Boxes and sliders for numbers. A box is always as wide as its number.
/** @import { Schema } from "../types" */
import { app } from "../app.js";
import { clamp } from "../maths.js";
import { h } from "../ui/dom.js";
import { track } from "../ui/drag.js";
import { rounded } from "../values.js";

/**
 * @typedef {object} NumberField
 * @property {string} label
 * @property {Schema} schema
 * @property {() => number | string | undefined} read a string if it is not finite, and undefined if there are several
 * @property {(value: number) => Promise<unknown>} write
 * @property {(value: number) => void} preview
 */

const MOST_DIGITS = 7; // that a float of 32 bits has

/** @param {number | string | undefined} value */
function spell(value) {
  if (typeof value !== "number") return value ?? "";
  return String(Math.abs(value) >= 1e6 ? value : Number(value.toPrecision(MOST_DIGITS)));
}

/** The change that one pixel of dragging, or one press of an arrow, makes. @param {Schema} schema @param {number} at */
function stepOf({ "x-step": step, type, minimum, maximum }, at) {
  if (step || type === "integer") return step ?? 1;
  const span = minimum != null && maximum != null ? maximum - minimum : Math.max(Math.abs(at), 1);
  return 10 ** Math.floor(Math.log10(span / 100));
}

/** @param {Schema} schema @param {number} from @param {number} steps */
function stepped(schema, from, steps) {
  const value = rounded(from + steps * stepOf(schema, from), 6);
  return clamp(value, schema.minimum ?? -Infinity, schema.maximum ?? Infinity);
}

/** Makes a box, and the function that brings it up to date. @param {NumberField} field */
export function numberBox(field) {
  const input = h("input", { class: "number", inputmode: "decimal", spellcheck: "false", "aria-label": field.label });
  let busy = false; // being typed in, or on its way to the game
  let widest = 0; // it does not narrow while the game runs, so that a changing number does not shake the row
  const fit = () => {
    widest = Math.max(app.run.paused ? 0 : widest, input.value.length);
    input.style.minWidth = `calc(${Math.max(widest, 2)}ch + 12px)`;
  };
  const update = () => {
    const value = field.read();
    if (busy || (input.value === spell(value) && widest === input.value.length && widest > 0)) return;
    if (input.value !== spell(value)) input.value = spell(value);
    input.placeholder = value === undefined ? "mixed" : "";
    fit();
  };
  const send = async (/** @type {number} */ value) => {
    busy = true;
    await field.write(value);
    busy = false;
    update();
  };
  input.addEventListener("input", () => {
    busy = true;
    fit();
  });
  input.addEventListener("change", () => send(input.value.trim() === "" ? NaN : Number(input.value.replace(",", "."))));
  input.addEventListener("blur", () => {
    busy &&= input.value !== spell(field.read());
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    const steps = { ArrowUp: 10, ArrowDown: -10 }[event.key];
    const unit = field.schema.type === "integer" || field.schema["x-step"] ? 10 : 1;
    if (steps) send(stepped(field.schema, Number(input.value), steps / unit));
    if (event.key !== "Escape") return;
    busy = false;
    update();
  });
  return { element: input, update };
}

/** Lets a number be changed by dragging its label sideways. @param {HTMLElement} label @param {NumberField} field */
export function scrubbable(label, field) {
  label.classList.add("scrub");
  label.addEventListener("pointerdown", (down) => {
    const from = field.read();
    if (typeof from !== "number" || down.button !== 0 || label.closest(":disabled")) return;
    down.preventDefault();
    const pixelsPerStep = field.schema.type === "integer" ? 8 : 1;
    const valueAt = (/** @type {PointerEvent} */ event) =>
      stepped(field.schema, from, Math.round((event.clientX - down.clientX) / pixelsPerStep));
    track(down, {
      move: (event) => field.preview(valueAt(event)),
      end: (event, moved) => moved && field.write(valueAt(event)),
      cancel: () => field.write(from),
    });
  });
  return label;
}

/** @param {NumberField} field whose schema has a range */
export function slider(field) {
  const { minimum: min, maximum: max } = field.schema;
  const input = h("input", { type: "range", min, max, step: stepOf(field.schema, 0), "aria-label": field.label });
  let held = false;
  input.addEventListener("input", () => {
    held = true;
    field.preview(input.valueAsNumber);
  });
  input.addEventListener("change", async () => {
    await field.write(input.valueAsNumber);
    held = false;
  });
  const update = () => {
    if (!held) input.value = String(field.read() ?? min);
  };
  return { element: input, update };
}
