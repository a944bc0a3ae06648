// An engine whose answers can be awaited.

import { Octello } from "../dist/octello.js";

export class Client {
  /** Answers come in the order asked. @type {{ resolve(answer: string): void, reject(error: Error): void }[]} */
  #waiting = [];
  /** @type {Error | undefined} */
  #refusal;
  #engine = Octello.start({
    onLine: (line) => this.#receive(line),
    onError: (error) => this.#waiting.splice(0).forEach((it) => it.reject(error)),
  });

  /**
   * Sends lines that end in one `query`, `go` or `isready`. It fails if any of them is refused.
   * @param {string} lines
   * @returns {Promise<string>}
   */
  async ask(lines) {
    (await this.#engine).send(lines);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends a search, which then answers. An engine that has failed has none. */
  stop() {
    this.#engine.then((engine) => engine.send("stop")).catch(() => {});
  }

  close() {
    this.#engine.then((engine) => engine.close()).catch(() => {});
  }

  /** @param {string} line */
  #receive(line) {
    const cause = line.match(/^info string error: (.*)/)?.[1];
    if (cause) this.#refusal ??= new Error(cause);
    const answer = line.match(/^(?:response |bestmove |readyok)(.*)/)?.[1];
    if (answer === undefined) return;
    const asker = this.#waiting.shift();
    if (this.#refusal) asker?.reject(this.#refusal);
    else asker?.resolve(answer);
    this.#refusal = undefined;
  }
}
