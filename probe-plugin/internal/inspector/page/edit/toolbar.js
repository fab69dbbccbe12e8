// The buttons over the scene's view.
/** @import { Tool } from "./gizmo.js" */
import { attempt, emit, on } from "../app.js";
import { $ } from "../ui/dom.js";
import { camera } from "./camera.js";
import { gizmo } from "./gizmo.js";
import { cameraMoved, frame, view } from "./view.js";

/** @type {Tool[]} */
const TOOLS = ["move", "turn", "scale"];

/** @param {Tool} tool */
export function useTool(tool) {
  gizmo.tool = tool;
  emit("tool");
}

/** @param {boolean} flat */
function project(flat) {
  camera.flat = flat;
  cameraMoved();
}

/** Each switch says whether it is on, and flips itself. @type {Record<string, [() => boolean, () => unknown]>} */
const switches = {
  ...Object.fromEntries(TOOLS.map((tool) => [`tool-${tool}`, [() => gizmo.tool === tool, () => useTool(tool)]])),
  flat: [() => camera.flat, () => project(true)],
  solid: [() => !camera.flat, () => project(false)],
  snap: [() => camera.snapping, () => Object.assign(camera, { snapping: !camera.snapping })],
  grid: [() => view.grid, () => Object.assign(view, { grid: !view.grid })],
};

export function startToolbar() {
  for (const [id, [isOn, flip]] of Object.entries(switches)) {
    $(id).addEventListener("click", () => {
      flip();
      emit("tool");
    });
    on("tool", () => $(id).setAttribute("aria-pressed", String(isOn())));
  }
  const step = $("snap-step", HTMLInputElement);
  step.addEventListener("change", () => {
    camera.snapStep = Math.max(Number(step.value) || 0, 0);
    step.value = String(camera.snapStep || "");
  });
  $("frame-selection").addEventListener("click", attempt(frame));
  emit("tool");
}
