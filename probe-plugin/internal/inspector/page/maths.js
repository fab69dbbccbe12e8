// Vectors, rotations and matrices, as the engine has them.
/** @import { Mat4, Quat, Vec3 } from "./types" */

/** @type {[Vec3, Vec3, Vec3]} */
export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** @type {Vec3} */
export const ORIGIN = [0, 0, 0];
export const DEGREE = Math.PI / 180;

/** Makes a vector part by part. @param {(i: number) => number} part @returns {Vec3} */
export const vector = (part) => [part(0), part(1), part(2)];
/** @param {number[]} parts of which the third may be missing */
export const vec3 = (parts) => vector((i) => parts[i] ?? 0);
/** @param {Vec3} a @param {Vec3} b */
export const add = (a, b) => vector((i) => a[i] + b[i]);
/** @param {Vec3} a @param {Vec3} b */
export const subtract = (a, b) => vector((i) => a[i] - b[i]);
/** @param {Vec3} a @param {number} by */
export const scale = (a, by) => vector((i) => a[i] * by);
/** @param {Vec3} from @param {Vec3} direction @param {number} distance */
export const along = (from, direction, distance) => add(from, scale(direction, distance));
/** @param {Vec3} a @param {Vec3} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Vec3} a @param {Vec3} b */
export const cross = (a, b) => vector((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
/** @param {Vec3} a */
export const length = (a) => Math.hypot(...a);
/** @param {Vec3} a */
export const unit = (a) => scale(a, 1 / (length(a) || 1));
/** @param {number} x @param {number} low @param {number} high */
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** The middle and the size of the box round some points. @param {Vec3[]} points */
export function boundsOf(points) {
  const low = points.reduce((a, b) => vector((i) => Math.min(a[i], b[i])));
  const high = points.reduce((a, b) => vector((i) => Math.max(a[i], b[i])));
  return { centre: scale(add(low, high), 0.5), size: subtract(high, low) };
}

/** @param {Vec3} axis @param {number} radians @returns {Quat} */
export const turnAbout = (axis, radians) => [...scale(axis, Math.sin(radians / 2)), Math.cos(radians / 2)];

/** A zero rotation is none. @param {Quat} q @returns {Quat} */
const orNone = (q) => (q.some(Boolean) ? q : [0, 0, 0, 1]);

/** The turn b and then a. @param {Quat} a @param {Quat} b @returns {Quat} */
export function compose(a, b) {
  const [p, q] = [orNone(a), orNone(b)];
  const [u, v] = [vec3(p), vec3(q)];
  return [...add(add(scale(v, p[3]), scale(u, q[3])), cross(u, v)), p[3] * q[3] - dot(u, v)];
}

/** @param {Quat} q @param {Vec3} v */
export function rotate(q, v) {
  const twice = scale(cross(vec3(q), v), 2);
  return add(along(v, twice, q[3]), cross(vec3(q), twice));
}

/** A roll about Z, then a pitch about X, then a yaw about Y. @param {Vec3} radians about X, Y and Z */
export const fromEuler = ([pitch, yaw, roll]) =>
  compose(turnAbout(AXES[1], yaw), compose(turnAbout(AXES[0], pitch), turnAbout(AXES[2], roll)));

/** @param {Quat} q @returns {Vec3} */
export function toEuler(q) {
  const [x, y, z] = AXES.map((axis) => rotate(q, axis));
  const pitch = Math.asin(clamp(-z[1], -1, 1));
  if (Math.abs(z[1]) > 0.99999) return [pitch, Math.atan2(-x[2], x[0]), 0];
  return [pitch, Math.atan2(z[0], z[2]), Math.atan2(x[1], y[1])];
}

/** @param {{position: Vec3, rotation: Quat, scale: Vec3}} transform @returns {Mat4} */
export function matrixOf({ position, rotation, scale: size }) {
  const columns = AXES.flatMap((axis, i) => [...scale(rotate(rotation, axis), size.some(Boolean) ? size[i] : 1), 0]);
  return [...columns, ...position, 1];
}

/** Column 0, 1 or 2 is an axis, and 3 the origin. @param {Mat4} m @param {number} c */
export const columnOf = (m, c) => vector((i) => m[4 * c + i]);
/** @param {Mat4} m @param {Vec3} v */
export const transformVector = (m, v) => vector((i) => m[i] * v[0] + m[4 + i] * v[1] + m[8 + i] * v[2]);
/** @param {Mat4} m @param {Vec3} p */
export const transformPoint = (m, p) => add(transformVector(m, p), columnOf(m, 3));

/** @param {Mat4} a @param {Mat4} b @returns {Mat4} */
export function multiply(a, b) {
  const axes = [0, 1, 2].flatMap((c) => [...transformVector(a, columnOf(b, c)), 0]);
  return [...axes, ...transformPoint(a, columnOf(b, 3)), 1];
}

/** It is negative for a matrix that mirrors. @param {Mat4} m */
export const determinant = (m) => dot(columnOf(m, 0), cross(columnOf(m, 1), columnOf(m, 2)));

/** @param {Mat4} m @returns {Mat4} */
export function invert(m) {
  const [x, y, z, origin] = [0, 1, 2, 3].map((c) => columnOf(m, c));
  const volume = determinant(m) || 1;
  const rows = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, 1 / volume));
  return [...[0, 1, 2].flatMap((c) => [...vector((i) => rows[i][c]), 0]), ...vector((i) => -dot(rows[i], origin)), 1];
}

/** The same place and turn, at a scale of 1. @param {Mat4} m @returns {Mat4} */
export const unscaled = (m) => [...[0, 1, 2].flatMap((c) => [...unit(columnOf(m, c)), 0]), ...columnOf(m, 3), 1];

/** The corners of a part of a circle. @param {Vec3} centre @param {Vec3} u @param {Vec3} v its axes, a radius long */
export function arc(centre, u, v, from = 0, to = 2 * Math.PI) {
  const sides = 48;
  const angles = Array.from({ length: sides + 1 }, (_, i) => from + ((to - from) * i) / sides);
  return angles.map((angle) => along(along(centre, u, Math.cos(angle)), v, Math.sin(angle)));
}
