// The routes that an entity takes in other futures, drawn over the game.
/** @import { Route } from "../types" */
/** @import { Eye } from "../eye.js" */
import { app, emit } from "../app.js";

/** @typedef {{label: string, colour: string, route: Route, dashed?: boolean}} Trail */

/** What is drawn, and the entity, tick and field that it is about. */
export const routes = { trails: /** @type {Trail[]} */ ([]), about: "" };

/** @param {Trail[]} trails */
export function showRoutes(trails, about = "") {
  Object.assign(routes, { trails: trails.filter(({ route }) => route.length > 0), about });
  emit("routes");
}

/** Several changes at one tick are all compared with the future that there was before the first. */
export function compareRoutes(/** @type {string} */ id, /** @type {Route} */ before, /** @type {Route} */ after) {
  const about = `${id} ${app.run.tick}`;
  const original = routes.about === about ? routes.trails[0].route : before;
  if (!original.length) return;
  const trails = [
    { label: "before", colour: "#dee2e6", route: original, dashed: true },
    { label: "after", colour: "#ffd43b", route: after },
  ];
  showRoutes(trails, about);
}

/** @param {CanvasRenderingContext2D} pen @param {Eye} eye */
export function drawRoutes(pen, eye) {
  pen.lineJoin = "round";
  for (const { route, colour, dashed } of routes.trails) {
    pen.beginPath();
    const points = route.map(({ position }) => position);
    eye.trace(pen, points);
    pen.setLineDash(dashed ? [6, 4] : []);
    Object.assign(pen, { strokeStyle: "#000a", lineWidth: 4.5 });
    pen.stroke();
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 2 });
    pen.stroke();

    const now = route.findLast(({ tick }) => tick <= app.run.tick)?.position;
    if (!now || !eye.sees(now)) continue;
    const { x, y } = eye.project(now);
    pen.beginPath();
    pen.arc(x, y, 4, 0, 2 * Math.PI);
    pen.fill();
  }
}
