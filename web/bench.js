// Compares the WebAssembly build with a native one on the same searches, by processor time.
// Usage: node web/bench.js target/release/octello

import { execFileSync } from "node:child_process";

import { nodes, startClient } from "./test/client.js";

const SEARCHES = [
  ["othello", "f5d6c3d3c4f4c5b3c2", "nodes 6000000"],
  ["othello", "f5f4e3d6e6f7d7g5c5f6c6d8g4c4c7b5b6c8e7f3e2d3g3d2b3b4f2c3a4e1h6e8", "depth 60"],
  ["othello-10", "", "nodes 2000000"],
  ["octi", "e3+n e7+s", "nodes 2000000"],
];

const native = process.argv[2];
if (!native) throw new Error("usage: node web/bench.js NATIVE_BINARY");

/** @param {string} input */
function searchNatively(input) {
  // The last line of `times` has the user and system time of the shell's children.
  const lines = execFileSync("sh", ["-c", '"$0"; times', native], { input, encoding: "utf8" }).trim().split("\n");
  const times = [...(lines.at(-1) ?? "").matchAll(/(\d+)m([\d.]+)s/g)];
  return { lines, seconds: times.reduce((sum, [, minutes, seconds]) => sum + 60 * +minutes + +seconds, 0) };
}

const { ask } = await startClient();
// The first searches also pay for compiling the module with optimisation.
for (const [variant] of SEARCHES) await ask(`setoption name Variant value ${variant}\ngo nodes 300000`, "bestmove");

for (const [variant, moves, limit] of SEARCHES) {
  const setUp = `setoption name Variant value ${variant}\nposition startpos moves ${moves}\nisready\n`;
  const input = `${setUp}go ${limit}\n`;
  const before = process.cpuUsage();
  const count = nodes(await ask(input, "bestmove"));
  const { user, system } = process.cpuUsage(before);
  const { lines, seconds } = searchNatively(input);
  if (count !== nodes(lines)) throw new Error(`${variant}: ${count} nodes here, and ${nodes(lines)} natively`);
  // The module has its weights already, so loading them is not charged to the native build either.
  const ratio = (seconds - searchNatively(setUp).seconds) / ((user + system) / 1e6);
  console.log(`${variant}, go ${limit}: ${count} nodes in both, at ${ratio.toFixed(2)} of the native speed`);
}
