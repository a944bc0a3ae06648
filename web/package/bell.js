// A flag that a page sets, and that a worker can read without going back to its event loop.
//
// Shared memory does this, but a page gets that only with special headers. Without it the flag is a
// blob URL: the worker requests it synchronously, and the page revokes it.

/** @typedef {Int32Array | string} Bell */

/** @returns {Bell} */
export function newBell() {
  if (typeof SharedArrayBuffer === "function") return new Int32Array(new SharedArrayBuffer(4));
  return URL.createObjectURL(new Blob());
}

/** @param {Bell} bell */
export function ring(bell) {
  if (typeof bell === "string") URL.revokeObjectURL(bell);
  else Atomics.store(bell, 0, 1);
}

/** @param {Bell} bell */
export function hasRung(bell) {
  if (typeof bell !== "string") return Atomics.load(bell, 0) === 1;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", bell, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
