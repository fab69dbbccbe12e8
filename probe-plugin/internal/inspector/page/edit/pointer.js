// What the pointer does in the scene's view.
/** @import { Box, Gesture, Point, Vec3 } from "../types" */
import { attempt, probe } from "../app.js";
import { AXES, ORIGIN, vec3 } from "../maths.js";
import { $ } from "../ui/dom.js";
import { dropTarget, track } from "../ui/drag.js";
import { menu } from "../ui/menu.js";
import { camera } from "./camera.js";
import { addAsset, additions, isPlaceable, play, selectionItems } from "./commands.js";
import { ancestorsOf, choose, doc, isEditable, preview, toggleChosen } from "./document.js";
import { dragGizmo, gizmo, partAt } from "./gizmo.js";
import { markerAt } from "./guides.js";
import { deletePoint, dragHandle, gripAt } from "./handles.js";
import { shownEye } from "./picture.js";
import { cameraMoved, pointOf, redraw, view } from "./view.js";

const BACKDROPS = ["og.Tilemap", "og.Terrain"]; // a drag over one selects what is on it, unless it is selected itself

/** Where the pointer last was over the view. @type {Point | null} */
let pointer = null;
let spaceHeld = false;

/** The entity that a press at a pixel is about: for a member of a prefab, its instance. @param {Point} at */
async function entityAt(at) {
  const id = markerAt(shownEye(), at) ?? (await probe.call("scene.pick", { shot: camera.shot, ...at }))?.entity;
  return id && (doc.nodes.get(id)?.memberOf ?? id);
}

/** The point of the world at a pixel: in 3D, on what shows there, or else on the ground. @param {Point} at */
async function worldAt(at) {
  const { eye, shot, flat, target } = camera;
  const picked = flat ? null : await probe.call("scene.pick", { shot, ...at });
  if (picked) return { point: vec3(picked.world), resting: true };
  const point = eye.onPlane(at, ORIGIN, AXES[flat ? 2 : 1]) ?? eye.onPlane(at, target, eye.forward) ?? target;
  return { point, resting: false };
}

/** Where something that is put at a pixel stands. @param {Point} at @returns {Promise<Vec3>} */
async function placeAt(at) {
  const { point, resting } = await worldAt(at);
  const snapped = camera.snapped(point);
  return resting ? [snapped[0], point[1], snapped[2]] : snapped;
}

export async function playFromPointer(at = pointer) {
  if (!at) throw new Error("Point at where the hero should start.");
  await play((await worldAt(at)).point);
}

/** @param {Point} from @param {boolean} adding to the selection @returns {Gesture} */
function marquee(from, adding) {
  /** @returns {Box} */
  const boxTo = (/** @type {Point} */ to) => ({ ...from, width: to.x - from.x, height: to.y - from.y });
  return {
    move(to) {
      view.marquee = boxTo(to);
      redraw();
    },
    async end(to) {
      view.marquee = null;
      redraw();
      const shown = await probe.do("scene.within", {
        shot: camera.shot,
        box: [from.x, from.y, to.x, to.y].map(Math.round),
      });
      const between = (/** @type {number} */ x, /** @type {number} */ a, /** @type {number} */ b) =>
        (x - a) * (x - b) <= 0;
      const { eye } = camera;
      const standing = [...doc.nodes.values()].filter(({ position }) => {
        const at = position && eye.sees(position) && eye.project(position);
        return at && between(at.x, from.x, to.x) && between(at.y, from.y, to.y);
      });
      const ids = [...shown, ...standing.filter(({ id }) => !isBackdrop(id)).map(({ id }) => id)].filter(isEditable);
      await choose(adding ? [...doc.chosen.filter(Boolean), ...ids] : ids);
    },
  };
}

/** @param {string} id */
const isBackdrop = (id) => doc.nodes.get(id)?.components.some((name) => BACKDROPS.includes(name));

/**
 * Decides what a press of the main button is for. It may have to ask the game what is under it.
 * @param {PointerEvent} down
 * @returns {Promise<{gesture?: Gesture, click?: () => unknown}>}
 */
async function interpret(down) {
  const [from, eye] = [pointOf(down), shownEye()];
  const grip = gripAt(eye, from);
  if (grip) return { gesture: dragHandle(eye, grip) };
  const part = partAt(eye, from);
  if (part) return { gesture: dragGizmo(eye, from, part) };
  const id = await entityAt(from);
  const adding = down.shiftKey || down.metaKey;
  const click = () => (adding || down.ctrlKey ? id && toggleChosen(id) : choose(id ? [id] : []));
  const held = id && [id, ...ancestorsOf(id)].some((one) => doc.chosen.includes(one));
  if (!id || adding || !isEditable(id) || (!held && isBackdrop(id))) return { gesture: marquee(from, adding), click };
  if (!held && !down.ctrlKey) await choose([id]);
  return { gesture: dragGizmo(eye, from), click };
}

let pressed = Promise.resolve(); // each press waits for the one before to be done with

/** @param {PointerEvent} down */
function onPress(down) {
  const meaning = pressed.then(() => interpret(down));
  const settled = Promise.withResolvers();
  pressed = settled.promise.then(() => {});
  const finish = (/** @type {() => unknown} */ work) => attempt(work)().then(settled.resolve);
  track(down, {
    move: (event) => meaning.then(({ gesture }) => gesture?.move(pointOf(event), event)).catch(() => {}),
    end: (event, moved) =>
      finish(async () => {
        const { gesture, click } = await meaning;
        await (moved ? gesture?.end(pointOf(event), event) : click?.());
      }),
    cancel: () =>
      finish(async () => {
        await meaning;
        view.marquee = null;
        gizmo.shift = null;
        preview([]);
      }),
  });
}

/** The other buttons move the camera, and a click of the right one opens the menu. @param {PointerEvent} down */
function onSteer(down) {
  const orbits = !camera.flat && !down.shiftKey && !spaceHeld && (down.button === 2 || down.altKey);
  let last = down;
  track(down, {
    move(event) {
      camera[orbits ? "orbit" : "pan"](event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
      cameraMoved();
    },
    end: attempt((event, moved) => !moved && down.button === 2 && openMenu(event)),
  });
}

/** @param {PointerEvent} event */
async function openMenu(event) {
  const [at, anchor] = [pointOf(event), { x: event.clientX, y: event.clientY }];
  const grip = gripAt(shownEye(), at);
  if (grip?.handle.without)
    return menu(anchor, [{ label: "Delete point", icon: "trash", run: () => deletePoint(grip) }]);
  const id = await entityAt(at);
  if (id && !doc.chosen.includes(id) && !isBackdrop(id)) await choose([id]);
  menu(anchor, [
    { label: "Play from here", icon: "play", hint: "Shift+P", run: () => playFromPointer(at) },
    "-",
    ...additions({ at: await placeAt(at) }),
    "-",
    ...selectionItems(anchor),
  ]);
}

/** @param {PointerEvent} event */
function onHover(event) {
  pointer = pointOf(event);
  if (event.buttons) return;
  const grip = gripAt(shownEye(), pointer);
  const hovered = grip ? undefined : partAt(shownEye(), pointer);
  $("canvas").style.cursor = spaceHeld ? "grab" : grip || hovered ? "pointer" : "";
  $("canvas").title = grip ? `${grip.figure.type}: ${grip.handle.name}` : "";
  if (hovered?.kind !== view.hovered?.kind || hovered?.axis !== view.hovered?.axis) redraw();
  view.hovered = hovered;
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
  camera.zoom(Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.0015)), pointOf(event));
  cameraMoved();
}

export function startPointer() {
  const canvas = $("canvas");
  canvas.addEventListener("pointerdown", (down) => {
    if (down.button === 0 && !down.altKey && !spaceHeld) onPress(down);
    else onSteer(down);
  });
  canvas.addEventListener("pointermove", onHover);
  canvas.addEventListener("pointerleave", () => {
    pointer = null;
  });
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const name of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(name, (event) => {
      if (event.code === "Space") spaceHeld = name === "keydown";
    });
  }
  dropTarget(canvas, {
    accepts: (cargo) => isPlaceable(cargo.asset),
    drop: async ({ asset }, event) => asset && addAsset(asset, { at: await placeAt(pointOf(event)) }),
  });
}
