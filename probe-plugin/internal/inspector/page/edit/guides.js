// What is drawn to find one's way by: the grid, and a marker for each entity that draws nothing itself.
/** @import { Point, TreeNode, Vec3 } from "../types" */
/** @import { Eye } from "../eye.js" */
import { AXES, along, columnOf, vector } from "../maths.js";
import { h, icon } from "../ui/dom.js";
import { iconOf } from "../ui/kinds.js";
import { camera } from "./camera.js";
import { doc, placementOf } from "./document.js";
import { AXIS_COLOURS } from "./gizmo.js";

const MAX_MARKERS = 300;
const MARKER = 10; // pixels from its middle to its edge
const DRAWN = /^og\.(Sprite|Shape|Model|Mesh|Tilemap|Caption|Polygon|Line|Arc|Terrain|Parts|Mirror|Video)$/;
const MAJOR = 4; // cells between the stronger lines
const CELLS_3D = 10; // each way from the target

/** The plane of the grid is the picture's in 2D, and the ground in 3D. @param {CanvasRenderingContext2D} pen */
export function drawGrid(pen, /** @type {Eye} */ eye) {
  const step = camera.flat ? camera.gridStep : 2 * camera.gridStep;
  const reach = camera.flat ? (eye.pixel * Math.max(eye.size.width, eye.size.height)) / 2 + step : CELLS_3D * step;
  const [u, v] = camera.flat ? [0, 1] : [0, 2];
  const centre = vector((i) => (i === u || i === v ? Math.round(camera.target[i] / step) * step : 0));
  const cells = Math.ceil(reach / step);
  pen.lineWidth = 1;
  for (const [across, lengthwise] of [
    [u, v],
    [v, u],
  ]) {
    for (let i = -cells; i <= cells; i++) {
      const middle = along(centre, AXES[across], i * step);
      const index = Math.round(middle[across] / step);
      pen.strokeStyle = index === 0 ? `${AXIS_COLOURS[lengthwise]}aa` : index % MAJOR ? "#8893a526" : "#8893a555";
      pen.beginPath();
      eye.trace(pen, [along(middle, AXES[lengthwise], -reach), along(middle, AXES[lengthwise], reach)]);
      pen.stroke();
    }
  }
}

/** @type {{of: object, nodes: (TreeNode & {position: Vec3})[]}} */
let unseen = { of: {}, nodes: [] };

/** The markers in sight. @param {Eye} eye */
function markers(eye) {
  if (unseen.of !== doc.nodes) {
    const invisible = [...doc.nodes.values()].filter((node) => !node.components.some((name) => DRAWN.test(name)));
    const placed = invisible.flatMap(({ position, ...node }) => (position && !node.made ? { ...node, position } : []));
    unseen = { of: doc.nodes, nodes: placed };
  }
  const inSight = [];
  for (const node of unseen.nodes) {
    const detail = doc.details.get(node.id);
    const position = detail ? columnOf(placementOf(detail), 3) : node.position;
    const { x, y } = eye.project(position);
    if (eye.sees(position) && x > 0 && y > 0 && x < eye.size.width && y < eye.size.height) inSight.push({ node, x, y });
    if (inSight.length === MAX_MARKERS) break;
  }
  return inSight;
}

/** @param {Eye} eye */
export const markerElements = (eye) =>
  markers(eye)
    .filter(({ node }) => !doc.chosen.includes(node.id))
    .map(({ node, x, y }) => h("i", { style: { translate: `${x}px ${y}px` } }, icon(iconOf(node.components))));

/** @param {Eye} eye @param {Point} at */
export const markerAt = (eye, at) => markers(eye).find(({ x, y }) => Math.hypot(x - at.x, y - at.y) <= MARKER)?.node.id;
