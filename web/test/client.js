// An engine whose replies can be awaited.

import { Octello } from "../dist/octello.js";

/** @param {{ assets?: URL }} options */
export async function startClient(options = {}) {
  const lines = /** @type {string[]} */ ([]);
  let wake = () => {};
  const engine = await Octello.start({ ...options, onLine: (line) => (lines.push(line), wake()) });

  /**
   * Sends `commands`, and gives the replies up to and including the first that starts with `last`.
   * @param {string} commands
   * @param {string} last
   */
  async function ask(commands, last) {
    engine.send(commands);
    for (;;) {
      const end = lines.findIndex((line) => line.startsWith(last)) + 1;
      if (end > 0) return lines.splice(0, end);
      await new Promise((resolve) => (wake = () => resolve(null)));
    }
  }
  return { engine, ask };
}

/**
 * The last count of nodes among some replies.
 * @param {string[]} lines
 */
export function nodes(lines) {
  return Number([...lines.join("\n").matchAll(/ nodes (\d+)/g)].at(-1)?.[1]);
}
