// The outlines and handles of components that have a shape but draw nothing: colliders, joints, paths, lights, cameras.
/** @import { Detail, Fields, Mat4, Value, Vec3 } from "../types" */
import { app } from "../app.js";
import * as m from "../maths.js";
import { rounded } from "../values.js";
import { camera } from "./camera.js";
import { componentsOf, doc, placementOf } from "./document.js";

/**
 * A point that can be dragged, in its figure's space. It gives the fields that a new position makes.
 * @typedef {object} Handle
 * @property {string} name
 * @property {Vec3} at
 * @property {(to: Vec3) => Fields} drag
 * @property {Vec3} [axis] the line to which it keeps
 * @property {boolean} [adds] it makes a new point
 * @property {Fields} [without] the fields if its point is deleted
 * @property {boolean} [free] it does not snap
 */
/** @typedef {{lines: Vec3[][], handles: Handle[], space?: Mat4}} Drawing in the entity's space, unless it gives one */
/** @typedef {Required<Drawing> & {id: string, type: string, colour: string}} Figure */
/** @typedef {(fields: Fields, detail: Detail) => Drawing[]} Drawer */

const MAX_SHAPED = 20; // selected entities that get figures
const [X, Y, Z] = m.AXES;
const IDENTITY = m.matrixOf({ position: m.ORIGIN, rotation: [0, 0, 0, 1], scale: [1, 1, 1] });

const numbers = (/** @type {Value | undefined} */ value) => /** @type {number[]} */ (value ?? []);
const tidy = (/** @type {number[]} */ parts, count = parts.length) => parts.slice(0, count).map((x) => rounded(x, 4));

/** @param {Vec3} centre @param {number} radius */
const circle = (centre, radius, u = X, v = Y) => m.arc(centre, m.scale(u, radius), m.scale(v, radius));

/** @param {Vec3} centre @param {number} radius */
const ball = (centre, radius) => m.AXES.map((u, i) => circle(centre, radius, u, m.AXES[(i + 1) % 3]));

/** The edges of a box, or of a rectangle if its size has two parts. @param {Vec3} centre @param {number[]} size */
function boxEdges(centre, size) {
  const corner = (/** @type {number} */ k) => m.vector((i) => centre[i] + (size[i] ?? 0) * (((k >> i) & 1) - 0.5));
  const corners = Array.from({ length: 2 ** size.length }, (_, k) => k);
  return corners.flatMap((k) => size.flatMap((_, i) => ((k >> i) & 1 ? [] : [[corner(k), corner(k | (1 << i))]])));
}

/** A box whose every side can be dragged, while the opposite one stays. @param {Fields} fields @returns {Drawing} */
function box(fields) {
  const [size, centre] = [numbers(fields.size), m.vec3(numbers(fields.offset))];
  const side = (/** @type {number} */ i, /** @type {number} */ sign) => ({
    name: `${sign > 0 ? "+" : "-"}${"xyz"[i]}`,
    at: m.along(centre, m.AXES[i], (sign * size[i]) / 2),
    axis: m.AXES[i],
    drag(/** @type {Vec3} */ to) {
      const opposite = centre[i] - (sign * size[i]) / 2;
      const across = Math.max(sign * (to[i] - opposite), 0.01);
      const middle = centre.with(i, opposite + (sign * across) / 2);
      return { size: tidy(size.with(i, across)), offset: tidy(middle, size.length) };
    },
  });
  return { lines: boxEdges(centre, size), handles: size.flatMap((_, i) => [side(i, 1), side(i, -1)]) };
}

/**
 * A handle that sets a field to its distance along an axis, times a factor.
 * @param {Fields} fields @param {string} name @param {Vec3} from @param {Vec3} axis
 * @returns {Handle}
 */
const distance = (fields, name, from, axis, factor = 1) => ({
  name,
  axis,
  at: m.along(from, axis, Number(fields[name]) / factor),
  drag: (to) => ({ [name]: rounded(Math.max(factor * m.dot(m.subtract(to, from), axis), 0.01), 4) }),
});

/** A line through points, each of which has a handle, and between which more can be pulled out. @returns {Drawing} */
function polyline(/** @type {Fields} */ fields, /** @type {boolean} */ closed, offset = m.ORIGIN) {
  const points = /** @type {number[][]} */ (fields.points);
  const at = points.map((point) => m.add(m.vec3(point), offset));
  const spelt = (/** @type {Vec3} */ to) => tidy(m.subtract(to, offset), points[0].length);
  const corners = at.map((point, i) => ({
    name: `point ${i}`,
    at: point,
    drag: (/** @type {Vec3} */ to) => ({ points: points.with(i, spelt(to)) }),
    without: { points: points.toSpliced(i, 1) },
  }));
  const line = closed && at.length > 2 ? [...at, at[0]] : at;
  const middles = line.slice(1).map((point, i) => ({
    name: `after point ${i}`,
    at: m.scale(m.add(point, line[i]), 0.5),
    adds: true,
    drag: (/** @type {Vec3} */ to) => ({ points: points.toSpliced(i + 1, 0, spelt(to)) }),
  }));
  return { lines: [line], handles: [...corners, ...middles] };
}

/** @type {Drawer} */
function collider2D(fields, detail) {
  const centre = m.vec3(numbers(fields.offset));
  const space = m.unscaled(placementOf(detail)); // the physics ignores scale
  if (numbers(fields.points).length) return [{ ...polyline(fields, true, centre), space }];
  if (numbers(fields.size).some(Boolean)) return [{ ...box(fields), space }];
  if (!fields.radius) return [];
  return [{ lines: [circle(centre, Number(fields.radius))], handles: [distance(fields, "radius", centre, X)], space }];
}

/** @type {Drawer} */
function collider3D(fields) {
  const [centre, radius] = [m.vec3(numbers(fields.offset)), Number(fields.radius)];
  const girth = distance(fields, "radius", centre, X);
  if (fields.shape === "box") return [box(fields)];
  if (fields.shape === "sphere") return [{ lines: ball(centre, radius), handles: [girth] }];
  if (fields.shape === "mesh" || fields.shape === "hull") return [polyline(fields, true, centre)];
  const round = fields.shape === "capsule";
  const half = Math.max(Number(fields.height) / 2 - (round ? radius : 0), 0);
  const ends = [-half, half].map((y) => m.along(centre, Y, y));
  const sides = [X, Z].flatMap((axis) => [-radius, radius].map((by) => ends.map((end) => m.along(end, axis, by))));
  const caps = ends.flatMap((end) => (round ? ball(end, radius) : [circle(end, radius, X, Z)]));
  return [{ lines: [...sides, ...caps], handles: [girth, distance(fields, "height", centre, Y, 2)] }];
}

/** @type {Drawer} */
function joint(fields, detail) {
  const spaceOf = (/** @type {Detail | undefined} */ body) => (body ? m.unscaled(placementOf(body)) : IDENTITY);
  const own = spaceOf(fields.body ? doc.details.get(String(fields.body)) : detail);
  const other = spaceOf(fields.other ? doc.details.get(String(fields.other)) : undefined);
  const point = (/** @type {string} */ name) => ({
    name,
    at: m.vec3(numbers(fields[name])),
    drag: (/** @type {Vec3} */ to) => ({ [name]: tidy(to, numbers(fields[name]).length) }),
  });
  const [anchor, target] = [point("anchor"), point("target")];
  const reaches = ["distance", "rope", "spring", "drag"].includes(String(fields.kind));
  const far = m.transformPoint(m.multiply(m.invert(own), other), reaches ? target.at : m.ORIGIN);
  const lines = [[m.ORIGIN, anchor.at], ...(reaches || fields.other ? [[anchor.at, far]] : [])];
  return [
    { lines, handles: [anchor], space: own },
    ...(reaches ? [{ lines: [], handles: [target], space: other }] : []),
  ];
}

/** The handle of a cone's angle, between its axis and another. @returns {Handle} */
function opening(/** @type {Fields} */ fields, /** @type {[Vec3, Vec3]} */ [axis, side], reach = 1, most = 180) {
  const angle = Number(fields.angle) * m.DEGREE;
  const degrees = (/** @type {Vec3} */ to) => Math.atan2(Math.abs(m.dot(to, side)), m.dot(to, axis)) / m.DEGREE;
  return {
    name: "angle",
    free: true,
    at: m.along(m.scale(axis, reach * Math.cos(angle)), side, reach * Math.sin(angle)),
    drag: (to) => ({ angle: Math.round(m.clamp(degrees(to), 1, most)) }),
  };
}

/** @type {Drawer} */
function light2D(fields) {
  const [radius, angle] = [Number(fields.radius), Number(fields.angle) * m.DEGREE];
  const rim = m.arc(m.ORIGIN, m.scale(X, radius), m.scale(Y, radius), -angle, angle);
  const handles = [distance(fields, "radius", m.ORIGIN, X), opening(fields, [X, Y], radius)];
  return [{ lines: [angle < Math.PI ? [m.ORIGIN, ...rim, m.ORIGIN] : rim], handles }];
}

/** @type {Drawer} */
function light3D(fields, detail) {
  const space = m.unscaled(placementOf(detail));
  const ahead = m.scale(Z, -1);
  if (fields.kind === "directional") {
    const rays = circle(m.ORIGIN, 0.3).filter((_, i) => i % 8 === 0);
    return [{ lines: rays.map((from) => [from, m.along(from, ahead, 2)]), handles: [], space }];
  }
  const range = Number(fields.range) || 1; // which follows the intensity until it is set
  const reach = distance({ range }, "range", m.ORIGIN, fields.kind === "spot" ? ahead : X);
  if (fields.kind !== "spot") return [{ lines: ball(m.ORIGIN, range), handles: [reach], space }];
  const edge = opening(fields, [ahead, X], range, 89);
  const rim = circle([0, 0, edge.at[2]], edge.at[0]);
  const sides = rim.filter((_, i) => i % 12 === 0).map((to) => [m.ORIGIN, to]);
  return [{ lines: [rim, ...sides], handles: [reach, edge], space }];
}

/** @type {Drawer} */
function lens(fields, detail) {
  const [shape, space] = [app.run.width / app.run.height, m.unscaled(placementOf(detail))];
  if (!fields.fov) {
    const height = Number(fields.height) || app.run.height;
    const handles = [distance({ height }, "height", m.ORIGIN, Y, 2)];
    return [{ lines: boxEdges(m.ORIGIN, [height * shape, height]), handles, space }];
  }
  const depth = camera.span / 8;
  const height = 2 * depth * Math.tan((Number(fields.fov) * m.DEGREE) / 2);
  const edges = boxEdges([0, 0, -depth], [height * shape, height]);
  return [{ lines: [...edges, ...edges.flat().map((corner) => [m.ORIGIN, corner])], handles: [], space }];
}

/** @type {Record<string, [string, Drawer]>} */
const DRAWERS = {
  "og.Collider": ["#38d9a9", collider2D],
  "og.Collider3D": ["#38d9a9", collider3D],
  "og.Joint": ["#f783ac", joint],
  "og.Joint3D": ["#f783ac", joint],
  "og.Path": ["#66d9e8", (fields) => [{ ...polyline(fields, Boolean(fields.closed)), space: IDENTITY }]],
  "og.Line": ["#66d9e8", (fields) => [polyline(fields, Boolean(fields.closed))]],
  "og.Polygon": ["#66d9e8", (fields) => [polyline(fields, true)]],
  "og.Occluder": ["#ced4da", (fields) => [polyline(fields, true)]],
  "og.Light2D": ["#ffd43b", light2D],
  "og.Light": ["#ffd43b", light3D],
  "og.Camera": ["#b197fc", lens],
};

/** The figures of the selection. @returns {Figure[]} */
export function figures() {
  const details = doc.chosen.slice(-MAX_SHAPED).flatMap((id) => (id && doc.details.get(id)) || []);
  return details.flatMap((detail) =>
    Object.entries(componentsOf(detail)).flatMap(([type, fields]) => {
      const [colour, drawer] = DRAWERS[type] ?? [];
      const whole = { id: detail.id, type, colour, space: placementOf(detail) };
      return (drawer?.(fields, detail) ?? []).map((drawing) => ({ ...whole, ...drawing }));
    }),
  );
}
