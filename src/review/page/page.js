// Chooses the frame that shows: "12" is move 12, "12-3" the third position of its better line, and
// "end" the last position. The address names it.

import { GOLD, RED, drawBoard, drawKey } from "./board.js";

/** @import { LastTurn, State } from "octello" */
/** @import { Mark } from "./board.js" */
/**
 * @typedef {{ name: string, caption: string, change: number[] }} Position
 * @typedef {{ legal?: string[], played?: number[], line?: number[][], values?: string[] }} Judgement
 */

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const [[list], [lineButton]] = [all("#moves"), all("[data-key=b]")];
/** `states.rs` writes these. @type {{ facts: [string, unknown][], positions: (Position & Judgement)[] }} */
const { facts, positions } = JSON.parse(all("#states")[0].textContent ?? "");

/** @type {(known: number[], change: number[]) => number[]} */
const changed = (known, change) => [
  ...known.filter((it) => !change.includes(it)),
  ...change.filter((it) => !known.includes(it)),
];
/** @param {number[]} known */
function stateOf(known) {
  const fields = known.map((it) => facts[it]);
  const pieces = fields.filter(([name]) => name === "pieces").map(([, piece]) => piece);
  return /** @type {State} */ ({ ...Object.fromEntries(fields), pieces });
}
/** @type {(known: number[]) => LastTurn} */
const turnTo = (known) => /** @type {LastTurn} */ (stateOf(known).last);

/** @type {Map<string, { known: number[], caption: string, marks: Mark[], legal?: string[] }>} */
const frames = new Map();
let known = /** @type {number[]} */ ([]);
for (const { name, caption, change, legal, played, line = [], values = [] } of positions) {
  known = changed(known, change);
  const steps = line.reduce((steps, change, index) => [...steps, changed(steps[index], change)], [known]);
  /** @type {(step: number, label?: string) => Mark[]} */
  const best = (step, label) => (steps[step] ? [{ turn: turnTo(steps[step]), colour: GOLD, label }] : []);
  const isBest = line.length === 0;
  const style = { colour: isBest ? GOLD : RED, label: values[0], isWide: !isBest };
  const marks = played ? [{ turn: turnTo(changed(known, played)), ...style }] : [];
  frames.set(name, { known, caption, legal, marks: [...marks, ...best(1, values[1])] });
  for (let step = 1; step <= line.length; step++) {
    const caption = `Better line for move ${name}, not played: ${step} of ${line.length}`;
    frames.set(`${name}-${step}`, { known: steps[step], caption, marks: best(step + 1) });
  }
}

const moves = positions.map((it) => it.name);
const mistakes = all("tr[data-mark^='?']").map((row) => row.dataset.go ?? "");
let [move, step, saving] = ["", 0, 0];

/** @param {string | undefined} name */
function show(name = "") {
  const frame = frames.get(name);
  if (!frame) return;
  [move, step] = [name.split("-")[0], Number(name.split("-")[1] ?? 0)];
  const state = stateOf(frame.known);
  all("#board")[0].innerHTML = drawBoard(state, frame.marks, frame.legal);
  all("#key")[0].innerHTML = drawKey(state);
  all("#caption")[0].textContent = frame.caption;
  document.body.classList.toggle("in-line", step > 0);
  lineButton.textContent = step > 0 ? "Back to game" : "Better line";
  lineButton.ariaDisabled = String(!frames.has(`${move}-1`));
  for (const it of all("[data-move], [data-go]"))
    it.classList.toggle("current", [move, name].includes(it.dataset.move ?? it.dataset.go ?? ""));
  // A row that can be seen stays where it is, under the pointer.
  const [row] = all("tr.current");
  const top = row.offsetTop - list.scrollTop;
  if (top + row.offsetHeight <= all("thead")[0].offsetHeight || top >= list.clientHeight)
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  // Browsers refuse addresses that come as fast as a held key repeats.
  clearTimeout(saving);
  saving = window.setTimeout(() => history.replaceState(null, "", `#${name}`), 100);
}

/** @type {(by: number) => string | undefined} */
const onward = (by) => (step === 0 ? moves[moves.indexOf(move) + by] : step + by === 0 ? move : `${move}-${step + by}`);
/** @type {Record<string, () => string | undefined>} */
const keys = {
  home: () => moves[0],
  end: () => "end",
  arrowleft: () => onward(-1),
  arrowright: () => onward(1),
  escape: () => move,
  b: () => (step > 0 ? move : `${move}-1`),
  m: () => mistakes.find((it) => Number(it) > Number(move)) ?? mistakes[0],
};

for (const link of all("[data-go]")) link.onclick = () => show(link.dataset.go);
for (const button of all("[data-key]")) button.onclick = () => show(keys[button.dataset.key ?? ""]());
document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  show(keys[key]());
};
window.onhashchange = () => show(location.hash.slice(1));
document.body.classList.add("scripted");
show([location.hash.slice(1), document.body.dataset.first].find((it) => frames.has(it ?? "")));
