// Plays any of Octello's games by clicking. It knows no rules: `query state` says what to draw, and
// `query steps` what can be clicked.

import { Octello } from "../dist/octello.js";
import { caption, drawPieces, hands } from "./draw.js";

/** @import { State, Step, Steps } from "../dist/octello.js" */

/** @type {(id: string) => HTMLSelectElement} */
const element = (id) => /** @type {HTMLSelectElement} */ (document.getElementById(id));
/** @type {(text: string) => void} */
const say = (text) => void (element("status").textContent = text);

/** Who waits for each `response` or `bestmove`, which come in the order asked. */
const askers = /** @type {((answer: string) => void)[]} */ ([]);
/** Counts the games begun, so that an answer for an earlier one is dropped. */
let game = 0;

/** @type {(error: Error) => never} */
function fail(error) {
  game += 1;
  say(error.message);
  throw error;
}

const engine = await Octello.start({
  onLine(line) {
    const answer = /^(?:response|bestmove) (.*)/.exec(line);
    if (answer) askers.shift()?.(answer[1]);
    else if (line.startsWith("info string error: ")) fail(new Error(line.slice("info string ".length)));
  },
  onError: fail,
}).catch(fail);

/** @type {(command: string) => Promise<string>} */
function ask(command) {
  const askedIn = game;
  engine.send(command);
  return new Promise((resolve) => askers.push((answer) => askedIn === game && resolve(answer)));
}

async function play() {
  game += 1;
  engine.send(`stop\nsetoption name Variant value ${element("variant").value}`);
  for (;;) {
    const state = /** @type {State} */ (JSON.parse(await ask("query state")));
    // You play the odd seats, which are one team.
    const isYours = state.seat % 2 === 1;
    const isOver = state.result !== "none";
    element("hands").textContent = hands(state);
    element("hurry").disabled = isYours || isOver;
    document.body.dataset.ply = String(state.ply);
    show(state, { steps: [], turn: null, pieces: state.pieces });
    if (isOver) return say(`${outcome(state)}: ${state.reason}.`);
    say(`${state.seats[state.seat - 1]} to move: ${isYours ? "you" : "Octello is thinking"}.`);
    engine.send(`setoption name Level value ${element("level").value}`);
    engine.send(`move ${await (isYours ? buildTurn(state) : ask("go movetime 2000"))}`);
  }
}

/** @param {State} state */
function outcome({ result }) {
  return result === "draw" ? "A draw" : result === "p1win" ? "You win" : "Octello wins";
}

/** @param {State} state */
async function buildTurn(state) {
  let words = /** @type {string[]} */ ([]);
  for (;;) {
    const open = /** @type {Steps} */ (JSON.parse(await ask(`query steps ${words.join(" ")}`)));
    if (open.turn !== null) return open.turn;
    const step = await choose(state, open, words.length > 0);
    show(state, { ...open, steps: [] });
    words = step ? [...words, step.step] : [];
  }
}

/**
 * Waits for the clicks that pick one step, or null to begin the turn again.
 * @param {State} state
 * @param {Steps} open
 * @param {boolean} hasBegun
 * @returns {Promise<Step | null>}
 */
function choose(state, open, hasBegun) {
  const { steps } = open;
  return new Promise((resolve) => {
    /** @type {(selected: string | undefined, listed: Step[]) => void} */
    const offer = (selected, listed) => {
      show(state, open, selected, (square) => {
        const moves = steps.filter((it) => it.to === square && it.from && it.from === selected);
        const drops = steps.filter((it) => it.to === square && !it.from);
        const own = steps.filter((it) => it.from === square);
        if (moves.length === 1) resolve(moves[0]);
        else if (moves.length > 1) offer(selected, moves);
        else if (drops.length === 1 && own.length === 0) resolve(drops[0]);
        else offer(square, [...drops, ...own.filter((it) => !it.to)]);
      });
      const offBoard = steps.filter((it) => !it.from && !it.to);
      const buttons = [...listed, ...offBoard].map((it) => button(caption(it), () => resolve(it)));
      if (hasBegun) buttons.push(button("start again", () => resolve(null)));
      element("choices").replaceChildren(...buttons);
    };
    offer(open.pieces.find((piece) => piece.moving)?.square, []);
  });
}

/**
 * @param {State} state
 * @param {Steps} open
 * @param {string} [selected]
 * @param {(square: string) => void} [onClick]
 */
function show(state, { steps, pieces }, selected, onClick) {
  const touched = [state.last?.square, ...(state.last?.paths ?? []).flat()];
  const squares = state.board.flat().map((square) => {
    const cell = button("", () => onClick?.(square));
    cell.dataset.square = cell.ariaLabel = square;
    const base = state.bases?.find((it) => it.square === square);
    if (base) cell.classList.add("base", `seat${base.seat}`);
    cell.classList.toggle("neutral", state.neutral?.includes(square) ?? false);
    cell.classList.toggle("last", touched.includes(square));
    cell.classList.toggle("selected", square === selected);
    cell.classList.toggle("source", steps.some((it) => it.from === square));
    cell.classList.toggle("target", steps.some((it) => it.to === square && (it.from ?? selected) === selected));
    cell.append(drawPieces(pieces.filter((it) => it.square === square)));
    return cell;
  });
  element("board").style.gridTemplateColumns = `repeat(${state.columns}, 1fr)`;
  element("board").replaceChildren(...squares);
  element("choices").replaceChildren();
}

/** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });

element("variant").append(...(await ask("query variants")).split(" ").map((name) => new Option(name)));
for (let level = 1; level <= 10; level++) element("level").append(new Option(String(level)));
element("level").value = "3";
element("variant").onchange = element("new").onclick = play;
element("hurry").onclick = () => engine.send("stop");
play();
