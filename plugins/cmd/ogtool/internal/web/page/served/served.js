// What a page has only while `ogkernel --web` serves it: files, plugins that are processes, and news of changes.

import * as shell from "../shell.js";
import { lendFiles } from "./files.js";
import { Caller, Mailbox, openSocket, toBase64 } from "./socket.js";

/** How often, in milliseconds, the server hears that the page has not hung. */
const heartbeat = 1000;

/** Returns what Go knows as the page's server. */
export async function connect() {
  const socket = await openSocket("page");
  const changes = new Mailbox();
  const interrupts = new Mailbox();
  const server = new Caller(socket, (method, params) => (method === "change" ? changes : interrupts).put(params));
  const beating = setInterval(() => server.call("alive"), heartbeat);
  socket.onclose = () => {
    clearInterval(beating);
    if (shell.element("message").hidden) {
      shell.showMessage("This run is over", "Its server has ended, or has been opened in another tab.", {});
    }
  };
  addEventListener("error", ({ error, message }) => server.call("fail", { text: error?.stack ?? message }));
  lendFiles(server);
  Object.assign(globalThis, { __runtime_probe__: probe() });

  return {
    interrupted: interrupts.take(),
    nextChange: () => changes.take(),
    build: () => server.call("build"),
    openPluginSocket,
    /** Loads the page again, to go on from a world. It never returns. @param {Uint8Array} world */
    restart: async (world) => {
      await server.call("handover", { data: toBase64(world) });
      socket.onclose = null;
      location.reload();
      await new Promise(() => {});
    },
    /** @param {number} status */
    exit: (status) => server.call("exit", { status }),
  };
}

async function openPluginSocket() {
  const socket = await openSocket("plugin");
  const messages = new Mailbox();
  socket.onmessage = ({ data }) => messages.put(new Uint8Array(data));
  socket.onclose = () => messages.put(null);
  return {
    send: (/** @type {Uint8Array<ArrayBuffer>} */ message) => socket.send(message),
    receive: () => messages.take(),
    close: () => socket.close(),
  };
}

/** The members that may also be given their params in order, as in `advance(60)`. @type {Record<string, string[]>} */
const paramsInOrder = {
  advance: ["steps"],
  capture: ["width", "height"],
  entity: ["id"],
  input: ["event"],
  pick: ["x", "y"],
  seek: ["tick"],
};

/** The probe's members, for the console and for drivers of a browser: `await __runtime_probe__.state()`. */
function probe() {
  /** @type {Promise<Caller> | undefined} */
  let connecting;
  /** @type {(member: string) => (...args: unknown[]) => Promise<unknown>} */
  const caller =
    (member) =>
    async (...args) => {
      const names = paramsInOrder[member] ?? [];
      const [first] = args;
      const byName = first instanceof Object && !("kind" in first);
      connecting ??= openSocket("probe").then((socket) => new Caller(socket));
      return (await connecting).call(member, byName ? first : Object.fromEntries(names.map((n, i) => [n, args[i]])));
    };
  const known = { version: 5 };
  return new Proxy(known, {
    get(_, name) {
      const isMember = typeof name === "string" && name !== "then" && !(name in known);
      return isMember ? caller(name) : Reflect.get(known, name);
    },
  });
}
