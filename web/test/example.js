// The example page, in each browser.

import assert from "node:assert/strict";
import { after, before, beforeEach, describe, test } from "node:test";

import { BROWSERS, LAPTOP, PHONE, areInView, serve, squares, text, visit, waitForText } from "./browser.js";
import { beside } from "./files.js";

/** @import { Browser, KeyInput, Page, Viewport } from "puppeteer-core" */

const server = await serve(beside(".."));
after(server.close);

/** Waits until the person is to make this move. @type {(page: Page, ply: number) => Promise<unknown>} */
const reach = (page, ply) => page.waitForSelector(`#board[data-ply="${ply}"]`);
/** @param {Page} page */
const moves = (page) => page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("moves")?.split(" ") ?? []);

/**
 * Clicks each in turn: a square, a hole such as `+n`, or a button.
 * @type {(page: Page, ...names: string[]) => Promise<void>}
 */
async function click(page, ...names) {
  for (const name of names) {
    const part = /^[a-j]\d+$/.test(name)
      ? `[data-square=${name}]`
      : name[0] === "+"
        ? `[data-hole=${name.slice(1)}] circle`
        : `button[aria-label^="${name}"]`;
    await page.waitForSelector(`main:has(#board[data-ply]) ${part}`);
    await page.click(part);
  }
}

/** @type {(page: Page, variant: string) => Promise<void>} */
async function startGame(page, variant) {
  await page.click("#new");
  await page.select("[name=game]", variant);
  await page.click("[value=start]");
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    /** @type {Browser} */
    let browser;
    before(async () => void (browser = await launch()));
    after(() => browser.close());
    beforeEach(() => [server.sent, server.faults].forEach((it) => it.clear()));
    /** @type {(fields: Record<string, string>, viewport: Viewport, use: (page: Page) => Promise<void>) => Promise<void>} */
    const open = (fields, viewport, use) =>
      visit(browser, `${server.url}/example/index.html#${new URLSearchParams(fields)}`, viewport, use);

    test("a whole game is played, with a take-back, a hint and a reload", () =>
      open({ variant: "othello-6", level: "1" }, LAPTOP, async (page) => {
        await reach(page, 0);
        assert.equal(await text(page, "#goal"), "You are Black. End with the most discs.");
        const start = await squares(page);
        await click(page, "c2");
        await reach(page, 2);
        await page.click("#undo");
        await reach(page, 0);
        assert.deepEqual(await squares(page), start);
        await page.click("#hint");
        await waitForText(page, "#status", "Hint: Black plays");
        await click(page, "b3");
        await reach(page, 2);
        const before = await squares(page);
        await page.reload();
        await reach(page, 2);
        assert.deepEqual(await squares(page), before);

        for (;;) {
          await page.waitForFunction(() => document.querySelector("#board[data-ply], #hint[aria-disabled=true]"));
          const status = await text(page, "#status");
          if (/ wins?: |A draw: /.test(status)) break;
          await page.click(status.includes("must pass") ? "#choices button" : "[data-square]:has(.target)");
        }
        const end = await squares(page);
        const [black, white] = ["black", "white"].map((colour) => end.filter((it) => it.includes(colour)).length);
        assert.equal(await text(page, "#key"), `Black (you): ${black}White (Octello): ${white}`);
        assert.ok(
          (await text(page, "#status")).includes(black > white ? "You win" : black < white ? "Octello wins" : "A draw"),
        );
      }));

    test("a search is stopped by Move now, by Undo and by a new game, and Back returns", () =>
      open({ variant: "octi-kids", level: "10", seconds: "3600", moves: "b2+n" }, PHONE, async (page) => {
        await waitForText(page, "#status", "thinking");
        await page.click("#hint");
        await reach(page, 2);
        await click(page, "c2", "+n");
        await waitForText(page, "#status", "thinking");
        await page.click("#undo");
        await reach(page, 2);
        await click(page, "d2", "+ne");
        await waitForText(page, "#status", "thinking");
        await startGame(page, "othello-6");
        await reach(page, 0);
        await page.evaluate(() => history.back());
        await waitForText(page, "#status", "Blue points a prong north-east on d2. Octello is thinking");
        assert.equal((await moves(page)).length, 3);
      }));

    test("Octi: a jump warns of an own pod, and a double click does not end the chain", () =>
      open({ variant: "octi", position: "d3:1n.e,e3:1,f4:2,g7:2 4/1/23/0,4/1/25/0 1 0" }, PHONE, async (page) => {
        // An empty base is no move of the selected pod.
        await click(page, "d3", "c3", "d3", "f3");
        assert.equal(await text(page, "#choices .warning"), "Capture your own pod");
        assert.ok(await areInView(page, "button:not(dialog *), #board, #key"));
        await click(page, "Jump without capturing");
        // A driver's own double click is over before this button has come.
        const stop = await page.waitForSelector("[aria-label^=Stop]");
        await stop?.evaluate((it) => it.dispatchEvent(new MouseEvent("click", { detail: 2 })));
        await click(page, "f5", "Capture the enemy pod");
        await page.waitForFunction(() => location.hash.includes("moves"));
        assert.match((await moves(page))[0], /^d3-f3-f5x$/);
        assert.match(await text(page, "#key"), /Red \(Octello\): \d+ prongs, \d in reserve, 2 lost/);
      }));

    test("Octi: pods of a stack move together", () =>
      open({ variant: "octi", position: "e4:1e:1n:1n,g7:2 4/0/22/0,4/2/25/0 1 0" }, LAPTOP, async (page) => {
        await click(page, "e4");
        assert.equal((await page.$$("#choices button")).length, 3);
        await click(page, "e4[2]", "e4[3]", "Move these together");
        await page.waitForSelector("#board[data-ply] .target");
        for (let pod = 0; pod < 2; pod++)
          await (await page.waitForSelector("#board[data-ply] [data-square]:has(.target)"))?.click();
        await reach(page, 2);
        assert.match((await moves(page))[0], /^e4\S*-[ef][45],e4\S*-[ef][45]$/);
      }));

    test("Othello is played as White by keyboard, on a download of under 5 MB", () =>
      open({ side: "2", moves: "f5" }, LAPTOP, async (page) => {
        await reach(page, 1);
        await page.$eval("[data-square=d4]", (it) => /** @type {SVGElement} */ (it).focus());
        for (const key of /** @type {KeyInput[]} */ (["ArrowDown", "ArrowDown", "Enter"]))
          await page.keyboard.press(key);
        await reach(page, 3);
        assert.equal((await moves(page))[1], "d6");
        assert.match(
          await page.evaluate(() => document.activeElement?.getAttribute("aria-label") ?? ""),
          /^d6, (white|black) disc$/,
        );
        assert.ok(await areInView(page, "button:not(dialog *), #board, #key"));
        assert.deepEqual(
          [...server.sent.keys()].filter((it) => it.endsWith(".weights")),
          ["/dist/8x8.weights"],
        );
        assert.ok([...server.sent.values()].reduce((sum, size) => sum + size) < 5e6);
      }));

    test("a download that hangs or fails is told, and so is an illegal address", async () => {
      server.faults.set("/dist/four.weights", 0).set("/dist/10x10.weights", 404);
      await open({ variant: "octi-four", side: "2" }, LAPTOP, async (page) => {
        await waitForText(page, "#status", "Downloading");
        await startGame(page, "othello-10");
        await waitForText(page, "#status", "Octello could not be downloaded");
        assert.match(await text(page, "#status"), /10x10\.weights: status 404/);
        await page.evaluate(() => void (location.hash = "moves=f5+a1"));
        await waitForText(page, "#status", 'This game cannot be played (move 2 "a1"');
      });
    });

    test("stop ends a search in a page that has no shared memory", () =>
      open({}, LAPTOP, async (page) => {
        const [memory, stopped, next] = await page.evaluate(async (path) => {
          const { ask } = await /** @type {typeof import("./client.js")} */ (await import(path)).startClient();
          await ask("go infinite", "info depth 10");
          await ask("isready", "readyok");
          return [
            typeof SharedArrayBuffer,
            await ask("stop", "bestmove"),
            await ask("ucinewgame\ngo depth 14", "bestmove"),
          ];
        }, `${server.url}/test/client.js`);
        assert.equal(memory, "undefined");
        assert.match(stopped.at(-1) ?? "", /^bestmove (d3|c4|f5|e6)$/);
        assert.match(next.at(-2) ?? "", /^info depth 14 /);
      }));
  });
}
