// The player's saves and settings, as bytes by key in IndexedDB.

import * as shell from "./shell.js";

const storeName = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  try {
    const request = indexedDB.open("ogkernel", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(storeName);
    return await resultOf(request);
  } catch {
    shell.showNotice("This browser does not let the game save. Your progress will last until you close the page.");
    return undefined;
  }
}

export class Storage {
  /** @type {Promise<IDBDatabase | undefined> | undefined} */
  #database;
  /** Stands in where storage is denied. @type {Map<string, Uint8Array>} */
  #memory = new Map();
  /** The last of this page's holders of a lock. */
  #turn = Promise.resolve();

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    this.#database ??= openDatabase();
    return (await this.#database)?.transaction(storeName, mode, { durability: "strict" }).objectStore(storeName);
  }

  /** @param {string} key */
  async read(key) {
    const store = await this.#begin("readonly");
    return store ? resultOf(store.get(key)) : this.#memory.get(key);
  }

  /** @param {string} prefix */
  async keys(prefix) {
    const store = await this.#begin("readonly");
    const all = store ? await resultOf(store.getAllKeys()) : [...this.#memory.keys()].sort();
    return all.filter((key) => String(key).startsWith(prefix));
  }

  /** Makes all of some changes, or none. @param {Map<string, Uint8Array | null>} changes null deletes */
  async write(changes) {
    const store = await this.#begin("readwrite");
    if (!store) {
      for (const [key, bytes] of changes) {
        if (bytes) {
          this.#memory.set(key, bytes);
        } else {
          this.#memory.delete(key);
        }
      }
      return;
    }
    for (const [key, bytes] of changes) {
      if (bytes) {
        store.put(bytes, key);
      } else {
        store.delete(key);
      }
    }
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => {
        shell.showNotice("The game could not be saved. This browser's storage may be full.");
        reject(store.transaction.error);
      };
    });
  }

  /**
   * Waits for the other writers of this page and, where the browser has locks, of other tabs.
   * @param {string} name
   * @returns {Promise<() => void>} the function that lets go
   */
  lock(name) {
    return new Promise((granted) => {
      /** @returns {Promise<void>} */
      const hold = () => new Promise((release) => granted(release));
      const amongTabs = async () => navigator.locks.request(`ogkernel:${name}`, hold);
      this.#turn = this.#turn.then(amongTabs).catch(hold);
    });
  }
}
