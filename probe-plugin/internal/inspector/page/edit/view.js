// Draws the scene's view: the game's picture, and the editor's guides and handles over it.
/** @import { Box, Point } from "../types" */
/** @import { Part } from "./gizmo.js" */
import { app, background, emit, on } from "../app.js";
import { add, boundsOf, columnOf, length } from "../maths.js";
import { $, paint, setText, show } from "../ui/dom.js";
import { same } from "../values.js";
import { NEARBY, camera } from "./camera.js";
import { doc, placementOf } from "./document.js";
import { drawGizmo, gizmo, subjects } from "./gizmo.js";
import { drawGrid, markerElements } from "./guides.js";
import { drawFigures, drawHandles } from "./handles.js";
import { drawLayer, picture, retake, shownEye } from "./picture.js";

const FRAMING_TRIES = 4;
const FRAMED_SHARE = 0.45; // of the view, that what is framed fills

export const view = {
  grid: true,
  /** The part of the gizmo under the pointer. @type {Part | undefined} */
  hovered: undefined,
  /** The box that is being dragged out. @type {Box | null} */
  marquee: null,
};

let drawing = false;

/** Draws before the screen's next frame. */
export function redraw() {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    if (app.scene.editing) draw();
  });
}

/** Catches up with a change to the camera, the scene or the selection. */
export function update() {
  redraw();
  return retake();
}

export function cameraMoved() {
  camera.remember(doc.path);
  return update();
}

function draw() {
  const { pen } = paint($("canvas", HTMLCanvasElement));
  const eye = shownEye();
  if (!doc.path || app.scene.errors.length) return show($("markers"));
  if (picture.frame) drawLayer(pen, picture.frame);
  if (view.grid) drawGrid(pen, eye);
  drawOutline(pen);
  drawFigures(pen, eye);
  drawGizmo(pen, eye, view.hovered);
  drawHandles(pen, eye);
  if (view.marquee) {
    const { x, y, width, height } = view.marquee;
    Object.assign(pen, { fillStyle: "#7c9bff33", strokeStyle: "#7c9bff", lineWidth: 1 });
    pen.fillRect(x, y, width, height);
    pen.strokeRect(x, y, width, height);
  }
  show($("markers"), markerElements(eye));
  setText($("readout"), doc.preview.length ? gizmo.readout : picture.frame ? "" : "Drawing…");
}

/** While the selection is being moved, a cut-out of it keeps up with the pointer, however slow the game's pictures. */
function drawOutline(/** @type {CanvasRenderingContext2D} */ pen) {
  const { outline } = picture;
  if (!outline || !same(outline.of, doc.chosen)) return;
  if (!doc.preview.length && !gizmo.shift) return drawLayer(pen, outline);
  if (!gizmo.shift || !camera.flat) return;
  const [from, to] = [camera.target, add(camera.target, gizmo.shift)].map((point) => camera.eye.project(point));
  const by = { x: to.x - from.x, y: to.y - from.y };
  drawLayer(pen, { image: outline.cutOut, shot: outline.shot }, by);
  drawLayer(pen, outline, by);
}

/** Brings the selection, or with none everything, into the middle of the view. */
export async function frame() {
  const ids = doc.chosen.some(Boolean) ? doc.chosen : [...doc.nodes.keys()];
  const points = ids.flatMap((id) => {
    const position = doc.nodes.get(id)?.position;
    return position ? [position] : [];
  });
  if (!points.length) return;
  const { centre, size } = boundsOf(points);
  const [only] = subjects();
  camera.target = ids.length === 1 && only ? columnOf(placementOf(only), 3) : centre;
  if (length(size) > 0) camera.span = 1.2 * length(size) * Math.max(1, camera.size.height / camera.size.width);
  else if (!camera.flat) camera.span = Math.min(camera.span, NEARBY); // from afar it may have no pixel to close in on
  await fitPixels(ids);
  await cameraMoved();
}

/** Only the picture says how large things are, so this closes in on their pixels. @param {string[]} ids */
async function fitPixels(ids) {
  const { width, height } = camera.size;
  for (let tries = 0; tries < FRAMING_TRIES; tries++) {
    const box = await picture.measure(ids);
    if (!box) return;
    const share = Math.max(box.width / width, box.height / height);
    const cut = box.x === 0 || box.y === 0 || box.x + box.width === width || box.y + box.height === height;
    if (cut && !camera.flat && ids.length > 1) return; // a ground reaches to the horizon
    camera.pan(width / 2 - box.x - box.width / 2, height / 2 - box.y - box.height / 2);
    camera.zoom(cut ? 4 : share / (ids.length > 1 ? 2 * FRAMED_SHARE : FRAMED_SHARE));
    if (!cut && share > 0.05) return;
  }
}

/** Where a pointer is in the view. @param {MouseEvent} event @returns {Point} */
export function pointOf({ clientX, clientY }) {
  const { left, top } = $("canvas").getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function measureView() {
  const { clientWidth: width, clientHeight: height } = $("canvas");
  if (width && height) camera.size = { width, height };
}

let shownScene = "";

const followDocument = background(async () => {
  if (shownScene !== doc.path) {
    shownScene = doc.path;
    Object.assign(picture, { frame: null, outline: null });
    measureView();
    const recalled = await camera.recall(doc.path);
    emit("tool");
    if (!recalled) await frame();
  }
  await update();
});

export function startView() {
  picture.onChange = (exact) => {
    if (exact && !doc.preview.length) gizmo.shift = null;
    redraw();
  };
  new ResizeObserver(() => {
    measureView();
    update();
  }).observe($("canvas"));
  on("document", followDocument);
  on("preview", update);
  on("tool", redraw);
}
