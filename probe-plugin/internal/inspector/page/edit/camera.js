// The editor's own camera, which looks at a point: straight on in 2D, and from any side in 3D.
/** @import { Point, Shot, Size, Vec3 } from "../types" */
import { app, probe } from "../app.js";
import { Eye } from "../eye.js";
import { AXES, DEGREE, add, along, clamp, columnOf, fromEuler, rotate, scale, subtract, vector } from "../maths.js";
import { rounded } from "../values.js";
import { doc, placementOf } from "./document.js";

const FOV = 50; // degrees
const STEEPEST = 89 * DEGREE;
const SPANS = { least: 0.01, most: 1e6 };
export const NEARBY = 16; // the span of a 3D view that is close to something
const SMALLEST_CELL = 24; // pixels of the grid

class Camera {
  flat = true;
  /** @type {Vec3} */
  target = [0, 0, 0];
  /** How much of the world shows from top to bottom, at the target. */
  span = 20;
  yaw = 30 * DEGREE;
  pitch = -25 * DEGREE;
  /** @type {Size} */
  size = { width: 1, height: 1 };
  /** To which positions snap; 0 follows the grid. */
  snapStep = 0;
  snapping = true;

  get rotation() {
    return fromEuler(this.flat ? [0, 0, 0] : [this.pitch, this.yaw, 0]);
  }

  get distance() {
    return this.span / 2 / Math.tan((FOV * DEGREE) / 2);
  }

  /** @returns {Shot} */
  get shot() {
    const { rotation, size, span, target } = this;
    if (this.flat) return { camera: { position: [target[0], target[1], 0], rotation, height: span }, ...size };
    const position = along(target, rotate(rotation, AXES[2]), this.distance);
    return { camera: { position, rotation, fov: FOV, far: Math.max(1000, 100 * span) }, ...size };
  }

  get eye() {
    return eyeOf(this.shot);
  }

  /** The side of the grid's cells: a power of two. */
  get gridStep() {
    return 2 ** Math.ceil(Math.log2((SMALLEST_CELL * this.span) / this.size.height));
  }

  /** To which positions snap now. */
  get positionStep() {
    return this.snapStep || this.gridStep / 2;
  }

  /** The decimals that a pixel is worth. */
  get decimals() {
    return clamp(Math.ceil(-Math.log10(this.span / this.size.height)), 0, 5);
  }

  /** Snaps a coordinate if snapping is on, or if it is off and Ctrl is down. @param {number} x */
  snap(x, ctrlKey = false) {
    if (this.snapping === ctrlKey) return rounded(x, this.decimals);
    return rounded(Math.round(x / this.positionStep) * this.positionStep, 6);
  }

  /** @param {Vec3} point */
  snapped(point) {
    return vector((i) => (this.flat && i === 2 ? 0 : this.snap(point[i])));
  }

  /** Drags the world by some pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { right, up } = this.eye;
    const pixel = this.span / this.size.height;
    this.target = along(along(this.target, right, -dx * pixel), up, dy * pixel);
  }

  /** @param {number} dx @param {number} dy */
  orbit(dx, dy) {
    this.yaw -= dx * 0.4 * DEGREE;
    this.pitch = clamp(this.pitch - dy * 0.4 * DEGREE, -STEEPEST, STEEPEST);
  }

  /** Shows more of the world, keeping what is at a pixel there. @param {number} factor @param {Point} [at] */
  zoom(factor, at) {
    const { eye } = this;
    const fixed = (at && eye.onPlane(at, this.target, eye.forward)) ?? this.target;
    const span = clamp(this.span * factor, SPANS.least, SPANS.most);
    this.target = add(fixed, scale(subtract(this.target, fixed), span / this.span));
    this.span = span;
  }

  /** @param {string} scene */
  remember(scene) {
    const { flat, target, span, yaw, pitch } = this;
    sessionStorage.setItem(`camera ${app.run.game} ${scene}`, JSON.stringify({ flat, target, span, yaw, pitch }));
  }

  /** Looks at a scene as before, or else as its own camera does. It returns false if it has neither to go by. */
  async recall(/** @type {string} */ scene) {
    const kept = sessionStorage.getItem(`camera ${app.run.game} ${scene}`);
    if (kept) {
      Object.assign(this, JSON.parse(kept));
      return true;
    }
    const lens = await sceneCamera();
    const components = [...doc.nodes.values()].flatMap((node) => node.components);
    if (components.length) this.flat = !components.some((name) => /^og\.(Model|Mesh|Terrain)$/.test(name));
    if (!this.flat && lens?.follows) {
      this.target = lens.position;
      this.span = NEARBY;
      return true;
    }
    if (!lens || lens.fov || !this.flat) return false;
    this.target = lens.position;
    this.span = 1.25 * (lens.height || app.run.height) * Math.max(1, this.#narrowness);
    return true;
  }

  /** How much narrower the view is than the game's. */
  get #narrowness() {
    return (app.run.width / app.run.height) * (this.size.height / this.size.width);
  }
}

export const camera = new Camera();

/** @param {Shot} shot */
export function eyeOf({ camera: lens, width, height }) {
  const [forward, up] = [rotate(lens.rotation, [0, 0, -1]), rotate(lens.rotation, AXES[1])];
  return new Eye({ ...lens, forward, up }, { width, height });
}

/** The scene's own camera, if it has one, and where it is or what it follows. */
export async function sceneCamera() {
  const isMain = (/** @type {string[]} */ names) => names.includes("og.Camera") && !names.includes("og.CameraView");
  const node = [...doc.nodes.values()].find(({ components, made }) => !made && isMain(components));
  const [detail] = (node && (await probe.call("scene.get", { ids: [node.id] }))) ?? [];
  if (!detail) return null;
  const { fov, height } = detail.components["og.Camera"];
  const rig = detail.components["og.CameraFollow"] ?? detail.components["og.OrbitCamera"];
  const followed = doc.nodes.get(String(rig?.target))?.position;
  const position = followed ?? columnOf(placementOf(detail), 3);
  return { fov: Number(fov), height: Number(height), position, follows: Boolean(followed) };
}
