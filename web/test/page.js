// The example page in Chromium, from a static server that sends no special headers.
// CHROMIUM names the browser if it is not on the PATH, and SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** The size of each file that has been served. */
const served = /** @type {Map<string, number>} */ (new Map());

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://localhost");
  const body = await readFile(new URL(`..${pathname}`, import.meta.url)).catch(() => null);
  served.set(basename(pathname), body?.length ?? 0);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "application/octet-stream" });
  response.end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close().then(() => server.close()));

async function open() {
  served.clear();
  const page = await browser.newPage({ viewport: { width: 620, height: 860 } });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(`http://127.0.0.1:${port}/example/index.html`);
  await reach(page, 0);
  return page;
}

/** Waits until the person is to make this move. @type {(page: Page, ply: number) => Promise<void>} */
const reach = (page, ply) => page.locator(`body[data-ply="${ply}"] :is(.source, .target)`).first().waitFor();

/** @type {(page: Page, name: string) => Promise<unknown>} */
const photograph = async (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

const weights = () => [...served.keys()].filter((name) => name.endsWith(".weights"));

test("Othello is played by clicking, on a download of under 5 MB", async (context) => {
  const page = await open();
  for (const ply of [2, 4, 6]) {
    await page.locator(".target").first().click();
    await reach(page, ply);
  }
  assert.equal(await page.locator("#board circle").count(), 10);
  await photograph(page, "othello");
  assert.deepEqual(weights(), ["8x8.weights"]);
  const bytes = [...served.values()].reduce((sum, size) => sum + size);
  context.diagnostic(`${bytes} bytes were downloaded`);
  assert.ok(bytes < 5e6);
  await page.close();
});

test("Octi is played by clicking: prongs, a step, and a jump that captures", async () => {
  const page = await open();
  await page.selectOption("#variant", "octi");
  await page.locator(".base").first().waitFor();
  const turns = [
    ["c3", "add →"],
    ["e3", "add ↑"],
    ["c3", "d3"],
    ["d3", "f3", "jump and capture e3", "stop"],
  ];
  for (const [number, clicks] of turns.entries()) {
    await reach(page, 2 * number);
    for (const name of clicks) {
      await photograph(page, `octi-${number + 1}`);
      await page.getByRole("button", { name, exact: true }).click();
    }
  }
  await reach(page, 8);
  assert.match(await page.locator("#hands").innerText(), /^Seat 1: prongs 24, reserve 4, captured 1$/m);
  assert.deepEqual(weights(), ["full.weights"]);
  await page.close();
});

test("stop ends a search in a page that has no shared memory", { timeout: 120_000 }, async () => {
  const page = await open();
  const [memory, stopped, next] = await page.evaluate(async (path) => {
    const { ask } = await /** @type {typeof import("./client.js")} */ (await import(path)).startClient();
    await ask("go infinite", "info depth 10");
    await ask("isready", "readyok");
    return [typeof SharedArrayBuffer, await ask("stop", "bestmove"), await ask("ucinewgame\ngo depth 14", "bestmove")];
  }, "/test/client.js");
  assert.equal(memory, "undefined");
  assert.match(stopped.at(-1) ?? "", /^bestmove (d3|c4|f5|e6)$/);
  assert.match(next.at(-2) ?? "", /^info depth 14 /);
  await page.close();
});
