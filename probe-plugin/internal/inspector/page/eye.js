// What relates the world to the pixels of a picture of it.
/** @import { Point, Size, Vec3 } from "./types" */
import { DEGREE, along, cross, dot, length, subtract, unit } from "./maths.js";

const NEAREST = 1e-3; // the depth at which a line is cut off

export class Eye {
  /**
   * @param {{position: Vec3, forward: Vec3, up: Vec3, fov?: number | null, height?: number | null}} camera
   * @param {Size} size of the picture
   */
  constructor({ position, forward, up, fov, height }, size) {
    this.position = position;
    this.forward = unit(forward);
    this.right = unit(cross(forward, up));
    this.up = cross(this.right, this.forward);
    this.size = size;
    this.perspective = Boolean(fov);
    /** How much of the world a pixel shows; in perspective, at a depth of 1. */
    this.pixel = (fov ? 2 * Math.tan((fov * DEGREE) / 2) : (height ?? size.height)) / size.height;
  }

  /** @param {Vec3} point */
  depthOf(point) {
    return this.perspective ? dot(subtract(point, this.position), this.forward) : 1;
  }

  /** How much of the world a pixel shows at a point. @param {Vec3} point */
  pixelAt(point) {
    return this.pixel * Math.max(this.depthOf(point), NEAREST);
  }

  /** @param {Vec3} point */
  sees(point) {
    return this.depthOf(point) > NEAREST;
  }

  /** @param {Vec3} point @returns {Point} */
  project(point) {
    const offset = subtract(point, this.position);
    const pixel = this.pixelAt(point);
    return {
      x: this.size.width / 2 + dot(offset, this.right) / pixel,
      y: this.size.height / 2 - dot(offset, this.up) / pixel,
    };
  }

  /** The line through a pixel. @param {Point} point */
  ray({ x, y }) {
    const across = (x - this.size.width / 2) * this.pixel;
    const above = (this.size.height / 2 - y) * this.pixel;
    const shifted = (/** @type {Vec3} */ from) => along(along(from, this.right, across), this.up, above);
    if (this.perspective) return { origin: this.position, direction: unit(shifted(this.forward)) };
    return { origin: shifted(this.position), direction: this.forward };
  }

  /** The point of a plane that shows at a pixel, if any does. @param {Point} at @param {Vec3} on @param {Vec3} normal */
  onPlane(at, on, normal) {
    const { origin, direction } = this.ray(at);
    const distance = dot(subtract(on, origin), normal) / dot(direction, normal);
    const visible = Number.isFinite(distance) && (distance > 0 || !this.perspective);
    return visible ? along(origin, direction, distance) : null;
  }

  /** How far along a line is the point nearest to a pixel. @param {Point} at @param {Vec3} from @param {Vec3} axis */
  onAxis(at, from, axis) {
    const { origin, direction } = this.ray(at);
    const across = cross(direction, cross(axis, direction));
    return length(across) < 1e-6 ? 0 : dot(subtract(origin, from), across) / dot(axis, across);
  }

  /** Adds a line through some points to a pen's path. @param {CanvasRenderingContext2D} pen @param {Vec3[]} points */
  trace(pen, points) {
    let joined = false;
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      if (!this.sees(from) && !this.sees(to)) continue;
      const [start, end] = [this.project(this.#clip(from, to)), this.project(this.#clip(to, from))];
      if (!joined) pen.moveTo(start.x, start.y);
      pen.lineTo(end.x, end.y);
      joined = this.sees(to);
    }
  }

  /** A point or, if it is behind the eye, where the line to another comes into view. @param {Vec3} a @param {Vec3} b */
  #clip(a, b) {
    if (this.sees(a)) return a;
    const nearby = Math.min(this.depthOf(b), 0.05);
    return along(a, subtract(b, a), (nearby - this.depthOf(a)) / (this.depthOf(b) - this.depthOf(a)));
  }
}
