// Downloads the files of a bundle from a server that need do nothing but send them.

import * as shell from "./shell.js";

/** The pauses, in milliseconds, after which a failed download is tried again before the player is asked. */
const pauses = [250, 1000];

/**
 * Returns a file's bytes, trying for as long as the player wants to.
 * @param {Download} file
 * @param {(share: number) => void} [onProgress]
 */
export async function download(file, onProgress) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(file, onProgress, failures > 0);
    } catch (error) {
      await (failures < pauses.length ? sleep(pauses[failures]) : askToRetry(`${file.url}: ${error}`));
    }
  }
}

/**
 * Tries once to download a file.
 * @param {Download} file
 * @param {(share: number) => void} [onProgress]
 * @param {boolean} [afresh] not from the browser's cache
 */
export async function attempt(file, onProgress, afresh) {
  const response = await fetch(file.url, afresh ? { cache: "reload" } : {});
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  let body = await unpacked(response.body, file);
  let received = 0;
  if (onProgress) {
    body = body.pipeThrough(
      new TransformStream({
        transform(chunk, next) {
          received += chunk.length;
          onProgress(received / file.size);
          next.enqueue(chunk);
        },
      }),
    );
  }
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  if (bytes.length !== file.size) {
    throw new Error(`it has ${bytes.length} bytes, and should have ${file.size}`);
  }
  return bytes;
}

/**
 * Some hosts mark a .gz file so that the browser inflates it, and most do not.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {Download} file
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
async function unpacked(body, file) {
  if (file.stored === file.size) {
    return body;
  }
  const [start, whole] = body.tee();
  const reader = start.getReader();
  const { value } = await reader.read();
  reader.cancel();
  const gzipped = value?.[0] === 0x1f && (value[1] ?? 0x8b) === 0x8b;
  return gzipped ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @type {Promise<void> | undefined} */
let asking;

/** @param {string} details */
function askToRetry(details) {
  asking ??= new Promise((resolve) => {
    const retry = () => {
      asking = undefined;
      shell.hideMessage();
      resolve();
    };
    const advice = "Check your connection. The game will go on from where it is.";
    shell.showMessage("Part of the game could not be downloaded", advice, { "Try again": retry }, details);
  });
  return asking;
}
