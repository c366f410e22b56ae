// Says how bytes differ from what they once were, in a form that local storage can hold.

const BLOCK_SIZE = 1024;

/** @typedef {{ size: number, blocks: [number, string][] }} Difference Each block's offset, and its base64. */

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array} before If it is shorter, the rest were zeros.
 * @returns {Difference}
 */
export function differenceOf(bytes, before) {
  /** @type {Difference["blocks"]} */
  const blocks = [];
  for (let start = 0; start < bytes.length; start += BLOCK_SIZE) {
    const end = Math.min(start + BLOCK_SIZE, bytes.length);
    let index = start;
    while (index < end && bytes[index] === (index < before.length ? before[index] : 0)) index++;
    if (index < end) blocks.push([start, toBase64(bytes.subarray(start, end))]);
  }
  return { size: bytes.length, blocks };
}

/**
 * @param {Difference} difference
 * @param {Uint8Array} bytes
 */
export function applyDifference({ blocks }, bytes) {
  for (const [start, text] of blocks) {
    const block = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    bytes.set(block, start);
  }
}

/**
 * @param {Uint8Array} block
 * @returns {string}
 */
function toBase64(block) {
  return btoa(Reflect.apply(String.fromCharCode, null, block));
}
