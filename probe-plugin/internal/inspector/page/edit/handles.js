// Drawing the selection's figures, and dragging their handles.
/** @import { Fields, Point, Setting } from "../types" */
/** @import { Eye } from "../eye.js" */
/** @import { Figure, Handle } from "./shapes.js" */
import * as m from "../maths.js";
import { rounded, shortName } from "../values.js";
import { camera } from "./camera.js";
import { commit, doc, isEditable } from "./document.js";
import { gestureOf, gizmo } from "./gizmo.js";
import { figures } from "./shapes.js";

const GRIP = 7; // pixels within which a handle is taken
const ROOM = 40; // pixels across, from which a collider has handles

/** @typedef {{figure: Figure, handle: Handle, point: Point}} Grip */

/** The handles in sight. Only a single entity has them. @param {Eye} eye @returns {Grip[]} */
export function gripsOf(eye) {
  if (doc.chosen.length !== 1 || !isEditable(doc.chosen[0])) return [];
  return figures().flatMap((figure) => (isRoomy(eye, figure) ? gripsOn(eye, figure) : []));
}

/** @param {Eye} eye @param {Figure} figure */
const gripsOn = (eye, figure) =>
  figure.handles.flatMap((handle) => {
    const at = m.transformPoint(figure.space, handle.at);
    return eye.sees(at) ? [{ figure, handle, point: eye.project(at) }] : [];
  });

/** The handles of a small outline would cover the entity, and take the drags that are meant to move it. */
function isRoomy(/** @type {Eye} */ eye, /** @type {Figure} */ { type, lines, space }) {
  if (!type.startsWith("og.Collider")) return true;
  const { centre, size } = m.boundsOf(lines.flat().map((point) => m.transformPoint(space, point)));
  return Math.max(...size) >= ROOM * eye.pixelAt(centre);
}

/** @param {Eye} eye @param {Point} at */
export const gripAt = (eye, at) => gripsOf(eye).find(({ point }) => Math.hypot(point.x - at.x, point.y - at.y) <= GRIP);

/** @param {CanvasRenderingContext2D} pen @param {Eye} eye */
export function drawFigures(pen, eye) {
  for (const { lines, space, colour } of figures()) {
    const inWorld = lines.map((line) => line.map((point) => m.transformPoint(space, point)));
    pen.beginPath();
    for (const line of inWorld) eye.trace(pen, line);
    Object.assign(pen, { strokeStyle: "#0007", lineWidth: 3 });
    pen.stroke();
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
    pen.stroke();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Eye} eye */
export function drawHandles(pen, eye) {
  for (const { figure, handle, point } of gripsOf(eye)) {
    pen.beginPath();
    pen.arc(point.x, point.y, handle.adds ? 3 : 4.5, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: handle.adds ? "#fff" : figure.colour, strokeStyle: "#000c", lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
  }
}

/** @param {Figure} figure @param {Fields} fields @returns {Setting[]} */
const settingsOf = ({ id, type }, fields) =>
  Object.entries(fields).map(([name, value]) => ({ id, path: `${type}.${name}`, value }));

/** @param {Eye} eye @param {Grip} grip */
export function dragHandle(eye, { figure, handle }) {
  const [from, inverse] = [m.transformPoint(figure.space, handle.at), m.invert(figure.space)];
  const axis = handle.axis && m.unit(m.transformVector(figure.space, handle.axis));
  // In 3D a point moves in the plane of two axes that most faces the eye.
  const facing = eye.forward.map(Math.abs);
  const kept = facing.indexOf(Math.max(...facing));
  return gestureOf(`Change the ${shortName(figure.type)} of ${figure.id}`, (at, ctrl) => {
    const world = axis ? m.along(from, axis, eye.onAxis(at, from, axis)) : eye.onPlane(at, from, m.AXES[kept]);
    const local = m.transformPoint(inverse, world ?? from);
    const moves = (/** @type {number} */ i) => Math.abs(local[i] - handle.at[i]) > 1e-6 && !handle.free;
    const fields = handle.drag(m.vector((i) => (moves(i) ? camera.snap(local[i], ctrl) : rounded(local[i], 6))));
    const readouts = Object.entries(fields).filter(([name]) => name !== "points");
    gizmo.readout = readouts.map(([name, value]) => `${name} ${[value].flat().join(", ")}`).join("   ");
    return settingsOf(figure, fields);
  });
}

/** @param {Grip} grip */
export const deletePoint = ({ figure, handle }) =>
  commit(`Delete ${handle.name} of ${figure.id}`, settingsOf(figure, handle.without ?? {}));
