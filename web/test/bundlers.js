// The packed package under webpack and Vite, built and in development, with no configuration for it.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import * as vite from "vite";
import * as vite6 from "vite-6";
import webpack from "webpack";

import { BROWSERS, LAPTOP, serve, text, urlOf, visit } from "./browser.js";
import { newProject } from "./files.js";

const root = newProject();
const PROGRAM = `import { Octello } from "octello";
  const show = (line) => /bestmove|error/i.test(line) && document.body.append(Object.assign(document.createElement("p"), { textContent: line }));
  Octello.start({ onLine: show }).then((engine) => engine.send("go depth 6"), show);`;
/** @type {(script: string) => string} */
const html = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="${script}"></script>`;
writeFileSync(join(root, "main.js"), PROGRAM);
writeFileSync(join(root, "index.html"), html("main.js"));

const browser = await BROWSERS.Chromium();
after(() => browser.close());

/** @type {(url: string, expected?: RegExp) => Promise<void>} */
const check = (url, expected = /^bestmove (d3|c4|f5|e6)$/) =>
  visit(browser, `${url}/index.html`, LAPTOP, async (page) => {
    await page.waitForSelector("p");
    assert.match(await text(page, "p"), expected);
  });

// Vite 8 changed how it treats packages in development.
for (const tool of [vite, vite6]) {
  const options = { root, logLevel: /** @type {const} */ ("error") };

  test(`Vite ${tool.version} in development`, async (context) => {
    const server = await tool.createServer({ ...options, server: { host: "127.0.0.1" } });
    context.after(() => server.close());
    await server.listen();
    await check(urlOf(server.httpServer));
  });

  test(`Vite ${tool.version}, built`, async (context) => {
    await tool.build(options);
    const server = await serve(join(root, "dist"));
    context.after(server.close);
    await check(server.url);
  });
}

for (const mode of /** @type {const} */ (["development", "production"])) {
  test(`webpack for ${mode}; and a file that cannot be fetched is named`, async (context) => {
    const path = join(root, mode);
    const compiler = webpack({ mode, context: root, entry: "./main.js", output: { path } });
    assert.deepEqual((await promisify(compiler.run.bind(compiler))())?.compilation.errors, []);
    writeFileSync(join(path, "index.html"), html("main.js"));
    const server = await serve(path);
    context.after(server.close);
    await check(server.url);

    const module = readdirSync(path).find((it) => it.endsWith(".wasmz"));
    server.faults.set(`/${module}`, 404);
    await check(server.url, new RegExp(`cannot fetch ${server.url}/${module}: status 404`));
  });
}
