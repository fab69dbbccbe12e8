// A client of the probe, on the page's own socket.
/** @import { Fault, Members, Params, Result } from "./types" */

export class Disconnected extends Error {
  message = "The game is not answering.";
}

/** Words a fault: where, what, and the fix. @param {Fault} fault */
export function inWords({ file, line, message, fix }) {
  const place = file && (line ? `${file}:${line}` : file);
  return [place, message, fix && `To mend it: ${fix}`].filter(Boolean).join("\n");
}

/** A call that was refused, and so changed nothing. */
export class Refusal extends Error {
  /** @param {Fault} why */
  constructor(why) {
    super(inWords(why));
    this.code = why.code;
  }
}

export class Probe {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Calls a member. A refusal is null.
   * @template {keyof Members} M
   * @param {M} member
   * @param {Params<M>} [params]
   * @returns {Promise<Result<M> | null>}
   */
  call(member, params) {
    return this.#inTurn(() => this.#exchange(member, params));
  }

  /**
   * Calls a member, and throws the reason if it is refused.
   * @template {keyof Members} M
   * @param {M} member
   * @param {Params<M>} [params]
   * @returns {Promise<Result<M>>}
   */
  do(member, params) {
    return this.#inTurn(async () => {
      const result = await this.#exchange(member, params);
      const why = (result === false || result === null) && (await this.#exchange("why"));
      if (why) throw new Refusal(why);
      return result;
    });
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @template {keyof Members} M
   * @param {M} method
   * @param {Params<M>} [params]
   * @returns {Promise<Result<M>>}
   */
  async #exchange(method, params) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      this.#socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
      await next(this.#socket, "onopen");
    }
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    const reply = JSON.parse((await next(this.#socket, "onmessage")).data);
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  }
}

/**
 * @param {WebSocket} socket
 * @param {"onopen" | "onmessage"} handler
 * @returns {Promise<MessageEvent<string>>}
 */
function next(socket, handler) {
  return new Promise((resolve, reject) => {
    Object.assign(socket, { [handler]: resolve, onclose: () => reject(new Disconnected()) });
  });
}
