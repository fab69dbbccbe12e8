// What the parts of the page share: the connection, where the run stands, and the news that passes between them.
/** @import { Members, Overview, Params, Result, SceneStatus } from "./types" */
import { Disconnected, Probe } from "./probe.js";
import { toast } from "./ui/toast.js";

export const probe = new Probe();

/** The page starts once the first four have been read. */
export const app = {
  hello: /** @type {Result<"hello">} */ ({}),
  schema: /** @type {Result<"schema">} */ ({}),
  run: /** @type {Overview} */ ({}),
  scene: /** @type {SceneStatus} */ ({}),
  /** @type {"open" | "lost" | "ended"} */
  connection: "open",
  /** What is selected in play. @type {{id: string, resource?: boolean} | null} */
  selection: null,
  /** Grows whenever the running world may look different. */
  revision: 0,
};

/**
 * @typedef {"run" | "scene" | "mode" | "change" | "select" | "tab" | "theme" | "document" | "preview" | "tool"
 *   | "routes"} News
 */
const bus = new EventTarget();

/** @param {News} name @param {() => unknown} listener */
export const on = (name, listener) => bus.addEventListener(name, () => listener());

/** @param {News} name */
export const emit = (name) => bus.dispatchEvent(new Event(name));

/** @param {string} member */
export const serves = (member) => app.hello.members.includes(member);

/** @param {typeof app.selection} selection */
export function select(selection) {
  app.selection = selection;
  emit("select");
}

/**
 * Calls a member that changes something, and has the page catch up.
 * @template {keyof Members} M
 * @param {M} member
 * @param {Params<M>} [params]
 */
export async function change(member, params) {
  try {
    return await probe.do(member, params);
  } finally {
    app.revision++;
    emit("change");
  }
}

/**
 * Wraps what a person set going, so that a failure is shown to them.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} work
 * @returns {(...args: A) => Promise<void>}
 */
export function attempt(work) {
  return async (...args) => {
    try {
      await work(...args);
    } catch (error) {
      toast(error instanceof Error ? error.message : String(error), "bad");
    }
  };
}

/**
 * Wraps work so that it never overlaps itself: of the calls made meanwhile, only the last runs. Each call's promise
 * settles once no work is left.
 * @template {unknown[]} A
 * @param {(...args: A) => Promise<unknown>} work
 * @returns {(...args: A) => Promise<void>}
 */
export function latest(work) {
  /** @type {A | null} */
  let next = null;
  /** @type {Promise<void> | null} */
  let running = null;
  const drain = async () => {
    try {
      while (next) {
        const chosen = next;
        next = null;
        await work(...chosen);
      }
    } finally {
      running = null;
    }
  };
  return (...args) => {
    next = args;
    running ??= drain();
    return running;
  };
}

/** Like latest, for work that nobody asked for, whose failures are only logged. @param {() => Promise<unknown>} work */
export const background = (work) =>
  latest(() => work().catch((error) => error instanceof Disconnected || console.error(error)));

/**
 * Runs work again and again while the page is in sight, and at once on some news. It rests at least as long as the
 * work took, so that a slow answer never takes over the game.
 * @param {number} milliseconds
 * @param {() => Promise<unknown>} work
 * @param {News[]} wakers
 */
export function poll(milliseconds, work, ...wakers) {
  const run = background(work);
  for (const name of wakers) on(name, run);
  const repeat = async () => {
    const began = performance.now();
    if (!document.hidden && app.connection !== "ended") await run();
    setTimeout(repeat, Math.max(milliseconds, performance.now() - began));
  };
  repeat();
  return run;
}
