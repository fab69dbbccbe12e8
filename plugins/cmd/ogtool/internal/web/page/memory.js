// Reads what Go lends to an imported function. It is good only until that returns.

/** @type {WebAssembly.Memory} */
let memory;

const decoder = new TextDecoder();

/** @param {WebAssembly.Memory} programs */
export function attachMemory(programs) {
  memory = programs;
}

/**
 * @param {number} address which arrives signed
 * @param {number} length
 */
export function bytesAt(address, length) {
  return new Uint8Array(memory.buffer, address >>> 0, length);
}

/**
 * @param {number} address
 * @param {number} length
 */
export function textAt(address, length) {
  return decoder.decode(bytesAt(address, length));
}
