// The live frame, with the boxes of what it shows.
/** @import { Description, Point, Size } from "../types" */
import { app, attempt, on, poll, select } from "../app.js";
import { Eye } from "../eye.js";
import { subtract } from "../maths.js";
import { Probe } from "../probe.js";
import { $, h, iconButton, paint, png, replace } from "../ui/dom.js";
import { drawRoutes, routes, showRoutes } from "./routes.js";

const MAX_BOXES = 300;
const CROWD = 3000; // a frame that shows more entities is described only under the pointer

/** @typedef {Description["entities"][number]} Seen */

const probe = new Probe(); // its own, so that a slow picture holds up no other panel
/** @type {Size} */
export let surface = { width: 1280, height: 720 };
/** @type {Description | null} */
let description = null;
/** In surface pixels. @type {Point | null} */
let pointer = null;
let drawn = true; // there is a renderer
let crowded = false;
const revisions = { pictured: -1, described: -1 };

/** While the game has the controls, the page draws nothing of its own over it. */
const isPlaying = () => $("viewport").classList.contains("playing");

/** A picture is no larger than it is shown. */
function pictureSize() {
  const share = Math.min(1, ($("viewport").clientWidth * devicePixelRatio) / surface.width);
  return { width: Math.ceil(surface.width * share) || 1, height: Math.ceil(surface.height * share) || 1 };
}

async function refresh() {
  const { revision } = app;
  if (app.scene.editing) return;
  if (revisions.pictured !== revision || isPlaying()) {
    const frame = await probe.call("capture", pictureSize());
    [revisions.pictured, drawn] = [revision, frame !== null];
    if (frame) $("frame", HTMLImageElement).src = png(frame.png);
  }
  if (revisions.described !== revision) {
    const looking = !isPlaying() && (pointer || (app.selection && !crowded));
    if (!drawn || looking || routes.trails.length) await describe();
    else description = null;
  }
  $("viewport").style.setProperty("--shape", String(surface.width / surface.height));
  drawOver();
}

async function describe() {
  revisions.described = app.revision;
  description = await probe.do("describe");
  surface = description.surface;
  crowded = description.entities.length > CROWD;
  return description.entities;
}

/** @param {Seen} seen */
const area = ({ box }) => box.width * box.height;

/** @param {Seen} seen */
function underPointer({ box }) {
  if (!pointer || isPlaying()) return false;
  return pointer.x >= box.x && pointer.y >= box.y && pointer.x < box.x + box.width && pointer.y < box.y + box.height;
}

function drawOver() {
  const visible = description?.entities ?? [];
  const [hovered] = visible.filter(underPointer).sort((a, b) => area(a) - area(b));
  const selected = visible.find((entity) => entity.id === app.selection?.id);
  const others = drawn ? [] : visible.slice(0, MAX_BOXES).map((entity) => boxOf(entity));
  replace(
    $("boxes"),
    others,
    hovered && hovered !== selected && boxOf(hovered, "hovered"),
    selected && boxOf(selected, "selected"),
  );

  const canvas = $("routes", HTMLCanvasElement);
  canvas.hidden = !description || !routes.trails.length;
  if (!description || canvas.hidden) return;
  const { pen, width, height } = paint(canvas);
  const { camera } = description;
  drawRoutes(pen, new Eye({ ...camera, forward: subtract(camera.target, camera.position) }, { width, height }));
}

/** @param {Seen} seen @param {string} [kind] */
function boxOf({ id, box }, kind) {
  const percent = (/** @type {number} */ pixels, /** @type {number} */ whole) => `${(100 * pixels) / whole}%`;
  const { width, height } = surface;
  const style = {
    left: percent(box.x, width),
    top: percent(box.y, height),
    width: percent(box.width, width),
    height: percent(box.height, height),
  };
  return h("div", { style, class: kind && `${kind} ${box.y < height / 16 ? "high" : ""}` }, kind && h("span", {}, id));
}

function showLegend() {
  const keys = routes.trails.map(({ label, colour }) =>
    h("span", {}, h("i", { style: { background: colour } }), label),
  );
  replace($("legend"), keys, keys.length > 0 && iconButton("close", "Hide the routes", () => showRoutes([])));
  revisions.described = -1;
}

/** @param {MouseEvent} event @returns {Point} */
export function onSurface(event) {
  const { left, top, width, height } = $("viewport").getBoundingClientRect();
  return { x: ((event.clientX - left) / width) * surface.width, y: ((event.clientY - top) / height) * surface.height };
}

/** @param {MouseEvent} event */
async function pick(event) {
  if (isPlaying()) return;
  const picked = await probe.call("pick", onSurface(event));
  select(picked && { id: picked.entity });
}

/** @param {KeyboardEvent} event */
async function onKey(event) {
  if (event.key === "Escape") select(null);
  const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const visible = await describe();
  const next = visible.at((visible.findIndex((entity) => entity.id === app.selection?.id) + by) % visible.length);
  if (next) select({ id: next.id });
}

export function startViewport() {
  const point = (/** @type {Point | null} */ at) => {
    pointer = at;
    drawOver();
  };
  surface = { width: app.run.width, height: app.run.height };
  $("viewport").addEventListener("pointermove", (event) => point(onSurface(event)));
  $("viewport").addEventListener("pointerleave", () => point(null));
  $("viewport").addEventListener("click", attempt(pick));
  $("viewport").addEventListener("keydown", attempt(onKey));
  on("select", () => Object.assign(revisions, { described: -1 }));
  on("routes", showLegend);
  on("mode", () => {
    $("frame").removeAttribute("src");
    showRoutes([]);
  });
  poll(16, refresh);
}
