// Runs before either engine, and posts what it measures. The GPU here is software, so nothing is really drawn:
// that leaves the page's own thread as the only cost.

const warmUp = 30;
const counted = Number(new URLSearchParams(location.search).get("frames") ?? 0);
let frames = 0;
let drewToScreen = false;
let busy = 0;
let start;

function report(result) {
  fetch(new URLSearchParams(location.search).get("report"), {
    method: "POST",
    mode: "no-cors",
    body: JSON.stringify(result),
  });
}

function endFrame() {
  const now = { ms: performance.now(), busy, heap: globalThis.allocated?.() ?? [0, 0] };
  drewToScreen = false;
  frames++;
  if (counted === 0 && frames === 1) {
    report({ firstFrame: now.ms });
  } else if (frames === warmUp) {
    start = now;
  } else if (counted > 0 && frames === warmUp + counted) {
    const each = (from, to) => (to - from) / counted;
    report({
      interval: each(start.ms, now.ms),
      busy: each(start.busy, now.busy),
      objects: each(start.heap[0], now.heap[0]),
      bytes: each(start.heap[1], now.heap[1]),
    });
  }
}

const context = WebGL2RenderingContext.prototype;
const bindFramebuffer = context.bindFramebuffer;
let onScreen = true;
context.bindFramebuffer = function (target, framebuffer) {
  if (target !== this.READ_FRAMEBUFFER) {
    onScreen = framebuffer === null;
  }
  bindFramebuffer.call(this, target, framebuffer);
};
for (const name of ["drawElements", "drawArraysInstanced", "drawElementsInstanced", "blitFramebuffer"]) {
  context[name] = () => {
    if (onScreen && !drewToScreen) {
      drewToScreen = true;
      queueMicrotask(endFrame);
    }
  };
}

// All of either engine's work is done inside a call of Go's.
addEventListener("DOMContentLoaded", () => {
  const resume = Go.prototype._resume;
  let depth = 0;
  Go.prototype._resume = function () {
    const began = performance.now();
    depth++;
    resume.call(this);
    depth--;
    busy += depth === 0 ? performance.now() - began : 0;
  };
});
