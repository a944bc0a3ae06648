// Draws the answer to `query state` as SVG markup, for the review page and the example page alike.
// Squares are 100 wide. Nothing is escaped, since all the text is the engine's own.

/** @import { Direction, LastTurn, Piece, State } from "octello" */
/** @typedef {{ turn: LastTurn, colour: string, label?: string, isWide?: boolean }} Mark */

export const COLOURS = ["Blue", "Red", "Green", "Orange"];
export const [GOLD, RED, INK] = ["#ffc629", "#e0232c", "#1d2327"];
const PODS = ["#1f5fa8", "#c0392b", "#1f7a4d", "#b96400"];
const BASES = ["#c6dbf3", "#f5c9c2", "#bfe3cd", "#fbd9a8"];
const ANGLES = { n: 0, ne: 45, e: 90, se: 135, s: 180, sw: 225, w: 270, nw: 315 };
const OCTAGON = "M-11-27h22l16 16v22l-16 16h-22l-16-16v-22z";

/** @type {(text: string, size: number, fill: string, x?: number, y?: number) => string} */
const write = (text, size, fill, x = 0, y = 0) =>
  `<text x="${x}" y="${y + 0.36 * size}" font-size="${size}" fill="${fill}" text-anchor="middle">${text}</text>`;
/** @type {(side: number, style: string) => string} */
const tile = (side, style) => `<rect x="${-side / 2}" y="${-side / 2}" width="${side}" height="${side}" ${style}/>`;

/** @type {(state: State, square: string) => number[]} */
function centre({ board, columns }, square) {
  const index = board.flat().indexOf(square);
  return [100 * (index % columns), 100 * Math.floor(index / columns)];
}

/** @type {(state: State, square: string, shapes: string, attributes?: string) => string} */
export const onSquare = (state, square, shapes, attributes = "") =>
  `<g transform="translate(${centre(state, square)})" ${attributes}>${shapes}</g>`;

/** A pod's place in its stack, from 1, or nothing if it is alone. @param {string} [id] */
export const numberOf = (id) => id?.match(/\[(\d+)/)?.[1] ?? "";

/** @param {Piece} piece */
function drawPiece({ seat, colour, id, prongs = [], superprongs = [], spent = [], marked }) {
  if (colour) return `<circle r="42" fill="${colour}" stroke="${INK}" stroke-width="2"/>`;
  const holes = prongs.map((hole) => {
    const stroke = superprongs.includes(hole) && !spent.includes(hole) ? "#a63df5" : INK;
    return `<path d="M0 0v-43" stroke="${stroke}" stroke-width="9" transform="rotate(${ANGLES[hole]})"/>`;
  });
  const body = `<path d="${OCTAGON}" fill="${PODS[seat - 1]}" stroke="${INK}" stroke-width="2"/>`;
  const shapes = holes.join("") + body + write(numberOf(id), 48, "#fff");
  return `<g stroke-linecap="round" opacity="${marked ? 0.35 : 1}">${shapes}</g>`;
}

/** A piece by itself, to stand among words. @param {Piece} piece */
export const drawIcon = (piece) => `<svg class="icon" viewBox="-50 -50 100 100">${drawPiece(piece)}</svg>`;

/** A stack shares its square, so that every prong shows. @type {(state: State, pod: Piece) => string} */
function placeInStack({ pieces }, pod) {
  const height = pieces.filter((it) => it.square === pod.square).length;
  const [index, side] = [Number(numberOf(pod.id) || 1) - 1, Math.ceil(Math.sqrt(height))];
  if (height === 2) return `scale(0.6) translate(${66 * index - 33} ${66 * index - 33})`;
  const offset = [index % side, Math.floor(index / side)].map((it) => 100 * it - 50 * (side - 1));
  return `scale(${1 / side}) translate(${offset})`;
}

/** @type {(hole: Direction, fill: string, radius: number, reach?: number) => string} */
export const drawNewProng = (hole, fill, radius, reach = 56) =>
  `<g stroke="${INK}" stroke-width="4" transform="rotate(${ANGLES[hole]}) translate(0 ${-reach})">
    <path d="M0 0v${reach - 28}" stroke-dasharray="4" pointer-events="none"/>
    <circle r="${radius}" fill="${fill}" stroke-width="2"/>
    <path d="M-9 0h18M0-9v18" transform="rotate(${-ANGLES[hole]})"/>
  </g>`;

/** @type {(state: State, from: string, to: string, mark: Mark) => string} */
function drawHop(state, from, to, { colour, isWide }) {
  const [start, spans] = [centre(state, from), [100 * state.columns, 100 * state.rows]];
  const gaps = centre(state, to).map((it, axis) => it - start[axis]);
  const [x, y] = gaps.map((gap, axis) => (Math.abs(gap) > 200 ? gap - Math.sign(gap) * spans[axis] : gap));
  const [shaft, head] = isWide ? [12, 30] : [5, 16];
  /** @type {(tail: number, neck: number) => string} */
  const arrow = (tail, neck) =>
    `<path d="M${tail} ${-shaft}H${neck}V${-head}L${neck + 28 + shaft} 0L${neck} ${head}V${shaft}H${tail}z"
      fill="${colour}" stroke="${INK}" transform="rotate(${(Math.atan2(y, x) * 180) / Math.PI})"/>`;
  if (x === gaps[0] && y === gaps[1]) return onSquare(state, from, arrow(28, Math.hypot(x, y) - 44));
  // A hop off the edge of a torus leaves on one side and arrives on the other.
  return onSquare(state, from, arrow(28, 44)) + onSquare(state, to, arrow(-72, -52));
}

/** A wide mark shows round a narrow one that is drawn over it. @type {(state: State, mark: Mark) => string} */
function drawMark(state, mark) {
  const { turn, colour, label = "", isWide } = mark;
  const { square, hole, paths = [], captured = [] } = turn;
  const outlined = (/** @type {string} */ path) =>
    `<path ${path} fill="none" stroke="${INK}" stroke-width="${isWide ? 18 : 10}"/>
    <path ${path} fill="none" stroke="${colour}" stroke-width="${isWide ? 15 : 7}"/>`;
  const shapes = paths.flatMap((path) => path.slice(1).map((to, hop) => drawHop(state, path[hop], to, mark)));
  const disc = tile(86, `rx="12" fill="${colour}"`) + write(label, 30, colour === RED ? "#fff" : INK);
  const pod = outlined(`d="${OCTAGON}" stroke-dasharray="16 8" transform="scale(1.4)"`);
  const prong = hole && drawNewProng(hole, colour, isWide ? 23 : 15);
  if (square) shapes.push(onSquare(state, square, state.discs ? disc : prong || pod));

  // A stack may hold like pods, of which only some are taken.
  const spared = [...state.pieces];
  for (const victim of captured) {
    const index = spared.findIndex((it) => it.square === victim.square && describe(it) === describe(victim));
    const place = index < 0 ? "" : placeInStack(state, spared.splice(index, 1)[0]);
    shapes.push(onSquare(state, victim.square, outlined(`d="M-28-28l56 56m0-56l-56 56" transform="${place}"`)));
  }
  return shapes.join("");
}

/** What a screen reader says of a piece. @param {Piece} piece */
export function describe({ colour, seat, prongs = [], superprongs = [], marked }) {
  if (colour) return `${colour} disc`;
  const holes = prongs.map((hole) => hole.toUpperCase() + (superprongs.includes(hole) ? " (super)" : "")).join(" ");
  return `${COLOURS[seat - 1]} pod with ${holes ? `prongs ${holes}` : "no prongs"}${marked ? ", captured" : ""}`;
}

/** @type {(state: State, square: string, isTarget: boolean) => string} */
function drawSquare(state, square, isTarget) {
  const { discs, last } = state;
  const stack = state.pieces.filter((it) => it.square === square);
  const owner = state.bases?.find((it) => it.square === square)?.seat;
  const isNeutral = state.neutral?.includes(square);
  const isTouched = [last?.square, last?.paths, last?.flipped].flat(2).includes(square);
  const fill = discs ? "#3f9468" : owner ? BASES[owner - 1] : isNeutral ? "#dedbd2" : "#faf6ec";
  const shapes = [
    tile(100, `fill="${fill}" stroke="${discs ? "#1f5c3d" : "#cfc6b0"}" stroke-width="2"`),
    isTouched && tile(90, `rx="8" fill="none" stroke="${discs ? "#9cd3b4" : "#8a949b"}" stroke-width="4"`),
    ...stack.map((it) => `<g transform="${placeInStack(state, it)}">${drawPiece(it)}</g>`),
    discs && square === last?.square && `<circle r="8" fill="${RED}"/>`,
    isTarget && `<circle class="target" r="14" fill="${discs ? "#17492f" : GOLD}" stroke="${INK}"/>`,
  ];
  const ground = owner ? `${COLOURS[owner - 1]} base` : isNeutral && "neutral";
  const words = [square, ground, stack.map(describe).join("; ") || "empty", isTarget && "legal move"];
  const attributes = `data-square="${square}" role="img" aria-label="${words.filter(Boolean).join(", ")}"`;
  return onSquare(state, square, shapes.filter(Boolean).join(""), attributes);
}

/**
 * Each square is a group with `data-square`. `marks` are turns to show, and `targets` get a dot.
 * @type {(state: State, marks?: Mark[], targets?: string[]) => string}
 */
export function drawBoard(state, marks = [], targets = []) {
  const { board, variant } = state;
  const [width, height] = [100 * state.columns, 100 * state.rows];
  const squares = board.flat().map((square) => drawSquare(state, square, targets.includes(square)));
  const letters = board[0].map((square, column) => write(square[0], 28, "#667078", 100 * column, -72));
  const numbers = board.map(([square], row) => write(square.slice(1), 28, "#667078", -72, 100 * row));
  return `<svg viewBox="-92 -92 ${width + 64} ${height + 56}" overflow="visible" role="group" aria-label="The board">
    ${squares.join("")}
    <g pointer-events="none" aria-hidden="true" font-weight="600">
      <rect x="-50" y="-50" width="${width}" height="${height}" fill="none" stroke="${INK}" stroke-width="4"
        stroke-dasharray="${variant.includes("edgeless") ? "14 10" : "none"}"/>
      ${[...letters, ...numbers, ...marks.map((it) => drawMark(state, it))].join("")}
    </g>
  </svg>`;
}

/** An HTML line for each seat, with its colour and what it has. @type {(state: State, names?: string[]) => string} */
export function drawKey({ seats, discs, hands = [], seat: mover, result }, names = seats) {
  const holdings = hands.map(({ out, prongs, superprongs, reserve, captured }) => {
    const supers = superprongs > 0 ? ` + ${superprongs} super` : "";
    return out ? "out" : `${prongs} prong${prongs === 1 ? "" : "s"}${supers}, ${reserve} in reserve, ${captured} lost`;
  });
  const lines = seats.map((name, index) => {
    const colour = discs && (name === "Black" ? "black" : "white");
    const has = discs ? discs[colour === "black" ? 0 : 1] : holdings[index];
    const kind = has === "out" ? "out" : index + 1 === mover && result === "none" ? "mover" : "";
    return `<div class="${kind}">${drawIcon({ square: "", seat: index + 1, colour })}${names[index]}: ${has}</div>`;
  });
  return lines.join("");
}
