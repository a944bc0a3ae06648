// Runs the WebAssembly module on one line at a time. `src/lib.rs` declares what it needs of a host.

import { hasRung } from "./bell.js";

/** @import { Bell } from "./bell.js" */
/** @typedef {{ files: Record<string, string>, bell: Bell }} Start */
/** @typedef {{ line: string, stop: Bell, ponderHit: Bell | null }} Task */
/**
 * @typedef {{ kind: "reply" | "failure", text: string }
 *   | { kind: "busy", protocol: number }
 *   | { kind: "idle" | "ended" }} News
 */

/** Reading a bell in a page takes about a millisecond. */
const POLL_MILLISECONDS = 25;
const [STOP, PONDER_HIT] = [1, 2];

const node = globalThis.process?.getBuiltinModule;
/** @typedef {{ postMessage(news: News): void, onmessage: ((event: MessageEvent) => void) | null }} Port */
const port = /** @type {Port} */ (node?.("node:worker_threads").parentPort ?? self);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @type {(news: News) => void} */
const tell = (news) => port.postMessage(news);

/** @type {(error: unknown) => string} */
const cause = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Weights are asked for in the middle of a line, so this cannot wait for a promise.
 * @param {string} url
 * @returns {Uint8Array<ArrayBuffer>}
 */
function read(url) {
  if (node) return node("node:fs").readFileSync(new URL(url));
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw new Error(`cannot fetch ${url}: no answer`);
  }
  if (request.status !== 200) throw new Error(`cannot fetch ${url}: status ${request.status}`);
  return new Uint8Array(request.response);
}

/**
 * Many hosts answer for a missing file with a page of their own, which fails here.
 * @param {string} url
 */
function unpack(url) {
  const stream = new Blob([read(url)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer().catch(() => Promise.reject(new Error(`${url} is not the engine's module`)));
}

/**
 * @param {Start} start
 * @returns {Promise<(task: Task) => void>}
 */
async function load({ files, bell }) {
  // Otherwise every search would seem to be stopped at once.
  if (hasRung(bell)) throw new Error("the page's Content-Security-Policy must allow blob: in connect-src");

  let parcel = new Uint8Array();
  /** @type {Task} */
  let task;
  let [nextPoll, isAnnounced] = [0, false];

  /** @type {(at: number, length: number) => Uint8Array} */
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length);
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => decoder.decode(bytes(at, length));
  /** @type {Record<string, (a: number, b: number) => unknown>} */
  const host = {
    milliseconds: () => performance.now(),
    random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    reply: (at, length) => tell({ kind: "reply", text: text(at, length) }),
    fail: (at, length) => tell({ kind: "failure", text: text(at, length) }),
    parcel_length: () => parcel.length,
    copy_parcel: (at) => bytes(at, parcel.length).set(parcel),
    fetch(at, length) {
      try {
        parcel = read(files[text(at, length)]);
        return true;
      } catch (error) {
        parcel = encoder.encode(cause(error));
        return false;
      }
    },
    poll(protocol) {
      if (performance.now() < nextPoll) return 0;
      if (!isAnnounced) tell({ kind: "busy", protocol });
      isAnnounced = true;
      const isHit = task.ponderHit !== null && hasRung(task.ponderHit);
      if (isHit) task.ponderHit = null;
      const signals = (hasRung(task.stop) ? STOP : 0) | (isHit ? PONDER_HIT : 0);
      nextPoll = performance.now() + POLL_MILLISECONDS;
      return signals;
    },
  };
  const { instance } = await WebAssembly.instantiate(await unpack(files["octello.wasmz"]), { host });
  const { memory, send } = /** @type {{ memory: WebAssembly.Memory, send: () => number }} */ (instance.exports);

  return (next) => {
    [task, parcel] = [next, encoder.encode(next.line)];
    [nextPoll, isAnnounced] = [performance.now() + POLL_MILLISECONDS, false];
    tell({ kind: send() ? "idle" : "ended" });
  };
}

port.onmessage = async (/** @type {MessageEvent<Start>} */ start) => {
  try {
    const run = await load(start.data);
    port.onmessage = (task) => run(task.data);
    tell({ kind: "idle" });
  } catch (error) {
    tell({ kind: "failure", text: cause(error) });
  }
};
