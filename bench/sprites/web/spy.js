// Runs before either engine, and posts what it sees. The GPU here is software, so nothing is really drawn: that
// leaves the page's own thread as the only cost.

const query = new URLSearchParams(location.search);
const warmUp = 200;
const counted = Number(query.get("frames") ?? 0);
const frameLength = 1000 / 60;
let drawn = 0;
let drewToScreen = false;

/** The server reads the thread's CPU time before it answers. */
function report() {
  const [objects, bytes] = globalThis.allocated?.() ?? [0, 0];
  const body = JSON.stringify({ time: performance.now(), frames: drawn, objects, bytes });
  return fetch(query.get("report"), { method: "POST", mode: "no-cors", body });
}

/**
 * Takes over the page's clock and timers, and returns a function that plays one frame. So every frame has one tick,
 * however slow the engine or busy the machine.
 */
function takeClock() {
  const realFrame = requestAnimationFrame;
  const realClear = clearTimeout;
  const timers = new Map();
  const frameCalls = new Map();
  let now = performance.now();
  let lastID = 1e9;
  performance.now = () => now;
  Object.assign(globalThis, {
    setTimeout: (call, delay = 0) => timers.set(++lastID, { call, due: now + delay }) && lastID,
    clearTimeout: (id) => timers.delete(id) || realClear(id),
    requestAnimationFrame: (call) => frameCalls.set(++lastID, call) && lastID,
    cancelAnimationFrame: (id) => frameCalls.delete(id),
  });
  const firstDue = (end) => [...timers].filter(([, { due }]) => due <= end).sort(([, a], [, b]) => a.due - b.due)[0];

  return async () => {
    await new Promise(realFrame);
    const end = now + frameLength;
    for (let next = firstDue(end); next; next = firstDue(end)) {
      const [id, { call, due }] = next;
      timers.delete(id);
      now = due;
      await call();
    }
    now = end;
    for (const [id, call] of [...frameCalls]) {
      frameCalls.delete(id);
      await call(now);
    }
  };
}

async function countFrames() {
  const playFrame = takeClock();
  for (const last of [warmUp, warmUp + counted]) {
    while (drawn < last) {
      await playFrame();
    }
    await report();
  }
}

function endFrame() {
  drewToScreen = false;
  drawn++;
  if (drawn === 1) {
    counted > 0 ? countFrames() : report();
  }
}

const context = WebGL2RenderingContext.prototype;
const bindFramebuffer = context.bindFramebuffer;
let onScreen = true;
context.bindFramebuffer = function (target, framebuffer) {
  if (target !== this.READ_FRAMEBUFFER) {
    onScreen = !framebuffer;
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
