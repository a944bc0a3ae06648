// Pictures and words for what the engine describes.

/** @import { Piece, State, Step } from "../dist/octello.js" */

/** Clockwise from north. */
const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const ARROWS = "↑↗→↘↓↙←↖";

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(name, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/**
 * The pieces on one square. A stack is laid out in rows, in the order of its ids.
 * @param {Piece[]} pieces
 */
export function drawPieces(pieces) {
  const side = Math.ceil(Math.sqrt(pieces.length));
  const picture = shape("svg", { viewBox: `-10 -10 ${20 * side} ${20 * side}` });
  pieces.forEach((piece, index) => {
    const group = shape("g", {
      transform: `translate(${20 * (index % side)} ${20 * Math.floor(index / side)})`,
      class: `seat${piece.seat}${piece.marked ? " marked" : ""}`,
    });
    for (const hole of piece.prongs ?? []) {
      const kind = piece.superprongs?.includes(hole) && !piece.spent?.includes(hole) ? "super" : "";
      group.append(shape("line", { y2: -8.8, transform: `rotate(${45 * DIRECTIONS.indexOf(hole)})`, class: kind }));
    }
    const body = shape("circle", { r: piece.prongs ? 5 : 8 });
    body.style.fill = piece.colour ?? "";
    group.append(body);
    picture.append(group);
  });
  return picture;
}

/** @param {Step} step */
export function caption({ kind, pods = [], captures, hole, vacates, superprong, free }) {
  /** @type {(direction: string) => string} */
  const arrow = (direction) => ARROWS[DIRECTIONS.indexOf(direction)];
  const words = [
    pods.some((id) => id.includes("[")) && pods.join(" "),
    free && "free",
    kind,
    superprong && "superprong",
    vacates && `${arrow(vacates)} to`,
    hole && arrow(hole),
    captures && (captures.length > 0 ? `and capture ${captures.join(" ")}` : "without capturing"),
  ];
  return words.filter(Boolean).join(" ");
}

/** @param {State} state */
export function hands({ discs, hands = [], seats }) {
  if (discs) return `Black ${discs[0]}, White ${discs[1]}`;
  const rows = hands.map(({ seat, prongs, superprongs, reserve, captured }) => {
    const supers = superprongs > 0 ? ` + ${superprongs} super` : "";
    return `${seats[seat - 1]}: prongs ${prongs}${supers}, reserve ${reserve}, captured ${captured}`;
  });
  return rows.join("\n");
}
