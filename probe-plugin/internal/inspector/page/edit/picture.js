// The game's picture of the scene from the editor's camera, and the pixels of the selection in it. The page never
// waits for one: it draws the latest that it has, moved to where the camera is now.
/** @import { Box, Point, Shot } from "../types" */
import { app, background } from "../app.js";
import { Probe } from "../probe.js";
import { h, penOf } from "../ui/dom.js";
import { camera, eyeOf } from "./camera.js";
import { doc } from "./document.js";

const OUTLINE = { colour: "#ffa94d", width: 2 };

const probe = new Probe(); // its own, so that a slow picture holds up nothing else

/** @typedef {{image: CanvasImageSource, shot: Shot}} Layer */
/** @typedef {Layer & {cutOut: CanvasImageSource, of: string[]}} Outline of the ids that were selected */

export const picture = {
  /** @type {Layer | null} */
  frame: null,
  /** @type {Outline | null} */
  outline: null,
  /** Called with each new one. It is exact if nothing was being previewed. @type {(exact: boolean) => void} */
  onChange() {},

  /** The box round the pixels of some entities, if any show. @param {string[]} ids */
  async measure(ids) {
    const view = await probe.call("scene.view", { shot: camera.shot, outline: ids });
    return view?.outline.length ? boxOf(view.outline) : null;
  },
};

let asked = "";

/** Asks for a new picture, if the last one is out of date. */
export const retake = background(async () => {
  if (!app.scene.editing || doc.path !== app.scene.scene || !doc.path || camera.size.width < 2) return;
  const { shot } = camera;
  const { preview } = doc;
  const outline = preview.length ? [] : doc.chosen.filter(Boolean);
  const request = JSON.stringify([app.scene.revision, shot, preview, outline]);
  if (request === asked) return;
  const view = await probe.call("scene.view", { shot, preview, outline });
  if (!view) return;
  asked = request;
  const image = view.png ? await decode(view.png) : await silhouettes(shot);
  picture.frame = { image, shot };
  if (!preview.length) picture.outline = view.outline.length ? outlineOf(view.outline, picture.frame, outline) : null;
  picture.onChange(!preview.length);
});

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return createImageBitmap(new Blob([bytes], { type: "image/png" }));
}

/** What stands for the picture in a run with no renderer. @param {Shot} shot */
async function silhouettes(shot) {
  const view = await probe.call("scene.view", { shot, preview: doc.preview, outline: [...doc.nodes.keys()] });
  return maskOf(view?.outline ?? [], shot, "#5c677d");
}

/** @param {number[]} runs of y, x and length @param {Shot} shot @param {string} colour */
function maskOf(runs, { width, height }, colour) {
  const mask = h("canvas", { width, height });
  const pen = penOf(mask);
  pen.fillStyle = colour;
  for (let i = 0; i < runs.length; i += 3) pen.fillRect(runs[i + 1], runs[i], runs[i + 2], 1);
  return mask;
}

/** @param {number[]} runs @param {Layer} frame @param {string[]} of @returns {Outline} */
function outlineOf(runs, { image, shot }, of) {
  const mask = maskOf(runs, shot, OUTLINE.colour);
  const edge = h("canvas", { width: shot.width, height: shot.height });
  const pen = penOf(edge);
  for (const x of [-1, 0, 1]) for (const y of [-1, 0, 1]) pen.drawImage(mask, x * OUTLINE.width, y * OUTLINE.width);
  pen.globalCompositeOperation = "destination-out";
  pen.drawImage(mask, 0, 0);
  penOf(mask).globalCompositeOperation = "source-in";
  penOf(mask).drawImage(image, 0, 0);
  return { image: edge, cutOut: mask, shot, of };
}

/** The box round some runs of pixels. @param {number[]} runs @returns {Box} */
function boxOf(runs) {
  let [left, right] = [Infinity, 0];
  for (let i = 0; i < runs.length; i += 3) {
    left = Math.min(left, runs[i + 1]);
    right = Math.max(right, runs[i + 1] + runs[i + 2]);
  }
  return { x: left, y: runs[0], width: right - left, height: runs[runs.length - 3] + 1 - runs[0] };
}

/**
 * Draws a layer where its part of the world is now. Only a flat view can be moved so.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layer} layer
 * @param {Point} [by] further pixels
 */
export function drawLayer(pen, { image, shot }, by = { x: 0, y: 0 }) {
  const [then, now] = [eyeOf(shot), camera.eye];
  const movable = !then.perspective && !now.perspective;
  const corner = movable ? now.project(then.ray({ x: 0, y: 0 }).origin) : { x: 0, y: 0 };
  const zoom = movable ? then.pixel / now.pixel : 1;
  pen.drawImage(image, corner.x + by.x, corner.y + by.y, shot.width * zoom, shot.height * zoom);
}

/** The eye that what is drawn over the picture must use to agree with it. */
export const shownEye = () => (camera.flat || !picture.frame?.shot.camera.fov ? camera.eye : eyeOf(picture.frame.shot));
