// The package under Node, compared with the native binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { nodes, startClient } from "./client.js";
import { NATIVE, beside, newProject, temporaryFolder } from "./files.js";

/** Only a hang takes this long. */
const PATIENT = { timeout: 120_000 };

test("every game gives the native engine's nodes, scores and lines", PATIENT, async () => {
  /** @type {(lines: string[]) => string[]} */
  const timeless = (lines) => lines.map((line) => line.replace(/ nps \d+ time \d+/, ""));
  const { ask } = await startClient();
  for (const [variant, moves, depth] of [
    ["othello", "f5d6c3", 13],
    ["othello-6", "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2", 30],
    ["reversi-10", "e5 f5 e6 f6", 9],
    ["octi", "e3+n e7+s", 7],
    ["octi-fast+edgeless", "e3+n e7+s", 7],
    ["octi-kids+superprong", "b2+n^", 7],
    ["octi-four", "c3+ne", 7],
  ]) {
    const input = `setoption name Variant value ${variant}\nposition startpos moves ${moves}\ngo depth ${depth}\n`;
    const replies = await ask(input, "bestmove");
    assert.ok(nodes(replies) > 1000, replies.join("\n"));
    assert.deepEqual(timeless(replies), timeless(execFileSync(NATIVE, { input, encoding: "utf8" }).trim().split("\n")));
  }
});

test("isready, stop and ponderhit reach a running search", PATIENT, async () => {
  const { ask } = await startClient();
  await ask("go infinite", "info");
  assert.ok((await ask("isready", "readyok")).every((line) => !line.startsWith("bestmove")));
  await ask("stop", "bestmove");
  await ask("go ponder movetime 1 depth 60\nponderhit", "bestmove");
  await ask("go infinite\ngo infinite\nstop", "bestmove");
  await ask("", "bestmove");
  assert.match((await ask("go depth 14", "bestmove")).at(-2) ?? "", /^info depth 14 /);
  await ask("go perft 30\nstop", "info string error: perft was stopped");
});

test("GTP and NBoard are spoken, and their searches can be cut short", PATIENT, async () => {
  const [gtp, nboard] = [await startClient(), await startClient()];
  await gtp.ask("1 octello-option MoveTime 86400000\n2 boardsize 10", "=2");
  assert.match((await gtp.ask("3 genmove b\n# interrupt", "=3")).join("\n"), /^=3 [D-G][4-7]$/m);
  const outOfBook = ["d3", "c3", "b3", "b2", "f5"].map((move) => `move ${move}\n`).join("");
  assert.match((await nboard.ask(`nboard 2\nset depth 60\n${outOfBook}hint 1\nping 7`, "pong 7")).join("\n"), /^search /m);
});

test("weights that cannot be had are an error, and the engine goes on", PATIENT, async () => {
  const folder = temporaryFolder();
  const assets = pathToFileURL(folder);
  await assert.rejects(startClient({ assets }), /octello\.wasm/);
  writeFileSync(join(folder, "octello.wasmz"), "<html>Not found</html>");
  await assert.rejects(startClient({ assets }), /octello\.wasmz is not the engine's module/);
  for (const name of ["octello.wasmz", "6x6.weights"]) copyFileSync(beside(`../dist/${name}`), join(folder, name));
  writeFileSync(join(folder, "kids.weights"), "<html>Not found</html>");
  const { ask } = await startClient({ assets });
  /** @type {(variant: string) => Promise<string>} */
  const go = async (it) => (await ask(`setoption name Variant value ${it}\ngo depth 1`, "bestmove")).join("\n");
  assert.match(await go("othello"), /error: .*8x8\.weights.*\nbestmove none$/);
  assert.match(await go("octi-kids"), /error: .*kids\.weights.*\nbestmove none$/);
  assert.match(await go("othello-6"), /bestmove [b-e][2-5]$/);
});

test("the packed package works from another folder, and lets Node exit", PATIENT, () => {
  const program = `import { Octello } from "octello";
    const engine = await Octello.start({ onLine: (line) => console.log(line) });
    engine.send("go depth 6");`;
  const output = execFileSync("node", ["--input-type=module", "--eval", program], { cwd: newProject(), ...PATIENT });
  assert.match(output.toString().trim(), /bestmove (d3|c4|f5|e6)$/);
});
