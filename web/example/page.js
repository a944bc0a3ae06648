// Plays any of Octello's games. It knows no rules: `query state` says what to draw, and `query steps`
// what can be clicked. The whole game is in the address, so it survives a reload and can be shared.

import { GOLD, drawKey } from "./board.js";
import { Client } from "./client.js";
import { chooseStep } from "./steps.js";
import { element, freeze, say, show } from "./view.js";
import { GAMES, PASS, areAllies, colours, goal, news, outcome } from "./words.js";

/** @import { State, Steps } from "octello" */
/** @import { Mark } from "./board.js" */

/** Your own move stays in view at least this long. */
const PAUSE_MILLISECONDS = 700;
const HINT_MILLISECONDS = 1000;

const level = /** @type {HTMLSelectElement} */ (element("level"));
const setup = /** @type {HTMLDialogElement} */ (element("setup"));
const form = /** @type {HTMLFormElement} */ (setup.querySelector("form"));

/** One engine answers for the rules and another plays, so that no download or search holds up the board. */
const referee = new Client();
/** @type {{ client: Client, ready: Promise<unknown> } | undefined} */
let player;
let game = readAddress();
/** Whatever is in hand for the position on show. It is aborted when that changes. */
let work = new AbortController();
/** The steps of the turn that you are making. */
let steps = /** @type {string[]} */ ([]);

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** A line break would start another command. @type {(name: string) => string[]} */
  const words = (name) => fields.get(name)?.match(/\S+/g) ?? [];
  /** @type {(name: string, most: number, usual: number) => number} */
  const number = (name, most, usual) => Math.min(Math.max(parseInt(fields.get(name) ?? "") || usual, 1), most);
  return {
    variant: words("variant").join("+") || "othello",
    side: number("side", 2, 1),
    level: number("level", 10, 3),
    seconds: number("seconds", 3600, 2),
    position: words("position").join(" "),
    moves: words("moves"),
  };
}

function address() {
  const fields = Object.entries({ ...game, moves: game.moves.join(" ") }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string[]} moves */
const position = (moves) => `position ${game.position ? `fen ${game.position}` : "startpos"} moves ${moves.join(" ")}`;

/** @type {(question: string, moves: string[], signal: AbortSignal) => Promise<any>} */
async function query(question, moves, signal) {
  const answer = await referee.ask(
    `setoption name Variant value ${game.variant}\n${position(moves)}\nquery ${question}`,
  );
  signal.throwIfAborted();
  return JSON.parse(answer);
}

/** Drops the work in hand, and does this instead. @param {(signal: AbortSignal) => Promise<void>} task */
function begin(task) {
  work.abort();
  const { signal } = (work = new AbortController());
  player?.client.stop();
  freeze();
  task(signal).catch((error) => {
    if (signal.aborted) return;
    const trouble = /fetch|weights|load|module/.test(error.message)
      ? "Octello could not be downloaded"
      : "This game cannot be played";
    say(`${trouble} (${error.message}).`, [{ label: "Try again", act: () => location.reload() }]);
  });
}

/** Starts the player, which downloads this game's weights while you think. */
function startPlayer() {
  const client = new Client();
  const ready = client.ask(`setoption name Variant value ${game.variant}\nisready`);
  // A failure is told when a move is wanted.
  ready.catch(() => {});
  return { client, ready };
}

/** @type {(state: State, marks: Mark[], message: string, signal: AbortSignal) => Promise<Client>} */
async function readyPlayer(state, marks, message, signal) {
  const { client, ready } = (player ??= startPlayer());
  show(state, "Downloading Octello's evaluation…", { marks });
  await ready;
  signal.throwIfAborted();
  say(message);
  return client;
}

/** @type {(state: State, isYours: boolean, isOver: boolean) => void} */
function showPanel(state, isYours, isOver) {
  const names = colours(state).map((it, index) => `${it} (${areAllies(index + 1, game.side) ? "you" : "Octello"})`);
  element("goal").textContent = goal(state, game.side);
  element("key").innerHTML = drawKey(state, names);
  element("undo").ariaDisabled = String(game.moves.length < (game.position ? 1 : game.side));
  const canHurry = !isYours && !isOver;
  element("hint").ariaDisabled = String(isOver);
  element("hint").textContent = canHurry ? "Move now" : "Hint";
  element("hint").onclick = () => (canHurry ? player?.client.stop() : begin((signal) => play(signal, true)));
}

/**
 * Plays on from the position in `game`.
 * @param {AbortSignal} signal
 * @param {boolean} wantsHint
 */
async function play(signal, wantsHint = false) {
  for (; ; wantsHint = false) {
    steps = [];
    const state = /** @type {State} */ (await query("state", game.moves, signal));
    const isOver = state.result !== "none";
    const isYours = areAllies(state.seat, game.side);
    player ??= startPlayer();
    history.replaceState(null, "", address());
    showPanel(state, isYours, isOver);

    let told = state.last ? news(state, state.last) : "";
    /** A disc that has been played shows by itself. @type {Mark[]} */
    let marks = state.last && !state.discs ? [{ turn: state.last, colour: "#c9d1d6" }] : [];
    if (isOver) return show(state, `${told} ${outcome(state, game.side)}`, { marks });
    if (wantsHint) [told, marks] = await hint(state, signal);
    const turn = await (isYours ? yourTurn(state, told, marks, signal) : enginesTurn(state, told, marks, signal));
    signal.throwIfAborted();
    game.moves.push(turn);
  }
}

/** @type {(state: State, told: string, marks: Mark[], signal: AbortSignal) => Promise<string>} */
async function yourTurn(state, told, marks, signal) {
  for (;;) {
    const open = /** @type {Steps} */ (await query(`steps ${steps.join(" ")}`, game.moves, signal));
    if (open.turn !== null) return open.turn;
    const { step } = await chooseStep({ ...state, pieces: open.pieces }, open.steps, told, marks);
    freeze();
    steps.push(step);
    element("undo").ariaDisabled = "false";
    [told, marks] = ["", []];
  }
}

/** @type {(state: State, told: string, marks: Mark[], signal: AbortSignal) => Promise<string>} */
async function enginesTurn(state, told, marks, signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  const client = await readyPlayer(state, marks, `${told} Octello is thinking…`, signal);
  const search = client.ask(
    `setoption name Level value ${game.level}\n${position(game.moves)}\ngo movetime ${1000 * game.seconds}`,
  );
  return (await Promise.all([search, pause]))[0];
}

/**
 * `go infinite` is at full strength, whatever the level.
 * @type {(state: State, signal: AbortSignal) => Promise<[string, Mark[]]>}
 */
async function hint(state, signal) {
  const client = await readyPlayer(state, [], "Looking for a hint…", signal);
  setTimeout(() => signal.aborted || client.stop(), HINT_MILLISECONDS);
  const best = await client.ask(`${position(game.moves)}\ngo infinite`);
  signal.throwIfAborted();
  const { last: turn } = await query("state", [...game.moves, best], signal);
  return [`Hint: ${news(state, turn)}`, [{ turn, colour: GOLD }]];
}

/**
 * Goes back to the start of the turn that you are making, or else to before your last move.
 * @param {AbortSignal} signal
 */
async function undo(signal) {
  for (let count = steps.length > 0 ? -1 : game.moves.length - 1; count >= 0; count--) {
    const { seat } = await query("state", game.moves.slice(0, count), signal);
    if (!areAllies(seat, game.side) || game.moves[count] === PASS) continue;
    game.moves.length = count;
    break;
  }
  await play(signal);
}

function open() {
  game = readAddress();
  level.value = String(game.level);
  player?.client.close();
  player = undefined;
  begin(play);
}

level.append(...Array.from({ length: 10 }, (_, index) => new Option(`Level ${index + 1}`, `${index + 1}`)));
level.onchange = () => {
  game.level = Number(level.value);
  history.replaceState(null, "", address());
};
element("undo").onclick = () => begin(undo);
element("rules").onclick = () =>
  /** @type {HTMLDialogElement} */ (element(/^octi/i.test(game.variant) ? "octi-rules" : "reversi-rules")).showModal();

form.game.append(...Object.entries(GAMES).map(([name, [title]]) => new Option(title, name)));
const showModifiers = (form.game.onchange = () => (form.modifiers.disabled = !form.game.value.startsWith("octi")));
element("new").onclick = () => {
  const [name, ...modifiers] = game.variant.split("+");
  [form.game.value, form.side.value, form.seconds.value] = [name in GAMES ? name : "othello", game.side, game.seconds];
  for (const box of form.modifier) box.checked = modifiers.includes(box.value);
  showModifiers();
  setup.showModal();
};
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("value") !== "start") return;
  const variant = [form.game.value, ...new FormData(form).getAll("modifier")].join("+");
  game = { ...game, variant, side: form.side.value, seconds: form.seconds.value, position: "", moves: [] };
  // Back then returns to the game before.
  history.pushState(null, "", address());
  open();
});
window.onhashchange = open;
open();
