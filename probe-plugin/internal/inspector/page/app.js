// What the parts of the page share: the connection, the last status, the selection.
import { toast } from "./dom.js";
import { Disconnected, Probe } from "./probe.js";

export const probe = new Probe();

export const app = {
  hello: null,
  schema: null,
  status: null,
  /** {id} of an entity, or {id, resource: true}. */
  selection: null,
  /** Grows whenever the world may look different. */
  revision: 0,
};

const bus = new EventTarget();
export const on = (name, listener) => bus.addEventListener(name, (event) => listener(event.detail));
export const emit = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));

export const serves = (member) => app.hello.members.includes(member);

export function select(selection) {
  app.selection = selection;
  emit("select");
}

/** Calls a member that changes the world, and has the page catch up. */
export async function change(member, params) {
  try {
    return await probe.do(member, params);
  } finally {
    app.revision++;
    emit("change");
  }
}

/** Wraps what a person set going, so that a failure is shown to them. */
export const attempt = (work) => async (...args) => {
  try {
    await work(...args);
  } catch (error) {
    toast(error.message, "bad");
  }
};

/** Wraps work so that it never overlaps itself: of the calls made meanwhile, only the last runs. */
export function latest(work) {
  let running = false;
  let next = null;
  return async (...args) => {
    next = args;
    if (running) return;
    running = true;
    try {
      while (next) {
        const chosen = next;
        next = null;
        await work(...chosen);
      }
    } finally {
      running = false;
    }
  };
}

/**
 * Runs work again and again while the page is in sight, and at once on the named events. It rests at
 * least as long as the work took, so that a slow answer never takes over the game.
 */
export function poll(milliseconds, work, ...wakers) {
  const run = latest(() => work().catch((error) => error instanceof Disconnected || console.error(error)));
  for (const name of wakers) on(name, run);
  (async () => {
    for (;;) {
      const began = performance.now();
      if (!document.hidden) await run();
      await new Promise((rested) => setTimeout(rested, Math.max(milliseconds, performance.now() - began)));
    }
  })();
  return run;
}
