// Reading and writing parts of the values that the game's types hold.
/** @import { Schema, Value } from "./types" */

/**
 * The part of a value at some keys and indices.
 * @param {Value | undefined} value
 * @param {string[]} steps
 * @returns {Value | undefined}
 */
export function partAt(value, steps) {
  if (steps.length === 0) return value;
  if (typeof value !== "object" || value === null) return undefined;
  return partAt(Array.isArray(value) ? value[Number(steps[0])] : value[steps[0]], steps.slice(1));
}

/**
 * A copy of a value in which one part is replaced.
 * @param {Value | undefined} value
 * @param {string[]} steps
 * @param {Value} part
 * @returns {Value}
 */
export function withPart(value, [step, ...rest], part) {
  if (step === undefined) return part;
  const changed = withPart(partAt(value, [step]), rest, part);
  if (Array.isArray(value)) return value.with(Number(step), changed);
  return { ...(typeof value === "object" && value), [step]: changed };
}

/** Cuts "og.Transform.position" into the type's name and the steps into it. @param {string} path */
export const stepsOf = (path) => path.split(/(?<!^og)\./);

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Schema} schema */
export const isNumeric = (schema) => schema.type === "number" || schema.type === "integer";

/** The value that a new item of a list has. @param {Schema} schema @returns {Value} */
export function initialValue(schema) {
  if (schema.default !== undefined) return schema.default;
  if (schema.properties) return {};
  if (schema.items) return Array(schema.maxItems ?? 0).fill(initialValue(schema.items));
  if (schema.type === "boolean") return false;
  if (schema["x-kind"] === "enum") return schema.enum?.[0] ?? 0;
  return isNumeric(schema) ? Math.max(schema.minimum ?? 0, 0) : "";
}

/** Rounds to a number of decimals, and never gives a negative zero. @param {number} x @param {number} decimals */
export const rounded = (x, decimals) => Number(x.toFixed(decimals)) + 0;

/** A type's name without the engine's prefix. @param {string} name */
export const shortName = (name) => name.replace(/^og\./, "");
