// The handles with which the selection is moved, turned and scaled.
/** @import { Detail, Gesture, Point, Setting, Vec3 } from "../types" */
/** @import { Eye } from "../eye.js" */
import * as m from "../maths.js";
import { toast } from "../ui/toast.js";
import { rounded } from "../values.js";
import { camera } from "./camera.js";
import { commit, doc, named, placementOf, preview, topmost, transformOf } from "./document.js";

/** @typedef {"move" | "turn" | "scale"} Tool */

export const AXIS_COLOURS = ["#f06565", "#69c46d", "#5c9dff"];
const REACH = 72; // pixels of an arm
const GRIP = 8; // pixels within which a handle is taken
const TURN_STEP = 15 * m.DEGREE;
const SCALE_STEP = 0.1;

export const gizmo = {
  /** @type {Tool} */
  tool: "move",
  /** What is being dragged says of itself. */
  readout: "",
  /** How far the selection is being moved, in the world. @type {Vec3 | null} */
  shift: null,
};

/** The selected entities that have a place. */
export const subjects = () =>
  topmost().flatMap((id) => {
    const detail = doc.details.get(id);
    return detail?.components["og.Transform"] ? [detail] : [];
  });

/** @param {Detail[]} details */
const pivotOf = (details) => m.boundsOf(details.map((detail) => m.columnOf(placementOf(detail), 3))).centre;

/**
 * A part of the gizmo: an arm along an axis, a ring round one, a square across one, or the middle.
 * @typedef {{kind: "arm" | "ring" | "plane" | "middle", axis: number, direction: Vec3, points: Vec3[]}} Part
 */

/** @param {Eye} eye @returns {Part[]} */
export function partsOf(eye) {
  const details = subjects();
  if (!details.length) return [];
  const pivot = pivotOf(details);
  if (!eye.sees(pivot)) return [];
  const reach = REACH * eye.pixelAt(pivot);
  const own = m.unscaled(placementOf(details[details.length - 1]));
  const axes = gizmo.tool === "scale" ? [0, 1, 2].map((c) => m.columnOf(own, c)) : m.AXES;
  const out = (/** @type {number} */ axis, share = 1) => m.scale(axes[axis % 3], reach * share);
  /** @type {(kind: Part["kind"], axis: number, points: Vec3[]) => Part} */
  const part = (kind, axis, points) => ({ kind, axis, direction: axes[axis], points });
  if (gizmo.tool === "turn") {
    return (camera.flat ? [2] : [0, 1, 2]).map((i) => part("ring", i, m.arc(pivot, out(i + 1), out(i + 2))));
  }
  const arms = (camera.flat ? [0, 1] : [0, 1, 2]).map((i) =>
    part("arm", i, [m.add(pivot, out(i, 0.2)), m.add(pivot, out(i))]),
  );
  const corner = (/** @type {number} */ i, /** @type {number} */ k) =>
    m.add(pivot, m.add(out(i + 1, k % 3 ? 0.5 : 0.28), out(i + 2, k > 1 ? 0.5 : 0.28)));
  const square = (/** @type {number} */ i) => [0, 1, 2, 3, 0].map((k) => corner(i, k));
  const planes = camera.flat || gizmo.tool === "scale" ? [] : [0, 1, 2].map((i) => part("plane", i, square(i)));
  return [part("middle", 2, [pivot, pivot]), ...planes, ...arms];
}

/** @param {Point} p @param {Point} a @param {Point} b */
function distanceToSegment(p, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = m.clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(a.x + t * dx - p.x, a.y + t * dy - p.y);
}

/** The part of the gizmo at a pixel, if any. @param {Eye} eye @param {Point} at */
export function partAt(eye, at) {
  const distances = partsOf(eye).map((part) => {
    const points = part.points.map((point) => eye.project(point));
    return { part, distance: Math.min(...points.slice(1).map((p, i) => distanceToSegment(at, points[i], p))) };
  });
  return distances.filter(({ distance }) => distance <= GRIP).sort((a, b) => a.distance - b.distance)[0]?.part;
}

/** @param {CanvasRenderingContext2D} pen @param {Eye} eye @param {Part | undefined} hovered */
export function drawGizmo(pen, eye, hovered) {
  for (const { kind, axis, points } of partsOf(eye)) {
    const lit = hovered?.kind === kind && hovered.axis === axis;
    const colour = lit ? "#ffe066" : kind === "middle" ? "#fff" : AXIS_COLOURS[axis];
    const [from, tip] = [eye.project(points[0]), eye.project(points[1])];
    pen.beginPath();
    eye.trace(pen, points);
    const head = new Path2D();
    if (kind === "middle" || (kind === "arm" && gizmo.tool === "scale")) head.rect(tip.x - 4.5, tip.y - 4.5, 9, 9);
    else if (kind === "arm") arrowhead(head, tip, Math.atan2(tip.y - from.y, tip.x - from.x));
    Object.assign(pen, { strokeStyle: "#0009", lineWidth: 4 });
    pen.stroke();
    pen.lineWidth = 2;
    pen.stroke(head);
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour });
    pen.stroke();
    pen.fill(head);
    pen.globalAlpha = 0.35;
    if (kind === "plane") pen.fill();
    pen.globalAlpha = 1;
  }
}

/** @param {Path2D} path @param {Point} tip @param {number} angle */
function arrowhead(path, { x, y }, angle) {
  for (const turn of [0, 2.3, -2.3]) path.lineTo(x + 8 * Math.cos(angle + turn), y + 8 * Math.sin(angle + turn));
  path.closePath();
}

/**
 * A drag, as the settings that each position of the pointer makes.
 * @typedef {(at: Point, ctrl: boolean) => Setting[]} Drag
 */

/** @param {string} label @param {Drag} drag @returns {Gesture} */
export const gestureOf = (label, drag) => ({
  move: (at, event) => preview(drag(at, event.ctrlKey)),
  end: (at, event) => commit(label, drag(at, event.ctrlKey)),
});

/**
 * Starts dragging a part of the gizmo, or with none, the selection itself.
 * @param {Eye} eye
 * @param {Point} from
 * @param {Part} [part]
 */
export function dragGizmo(eye, from, part) {
  const details = subjects();
  if (!details.length) return undefined;
  const tool = part ? gizmo.tool : "move";
  const start = { eye, from, part, details, pivot: pivotOf(details) };
  const label = `${tool[0].toUpperCase()}${tool.slice(1)} ${named(details.map((detail) => detail.id))}`;
  const gesture = gestureOf(label, { move: moving, turn: turning, scale: scaling }[tool](start));
  return tool === "move" ? tellingIfPinned(gesture, details) : gesture;
}

/** Says why, if what was moved springs back. @param {Gesture} gesture @param {Detail[]} details @returns {Gesture} */
const tellingIfPinned = (gesture, details) => ({
  ...gesture,
  async end(at, event) {
    const before = doc.nodes;
    await gesture.end(at, event);
    const stayed = (/** @type {string} */ id) => {
      const [from, to] = [before, doc.nodes].map((nodes) => nodes.get(id)?.position ?? m.ORIGIN);
      return before !== doc.nodes && m.length(m.subtract(to, from)) < 1e-4;
    };
    const pinned = details.map(({ id }) => id).filter((id) => doc.moved.has(id) && stayed(id));
    if (pinned.length) toast(`The game's code puts ${named(pinned)} there, whatever the file says.`, "warn");
  },
});

/** @typedef {{eye: Eye, from: Point, part?: Part, details: Detail[], pivot: Vec3}} Start */

/** Where an entity is in the world, whatever is being previewed. @param {Detail} detail */
const startOf = (detail) => m.transformPoint(detail.space, transformOf(detail.components).position);

/** Sets a part of a transform, keeping each number that has not moved. */
function setting(/** @type {Detail} */ detail, /** @type {"position" | "rotation" | "scale"} */ field, values = [0]) {
  const old = transformOf(detail.components)[field];
  const value = values.map((x, i) => (Math.abs(x - old[i]) < 1e-6 ? old[i] : rounded(x, field === "rotation" ? 6 : 4)));
  return { id: detail.id, path: `og.Transform.${field}`, value };
}

/** @param {Detail} detail @param {Vec3} to in the world */
const placed = (detail, to) => setting(detail, "position", m.transformPoint(m.invert(detail.space), to));

/** @param {Start} start @returns {Drag} */
function moving({ eye, from, part, details, pivot }) {
  const arm = part?.kind === "arm" ? part : undefined;
  const across = part?.kind === "plane" ? part.axis : camera.flat ? 2 : 1; // the axis that a free drag keeps
  const reach = (/** @type {Point} */ at) =>
    arm ? m.scale(arm.direction, eye.onAxis(at, pivot, arm.direction)) : eye.onPlane(at, pivot, m.AXES[across]);
  const grabbed = reach(from) ?? pivot;
  const lead = startOf(details[details.length - 1]);
  return (at, ctrl) => {
    const free = m.add(lead, m.subtract(reach(at) ?? grabbed, grabbed));
    const to = m.vector((i) => ((arm ? i === arm.axis : i !== across) ? camera.snap(free[i], ctrl) : lead[i]));
    const shift = m.subtract(to, lead);
    const shown = to.slice(0, camera.flat ? 2 : 3).map((x) => rounded(x, 4));
    Object.assign(gizmo, { shift, readout: shown.join(", ") });
    return details.map((detail) => placed(detail, m.add(startOf(detail), shift)));
  };
}

/** @param {number} x @param {number} step @param {boolean} ctrl */
const stepped = (x, step, ctrl) => (camera.snapping === ctrl ? x : Math.round(x / step) * step);

/** @param {Start} start @returns {Drag} */
function turning({ eye, from, part, details, pivot }) {
  const axis = part?.direction ?? m.AXES[2];
  const centre = eye.project(pivot);
  const facing = m.dot(axis, eye.ray(centre).direction) < 0 ? 1 : -1;
  const bearing = (/** @type {Point} */ at) => facing * Math.atan2(centre.y - at.y, at.x - centre.x);
  return (at, ctrl) => {
    const swept = bearing(at) - bearing(from);
    const angle = stepped(Math.atan2(Math.sin(swept), Math.cos(swept)), TURN_STEP, ctrl);
    gizmo.readout = `${rounded(angle / m.DEGREE, 1)}°`;
    return details.flatMap((detail) => {
      const inParent = m.unit(m.transformVector(m.invert(detail.space), axis));
      const mirrored = m.determinant(detail.space) < 0; // where a turn goes the other way
      const turn = m.turnAbout(inParent, mirrored ? -angle : angle);
      const rotation = m.compose(turn, transformOf(detail.components).rotation);
      const to = m.add(pivot, m.rotate(m.turnAbout(axis, angle), m.subtract(startOf(detail), pivot)));
      return [setting(detail, "rotation", rotation), placed(detail, to)];
    });
  };
}

/** @param {Start} start @returns {Drag} */
function scaling({ eye, from, part, details, pivot }) {
  const arm = part?.kind === "arm" ? part : undefined;
  const scales = (/** @type {number} */ i) => (arm ? i === arm.axis : i < 2 || !camera.flat);
  const pull = (/** @type {Point} */ at) =>
    arm ? eye.onAxis(at, pivot, arm.direction) : REACH + (at.x - from.x) - (at.y - from.y);
  return (at, ctrl) => {
    const factor = Math.max(stepped(pull(at) / (pull(from) || 1), SCALE_STEP, ctrl), SCALE_STEP / 10);
    gizmo.readout = `× ${rounded(factor, 2)}`;
    return details.flatMap((detail) => {
      const { scale } = transformOf(detail.components);
      const size = m.vector((i) => (scale.some(Boolean) ? scale[i] : 1) * (scales(i) ? factor : 1));
      const offset = m.subtract(startOf(detail), pivot);
      const spread = arm ? m.scale(arm.direction, m.dot(offset, arm.direction)) : offset;
      return [setting(detail, "scale", size), placed(detail, m.along(startOf(detail), spread, factor - 1))];
    });
  };
}

/** Moves the selection by one step of the snap. @param {Vec3} direction */
export function nudge(direction) {
  const details = subjects();
  const step = camera.snapping ? camera.positionStep : 10 ** -camera.decimals;
  const settings = details.map((detail) => placed(detail, m.along(startOf(detail), direction, step)));
  return commit(`Move ${named(details.map((detail) => detail.id))}`, settings);
}
