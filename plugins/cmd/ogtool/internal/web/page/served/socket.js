// WebSockets to the `ogkernel --web` that serves the page.

/**
 * @param {string} name
 * @returns {Promise<WebSocket>}
 */
export function openSocket(name) {
  const url = new URL(`socket/${name}`, location.href);
  url.protocol = "ws:";
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => resolve(socket);
    socket.onerror = () => reject(new Error(`the server has no socket ${name}`));
  });
}

/**
 * Things that arrive, for one reader who waits for them.
 * @template T
 */
export class Mailbox {
  /** @type {T[]} */
  #items = [];
  /** @type {((item: T) => void) | undefined} */
  #reader;

  /** @param {T} item */
  put(item) {
    const reader = this.#reader;
    this.#reader = undefined;
    reader ? reader(item) : this.#items.push(item);
  }

  /** Returns the next item, or a promise of it. */
  take() {
    if (this.#items.length > 0) {
      return this.#items.shift();
    }
    return new Promise((resolve) => {
      this.#reader = resolve;
    });
  }
}

/** Makes JSON-RPC calls over a socket. */
export class Caller {
  #socket;
  #lastID = 0;
  /** @type {Map<number, {resolve: (result: unknown) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();

  /**
   * @param {WebSocket} socket
   * @param {(method: string, params: unknown) => void} [onNotice] hears what the server says unasked
   */
  constructor(socket, onNotice) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      const { id, method, params, result, error } = JSON.parse(data);
      const call = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (method) {
        onNotice?.(method, params);
      } else if (error) {
        call?.reject(Object.assign(new Error(), error, { toString: () => error.message }));
      } else {
        call?.resolve(result);
      }
    };
  }

  /**
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<unknown>}
   */
  call(method, params) {
    const id = ++this.#lastID;
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let from = 0; from < bytes.length; from += 0x2000) {
    text += String.fromCharCode(...bytes.subarray(from, from + 0x2000));
  }
  return btoa(text);
}

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}
