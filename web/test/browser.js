// What the tests in browsers share. CHROMIUM and FIREFOX name the browsers if they are not on the
// PATH.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import puppeteer from "puppeteer-core";

/** @import { Browser, Page, Viewport } from "puppeteer-core" */

export const PHONE = { width: 375, height: 553 };
export const LAPTOP = { width: 1366, height: 650 };
/** Only a hang takes this long. */
const PATIENCE = 120_000;

/** @param {string} names */
const find = (names) => execSync(`for it in ${names}; do command -v $it && break; done`, { encoding: "utf8" }).trim();

export const BROWSERS = {
  Chromium: () =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? find("chromium"),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-component-update",
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
      timeout: PATIENCE,
    }),
  Firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? find("firefox-esr firefox"),
      timeout: PATIENCE,
    }),
};

/**
 * Gives `use` a new page, on which no script may throw.
 * @type {(browser: Browser, url: string, viewport: Viewport, use: (page: Page) => Promise<void>) => Promise<void>}
 */
export async function visit(browser, url, viewport, use) {
  const [page, errors] = [await browser.newPage(), /** @type {unknown[]} */ ([])];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => errors.push(error));
  try {
    await page.setViewport(viewport);
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = (page, selector) => page.$eval(selector, (it) => it.textContent ?? "");

/** @type {(page: Page, selector: string, part: string) => Promise<unknown>} */
export const waitForText = (page, selector, part) =>
  page.waitForFunction(
    (selector, part) => document.querySelector(selector)?.textContent?.includes(part),
    {},
    selector,
    part,
  );

/** What each square says that it holds. @param {Page} page */
export const squares = (page) =>
  page.$$eval("[data-square]", (all) => all.map((it) => it.getAttribute("aria-label") ?? ""));

/** Whether all of these are wholly in the window. @type {(page: Page, selector: string) => Promise<boolean>} */
export const areInView = (page, selector) =>
  page.$$eval(
    selector,
    (all) =>
      all.length > 0 &&
      all
        .map((it) => it.getBoundingClientRect())
        .every((it) => it.top > -1 && it.left > -1 && it.bottom < innerHeight + 1 && it.right < innerWidth + 1),
  );

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/**
 * A static server that sends no special headers. It notes the size of each file that it sends, and
 * answers for a path in `faults` with that status, or for 0 not at all.
 * @param {string} folder
 */
export async function serve(folder) {
  const [sent, faults] = /** @type {Map<string, number>[]} */ ([new Map(), new Map()]);
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const body = await readFile(join(folder, pathname)).catch(() => null);
    const status = faults.get(pathname) ?? (body ? 200 : 404);
    if (status === 0) return;
    sent.set(pathname, body?.length ?? 0);
    response.writeHead(status, {
      "content-type": TYPES[extname(pathname)] ?? "application/octet-stream",
      "cache-control": "no-cache",
    });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: urlOf(server), sent, faults, close: () => server.close().closeAllConnections() };
}

/** @param {{ address(): any } | null | undefined} server */
export const urlOf = (server) => `http://127.0.0.1:${server?.address().port}`;
