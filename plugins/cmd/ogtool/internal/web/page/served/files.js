// Go's package os calls Node's module fs. This is as much of that as reaches the files that the server lends.

import { fromBase64, toBase64 } from "./socket.js";

/** @typedef {(error: Error | null, result?: unknown) => void} Callback */

/** As Linux has them, and so the server. */
const constants = {
  O_WRONLY: 0o1,
  O_RDWR: 0o2,
  O_CREAT: 0o100,
  O_EXCL: 0o200,
  O_TRUNC: 0o1000,
  O_APPEND: 0o2000,
  O_DIRECTORY: 0o200000,
};

const directoryMode = 0o40000;

/** Replaces the stand-ins of wasm_exec.js. @param {import("./socket.js").Caller} server */
export function lendFiles(server) {
  let folder = "/";
  /** @param {string} path */
  const resolve = (path) => (path.startsWith("/") ? path : `${folder}/${path}`);
  /**
   * @template Answer
   * @param {string} operation
   * @param {object} params
   * @param {Callback} callback
   * @param {(answer: Answer) => unknown} [convert]
   */
  const ask = (operation, params, callback, convert = (answer) => answer) => {
    server.call(`file.${operation}`, params).then(
      (answer) => callback(null, convert(/** @type {Answer} */ (answer))),
      (error) => callback(error),
    );
  };
  /** @param {{mode: number, size: number, mtimeMs: number, ino: number}} known */
  const asStats = (known) => {
    const unknown = { dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, ctimeMs: 0 };
    return { ...unknown, ...known, isDirectory: () => (known.mode & directoryMode) !== 0 };
  };
  /** @type {(fd: number, bytes: Uint8Array) => number} */
  const writeSync = (fd, bytes) => {
    server.call("print", { fd, data: toBase64(bytes) });
    return bytes.length;
  };

  const fs = {
    constants,
    writeSync,
    /** @type {(path: string, flags: number, mode: number, callback: Callback) => void} */
    open: (path, flags, mode, callback) => ask("open", { path: resolve(path), flags, mode }, callback),
    /** @type {(fd: number, callback: Callback) => void} */
    close: (fd, callback) => ask("close", { fd }, callback),
    /** @type {(fd: number, into: Uint8Array, _: 0, size: number, at: number | null, callback: Callback) => void} */
    read: (fd, into, _, size, at, callback) =>
      ask("read", { fd, size, at }, callback, (/** @type {string} */ data) => {
        const bytes = fromBase64(data);
        into.set(bytes);
        return bytes.length;
      }),
    /** @type {(fd: number, bytes: Uint8Array, _: 0, size: number, at: number | null, callback: Callback) => void} */
    write: (fd, bytes, _, _size, at, callback) =>
      fd <= 2 ? callback(null, writeSync(fd, bytes)) : ask("write", { fd, at, data: toBase64(bytes) }, callback),
    /** @type {(fd: number, size: number, callback: Callback) => void} */
    ftruncate: (fd, size, callback) => ask("truncate", { fd, size }, callback),
    /** @type {(fd: number, callback: Callback) => void} */
    fsync: (fd, callback) => ask("sync", { fd }, callback),
    /** @type {(fd: number, callback: Callback) => void} */
    fstat: (fd, callback) => ask("fstat", { fd }, callback, asStats),
    /** @type {(path: string, callback: Callback) => void} */
    stat: (path, callback) => ask("stat", { path: resolve(path) }, callback, asStats),
    /** @type {(path: string, callback: Callback) => void} */
    lstat: (path, callback) => ask("lstat", { path: resolve(path) }, callback, asStats),
    /** @type {(path: string, callback: Callback) => void} */
    readlink: (path, callback) => ask("readlink", { path: resolve(path) }, callback),
    /** @type {(path: string, callback: Callback) => void} */
    readdir: (path, callback) => ask("list", { path: resolve(path) }, callback),
    /** @type {(path: string, mode: number, callback: Callback) => void} */
    mkdir: (path, mode, callback) => ask("mkdir", { path: resolve(path), mode }, callback),
    /** @type {(path: string, to: string, callback: Callback) => void} */
    rename: (path, to, callback) => ask("rename", { path: resolve(path), to: resolve(to) }, callback),
    /** @type {(path: string, callback: Callback) => void} */
    unlink: (path, callback) => ask("remove", { path: resolve(path) }, callback),
  };
  Object.assign(Reflect.get(globalThis, "fs"), fs);
  Object.assign(Reflect.get(globalThis, "process"), {
    cwd: () => folder,
    chdir: (/** @type {string} */ path) => {
      folder = resolve(path);
    },
  });
}
