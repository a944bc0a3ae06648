// The page that `octello review --html` writes, opened as a file in each browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { BROWSERS, LAPTOP, PHONE, areInView, squares, text, visit, waitForText } from "./browser.js";
import { startClient } from "./client.js";
import { NATIVE, temporaryFolder } from "./files.js";

/** @import { Browser, Page } from "puppeteer-core" */
/** @import { State } from "octello" */

const NAME = "</title></script><img src=x>";
const { ask } = await startClient();

/** @type {(question: string, moves: string[]) => Promise<string>} */
const query = async (question, moves) =>
  (await ask(`position startpos moves ${moves.join(" ")}\nquery ${question}`, "response"))[0].slice(9);

// A careless game, in which nearly every move has a better line.
await ask("setoption name Variant value othello-10\nquery fen", "response");
const played = /** @type {string[]} */ ([]);
while ((await query("gameover", played)) === "false") {
  const legal = (await query("moves", played)).split(" ");
  played.push(legal[(7 * played.length) % legal.length]);
}
const moves = played.filter((it) => it !== "0000");
const file = join(temporaryFolder(), "game.html");
const input = `[Black "${NAME}"]\n${moves.join(" ")}\n`;
const options = ["--variant", "othello-10", "--depth", "3", "--threads", "1", "--json", "--html", file];
const review = JSON.parse(execFileSync(NATIVE, ["review", "-", ...options], { input, encoding: "utf8" }));
/** @type {{ number: number, played: string, best: string, line: string[] }} */
const mistake = review.moves.find((/** @type {any} */ it) => it.played !== it.best && it.line.length > 8);
const url = pathToFileURL(file).href;

// The last move adds a prong, where a step would win.
const OCTI = "b2+n b6+s b2-b3 b6-b5 b3-b4 b5-b3x c2+n e6+s";
execFileSync(NATIVE, ["review", OCTI, "--variant", "octi-kids", "--depth", "1", "--html", `${file}.octi.html`]);
const octiUrl = `${url}.octi.html`;

/** Holds the board to the engine's own. @type {(page: Page, moves: string[]) => Promise<void>} */
async function assertBoard(page, moves) {
  const { pieces } = /** @type {State} */ (JSON.parse(await query("state", moves)));
  const discs = (await squares(page)).filter((it) => it.includes("disc"));
  assert.deepEqual(
    discs,
    pieces.map((it) => `${it.square}, ${it.colour} disc`),
  );
}

test("the review of a 10x10 game is under 300 kB", (context) => {
  context.diagnostic(`${statSync(file).size} bytes for ${moves.length} moves`);
  assert.ok(moves.length > 90 && statSync(file).size < 300_000);
});

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    /** @type {Browser} */
    let browser;
    before(async () => void (browser = await launch()));
    after(() => browser.close());

    test("the address names the move, names stay text, and nothing is fetched", () =>
      visit(browser, `${url}#3`, LAPTOP, async (page) => {
        assert.ok((await text(page, "h1")).startsWith(`${NAME} vs`));
        assert.deepEqual(await page.$$("img, [src], a[href]"), []);
        assert.equal(await page.evaluate(() => performance.getEntriesByType("resource").length), 0);
        await assertBoard(page, moves.slice(0, 2));
        await page.click("tr[data-go='23']", { count: 2 });
        await page.keyboard.press("ArrowRight");
        await page.waitForFunction(() => location.hash === "#24");
        await page.reload();
        await waitForText(page, "#caption", "move 24");
        await assertBoard(page, moves.slice(0, 23));
        await page.keyboard.press("End");
        await assertBoard(page, moves);
        assert.ok(await areInView(page, "tr.current[data-go=end], .band.current[data-go=end], nav"));
      }));

    test("a better line runs to its end, is marked as such, and leads back", () =>
      visit(browser, `${url}#${mistake.number}`, LAPTOP, async (page) => {
        const { number, line } = mistake;
        await page.click(`[data-go='${number}-${line.length}']`);
        assert.match(await text(page, "#caption"), /^Better line/);
        await assertBoard(page, [...moves.slice(0, number - 1), ...line]);
        assert.equal(await text(page, "[data-key=b]"), "Back to game");
        await page.click("[data-key=b]");
        await assertBoard(page, moves.slice(0, number - 1));
      }));

    test("each label on the graph opens its own move", () =>
      visit(browser, url, LAPTOP, async (page) => {
        const labels = await page.$$("#graph text[font-weight]");
        assert.ok(labels.length > 2);
        for (const label of labels) {
          await label.click();
          assert.match(
            await text(page, "#caption"),
            new RegExp(`move ${await label.evaluate((it) => parseInt(it.textContent))}$`),
          );
        }
      }));

    test("on a phone the board stays in view, and nothing is cut off", () =>
      visit(browser, url, PHONE, async (page) => {
        await page.$eval("section:last-of-type button", (it) => (it.scrollIntoView(false), it.click()));
        assert.ok(await areInView(page, "#board, nav"));
        assert.ok(
          await page.$$eval("html, #moves, #remarks, nav", (all) =>
            all.every((it) => it.scrollWidth <= it.clientWidth),
          ),
        );
      }));

    test("in Octi a captured pod is struck out, and a new prong is no arrow", () =>
      visit(browser, `${octiUrl}#6`, LAPTOP, async (page) => {
        assert.ok((await squares(page)).includes("b4, Blue pod with prongs N"));
        assert.ok(await page.$("#board path[fill=none][stroke='#ffc629'], #board path[fill=none][stroke='#e0232c']"));
        await page.click("tr[data-go='8']");
        assert.ok(await page.$("#board circle[fill='#e0232c']"));
        assert.ok(await page.$("#board path[fill='#ffc629']"));
        assert.match(await text(page, "#key"), /^Seat 1: 10 prongs, 0 in reserve, 1 lost/);
      }));

    // Firefox's driver cannot switch scripts off.
    if (name !== "Chromium") return;
    test("with scripts off there is a board, and its remark", () =>
      visit(browser, "about:blank", LAPTOP, async (page) => {
        await page.setJavaScriptEnabled(false);
        await page.goto(url);
        assert.match(await text(page, "#board title"), /to play move/);
        assert.ok(await areInView(page, "#remarks > .current"));
      }));
  });
}
