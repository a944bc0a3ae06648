// Puts a board, a message and some buttons on the page, and keeps the keyboard's place among them.

import { drawBoard, drawNewProng, onSquare } from "./board.js";
import { compass } from "./words.js";

/** @import { Direction, State } from "octello" */
/** @import { Mark } from "./board.js" */
/** @typedef {{ label: string, act(): void, icon?: string, isPressed?: boolean, isWarning?: boolean }} Choice */
/**
 * @typedef {object} Scene
 * @property {Mark[]} [marks]
 * @property {string[]} [targets] The squares that get a dot.
 * @property {string} [selected]
 * @property {{ hole: Direction, act(): void }[]} [holes] Where the selected pod can take a prong.
 * @property {Choice[]} [choices]
 * @property {boolean} [isQuestion] Whether the keyboard should go to the choices.
 * @property {(square?: string) => void} [onSquare] Gets a clicked square, or none for Esc.
 */

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [board, choices] = [element("board"), element("choices")];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The square that Tab reaches. */
let cursor = "";

/**
 * The second half of a double click would land on whatever the first half brought up.
 * @type {(act: () => void) => (event: MouseEvent) => void}
 */
const once = (act) => (event) => void (event.detail < 2 && act());

/** @type {(part: SVGElement, act: () => void) => void} */
function makeButton(part, act) {
  part.setAttribute("role", "button");
  part.onclick = once(act);
  part.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) act();
  };
}

/** @param {Choice} choice */
function drawChoice({ label, act, icon, isPressed, isWarning }) {
  const button = Object.assign(document.createElement("button"), { ariaLabel: label, onclick: once(act) });
  if (icon) button.innerHTML = icon;
  else button.textContent = label;
  button.classList.toggle("warning", isWarning === true);
  if (isPressed !== undefined) button.ariaPressed = String(isPressed);
  return button;
}

/** @type {(message: string, offered?: Choice[]) => void} */
export function say(message, offered = []) {
  if (element("status").textContent !== message) element("status").textContent = message;
  choices.replaceChildren(...offered.map(drawChoice));
}

/** Leaves the board to be looked at, and not played on, until the next `show`. */
export function freeze() {
  for (const part of [...board.querySelectorAll("g"), ...choices.querySelectorAll("button")])
    part.onclick = part.onkeydown = null;
  board.onkeyup = choices.onkeyup = null;
  delete board.dataset.ply;
}

/** @type {(state: State, message: string, scene?: Scene) => void} */
export function show(state, message, scene = {}) {
  const focused = document.activeElement;
  const hadFocus = board.contains(focused) || choices.contains(focused);
  board.innerHTML = drawBoard(state, scene.marks, scene.targets);
  const picture = /** @type {SVGElement} */ (board.firstElementChild);
  const squares = [...picture.querySelectorAll("g")].filter((it) => it.dataset.square);
  const names = state.board.flat();
  if (!names.includes(cursor)) cursor = state.pieces.find((it) => it.seat === state.seat)?.square ?? names[0];
  for (const [index, square] of squares.entries()) {
    makeButton(square, () => scene.onSquare?.(names[index]));
    square.tabIndex = names[index] === cursor ? 0 : -1;
    square.addEventListener("focus", () => {
      cursor = names[index];
      for (const other of squares) other.tabIndex = other === square ? 0 : -1;
    });
    if (names[index] !== scene.selected) continue;
    square.firstElementChild?.setAttribute("fill", "#ffe28a");
    square.setAttribute("aria-pressed", "true");
  }
  // A finger needs a larger + than a mouse does.
  const [radius, reach] = matchMedia("(pointer: coarse)").matches ? [33, 88] : [22, 62];
  for (const { hole, act } of scene.holes ?? []) {
    const attributes = `data-hole="${hole}" tabindex="0" aria-label="Prong to the ${compass(hole)}"`;
    const handle = drawNewProng(hole, "#ffffffd0", radius, reach);
    picture.insertAdjacentHTML("beforeend", onSquare(state, scene.selected ?? "", handle, attributes));
    makeButton(/** @type {SVGElement} */ (picture.lastElementChild), act);
  }
  say(message, scene.choices);
  if (scene.onSquare) board.dataset.ply = String(state.ply);

  board.onkeyup = choices.onkeyup = (event) => void (event.key === "Escape" && scene.onSquare?.());
  board.onkeydown = (event) => {
    const [right, down] = ARROWS[event.key] ?? [];
    if (right === undefined || event.altKey) return;
    event.preventDefault();
    const at = names.indexOf(cursor);
    squares[names.indexOf(state.board[Math.floor(at / state.columns) + down]?.[(at % state.columns) + right])]?.focus();
  };
  const buttons = [...choices.querySelectorAll("button")];
  const samePod = buttons.find((it) => it.querySelector("svg") && it.ariaLabel === focused?.ariaLabel);
  if (hadFocus) (scene.isQuestion ? buttons[0] : (samePod ?? squares[names.indexOf(cursor)])).focus();
}
