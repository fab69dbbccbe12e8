// The gaps between the panes, which can be dragged. The sizes are kept for the next visit.
import { track } from "./drag.js";

const SMALLEST = 120; // pixels

/** @type {Record<string, (event: PointerEvent) => number>} */
const sizeAt = {
  left: (event) => Math.min(event.clientX - 6, innerWidth / 3),
  right: (event) => Math.min(innerWidth - event.clientX - 6, innerWidth / 2),
  dock: (event) => Math.min(innerHeight - event.clientY - 6, innerHeight * 0.6),
};

export function startSplitters() {
  for (const [side, size] of Object.entries(sizeAt)) {
    const apply = () => document.body.style.setProperty(`--${side}`, localStorage.getItem(`pane.${side}`));
    const move = (/** @type {PointerEvent} */ event) => {
      localStorage.setItem(`pane.${side}`, `${Math.max(size(event), SMALLEST)}px`);
      apply();
    };
    document.getElementById(`split-${side}`)?.addEventListener("pointerdown", (down) => {
      down.preventDefault();
      track(down, { move, end() {} });
    });
    apply();
  }
}
