// Plain words for the games, and for what the engine describes.

import { COLOURS, numberOf } from "./board.js";

/** @import { Direction, LastTurn, Piece, State, Step } from "octello" */

export const PASS = "0000";
const MOST_DISCS = "End with the most discs.";

/** Each game's title and goal. @type {Record<string, [string, string]>} */
export const GAMES = {
  othello: ["Othello", MOST_DISCS],
  "othello-6": ["Othello, 6×6", MOST_DISCS],
  "othello-10": ["Othello, 10×10", MOST_DISCS],
  reversi: ["Reversi: an empty centre", MOST_DISCS],
  "reversi-6": ["Reversi, 6×6", MOST_DISCS],
  "reversi-10": ["Reversi, 10×10", MOST_DISCS],
  "octi-kids": ["Octi for beginners: a small board", "Get a pod onto any enemy base."],
  "octi-fast": ["Fast Octi: take one base", "Get a pod onto any enemy base."],
  octi: ["Full Octi: take all three bases", "Stand on all three enemy bases at once."],
  "octi-four": ["Octi for four: two teams", "Put both enemies out, by reaching their bases."],
};

/** @type {(hole?: Direction | null) => string} */
export const compass = (hole) =>
  [...(hole ?? "")].map((it) => ({ n: "north", e: "east", s: "south", w: "west" })[it]).join("-");

/** Odd seats are one team, and even seats the other. @type {(seat: number, other: number) => boolean} */
export const areAllies = (seat, other) => seat % 2 === other % 2;

/** @type {(state: State) => string[]} */
export const colours = ({ discs, seats }) => (discs ? seats : COLOURS.slice(0, seats.length));

/** @type {(state: State, side: number) => string} */
export function goal(state, side) {
  const yours = colours(state).filter((_, index) => areAllies(index + 1, side));
  return `You are ${yours.join(" and ")}. ${GAMES[state.variant.split("+")[0]][1]}`;
}

/** @type {(state: State, side: number) => string} */
export function outcome({ result, reason }, side) {
  return `${result === "draw" ? "A draw" : result === `p${side}win` ? "You win" : "Octello wins"}: ${reason}.`;
}

/** Such as "Red moves e7–e5 and captures a pod." @type {(state: State, turn: LastTurn) => string} */
export function news(state, { turn, seat, square, hole, paths = [], captured = [] }) {
  const deeds = [
    turn === PASS && "has no move, and passes",
    paths.length > 0 && `moves ${paths.map((it) => it.join("–")).join(", ")}`,
    square &&
      (state.discs
        ? `plays ${square}`
        : hole
          ? `points a prong ${compass(hole)} on ${square}`
          : `brings in a pod on ${square}`),
    captured.length > 0 && `captures on ${[...new Set(captured.map((it) => it.square))].join(", ")}`,
  ];
  return `${colours(state)[seat - 1]} ${deeds.filter(Boolean).join(" and ")}.`;
}

/** The pods that a step would capture from the mover's own team. @type {(state: State, step: Step) => Piece[]} */
export const ownVictims = ({ pieces, seat }, { captures = [] }) =>
  pieces.filter((it) => captures.includes(it.id ?? "") && areAllies(it.seat, seat));

/** What a button for a step says. @type {(state: State, step: Step) => string} */
export function caption(state, step) {
  const { kind, captures = [], vacates, superprong, free } = step;
  const numbers = captures.map(numberOf);
  const whose = ownVictims(state, step).length > 0 ? "your own" : "the enemy";
  const captions = {
    place: "Place a disc",
    add: superprong ? "Add the superprong" : "Add a prong",
    reposition: `Move the ${compass(vacates)} prong here`,
    enter: "Bring in a reserve pod",
    liberate: "Free a lost pod",
    lift: "Move these together",
    step: "Step",
    jump:
      captures.length > 0
        ? `Capture ${whose} pod${captures.length > 1 ? "s" : ""} ${numbers.join(", ")}`.trim()
        : "Jump without capturing",
    stop: "Stop jumping here",
    pass: "Pass",
  };
  return captions[kind] + (free ? ", as a free move" : "");
}
