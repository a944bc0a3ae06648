// The page's side. A busy worker reads no messages, so lines wait here, and those that steer a
// search reach it by a bell.

import { newBell, ring } from "./bell.js";
import { locate } from "./files.js";

/** @import { Options } from "./octello.js" */
/** @import { News, Start, Task } from "./worker.js" */

const UGI = 0;
/** The lines that end a search, in UGI, GTP and NBoard. */
const STOPS = [/^(stop|quit)$/i, /^#\s*interrupt$/, /^(ping\s+[-+]?\d+|quit)$/i];
const PONDER_HIT = /^ponderhit$/i;
const PROBE = /^isready$/i;
const SEARCH = /^go\b(?!\s+perft)/i;

/**
 * @param {(news: News) => void} onNews
 * @returns {{ postMessage(message: Start | Task): void, terminate(): void, ref?(): void, unref?(): void }}
 */
function spawn(onNews) {
  /** @type {(error: { message?: string }) => void} */
  const fail = ({ message }) => onNews({ kind: "failure", text: message || "cannot load worker.js" });
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (threads) {
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", onNews).on("error", fail);
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onNews(event.data);
  worker.onerror = fail;
  return worker;
}

export class Octello {
  #options;
  #worker = spawn((news) => this.#receive(news));
  #stop = newBell();
  /** @type {string[]} */
  #queue = [];
  /** @type {{ task: Task, protocol?: number, isStopped?: boolean } | null} */
  #running = null;
  /** @type {{ resolve(engine: Octello): void, reject(error: Error): void } | null} */
  #starting = null;
  #isClosed = false;

  /**
   * @param {Options} options
   * @returns {Promise<Octello>}
   */
  static start(options) {
    return new Promise((resolve, reject) => {
      const files = locate(options.assets);
      const engine = new Octello(options);
      engine.#starting = { resolve, reject };
      engine.#worker.postMessage({ files, bell: engine.#stop });
    });
  }

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /** @param {string} lines */
  send(lines) {
    if (this.#isClosed) throw new Error("the engine has been closed");
    for (const line of lines.split("\n")) if (line.trim()) this.#queue.push(line.trim());
    this.#advance();
  }

  close() {
    this.#isClosed = true;
    this.#worker.terminate();
    ring(this.#stop);
  }

  /** @param {News} news */
  #receive(news) {
    if (this.#isClosed) return;
    switch (news.kind) {
      case "reply":
        return this.#options.onLine(news.text);
      case "ended":
        return this.close();
      case "failure":
        return this.#fail(new Error(`Octello: ${news.text}`));
      case "busy":
        if (this.#running) this.#running.protocol = news.protocol;
        return this.#advance();
      case "idle":
        if (this.#running?.isStopped) this.#stop = newBell();
        if (this.#running?.task.ponderHit) ring(this.#running.task.ponderHit);
        this.#starting?.resolve(this);
        this.#starting = this.#running = null;
        return this.#advance();
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.close();
    const report = this.#starting?.reject ?? this.#options.onError;
    if (!report) throw error;
    report(error);
  }

  #advance() {
    if (this.#running) return this.#signal();
    const line = this.#queue.shift();
    // Node may exit once there is nothing left to answer.
    if (line === undefined) return this.#worker.unref?.();
    this.#worker.ref?.();
    const task = { line, stop: this.#stop, ponderHit: /\bponder\b/i.test(line) ? newBell() : null };
    this.#running = { task };
    this.#worker.postMessage(task);
  }

  /** Lets the waiting lines act on work that has turned out to be long. */
  #signal() {
    const running = this.#running;
    if (running?.protocol === undefined) return;
    const { task, protocol } = running;
    if (this.#queue.some((line) => STOPS[protocol].test(line))) {
      running.isStopped = true;
      ring(task.stop);
    }
    if (protocol !== UGI) return;
    if (task.ponderHit && this.#queue.some((line) => PONDER_HIT.test(line))) ring(task.ponderHit);
    const next = () => this.#queue.findIndex((line) => !PONDER_HIT.test(line));
    while (SEARCH.test(task.line) && PROBE.test(this.#queue[next()] ?? "")) {
      this.#queue.splice(next(), 1);
      // A reply never comes before `send` has returned.
      queueMicrotask(() => this.#receive({ kind: "reply", text: "readyok" }));
    }
  }
}
