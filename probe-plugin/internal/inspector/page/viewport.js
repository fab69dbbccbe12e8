// The live frame, with the boxes of what it shows.
import { app, attempt, on, poll, select } from "./app.js";
import { $, h, png } from "./dom.js";
import { Probe } from "./probe.js";

const MAX_BOXES = 300;
const CROWD = 3000; // a frame that shows more entities is described only under the pointer

const probe = new Probe(); // its own, so that a slow picture holds up no other panel
let surface = { width: 1280, height: 720 };
let visible = []; // nearest first
let pointer = null; // in surface pixels
let drawn = true; // there is a renderer
let pictured, described; // revisions
let crowded = false;

async function refresh() {
  const { revision } = app;
  if (pictured !== revision) {
    const frame = await probe.call("capture");
    [pictured, drawn] = [revision, frame !== null];
    if (drawn) [$("frame").src, surface] = [png(frame.png), frame];
  }
  if (described !== revision) {
    if (pointer || !drawn || (app.selection && !crowded)) await describe();
    else visible = [];
  }
  $("viewport").style.setProperty("--shape", surface.width / surface.height);
  outline();
}

async function describe() {
  described = app.revision;
  ({ entities: visible, surface } = await probe.call("describe"));
  crowded = visible.length > CROWD;
}

const area = ({ box }) => box.width * box.height;
const underPointer = ({ box }) => pointer.x >= box.x && pointer.y >= box.y && pointer.x < box.x + box.width && pointer.y < box.y + box.height;

function outline() {
  const hovered = pointer && visible.filter(underPointer).sort((a, b) => area(a) - area(b))[0];
  const selected = visible.find((entity) => entity.id === app.selection?.id);
  const others = pointer || !drawn ? visible.slice(0, MAX_BOXES) : [];
  const boxes = others.map((entity) => boxOf(entity));
  if (hovered && hovered !== selected) boxes.push(boxOf(hovered, "hovered"));
  if (selected) boxes.push(boxOf(selected, "selected"));
  $("boxes").replaceChildren(...boxes);
}

function boxOf({ id, box }, kind) {
  const percent = (pixels, whole) => `${(100 * pixels) / whole}%`;
  const { width, height } = surface;
  const style = { left: percent(box.x, width), top: percent(box.y, height), width: percent(box.width, width), height: percent(box.height, height) };
  return h("div", { style, class: kind && `${kind} ${box.y < height / 16 ? "high" : ""}` }, kind && h("span", {}, id));
}

function onSurface(event) {
  const { left, top, width, height } = $("viewport").getBoundingClientRect();
  return { x: ((event.clientX - left) / width) * surface.width, y: ((event.clientY - top) / height) * surface.height };
}

async function pick(event) {
  const picked = await probe.call("pick", onSurface(event));
  select(picked && { id: picked.entity });
}

async function onKey(event) {
  if (event.key === "Escape") select(null);
  const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  await describe();
  const next = visible.at((visible.findIndex((entity) => entity.id === app.selection?.id) + by) % visible.length);
  if (next) select({ id: next.id });
}

export function startViewport() {
  const point = (at) => {
    pointer = at;
    outline();
  };
  $("viewport").addEventListener("pointermove", (event) => point(onSurface(event)));
  $("viewport").addEventListener("pointerleave", () => point(null));
  $("viewport").addEventListener("click", attempt(pick));
  $("viewport").addEventListener("keydown", attempt(onKey));
  on("select", outline);
  poll(40, refresh);
}
