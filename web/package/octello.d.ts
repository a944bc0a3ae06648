/** How to start an engine. */
export interface Options {
  /** Gets each line that the engine writes, without its line break. */
  onLine(line: string): void;
  /** Gets a fault that has closed the engine. Without it the fault is thrown. */
  onError?(error: Error): void;
  /** The folder of `octello.wasmz` and the weights, if they are not beside `octello.js`. */
  assets?: string | URL;
}

/** An engine in a worker of its own. The first line decides between UGI, GTP and NBoard. */
export class Octello {
  private constructor();
  /** Loads the engine. A game's weights are fetched at its first `isready` or search. */
  static start(options: Options): Promise<Octello>;
  /** Sends one or more lines. It throws once the engine has been closed or has quit. */
  send(lines: string): void;
  /** Ends the engine at once, with no more replies. */
  close(): void;
}

export type Direction = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";

/** A disc or a pod. Seats count from 1. */
export interface Piece {
  square: string;
  seat: number;
  /** Reversi. */
  colour?: "black" | "white";
  /** Octi: the name by which steps know a pod on the board. */
  id?: string;
  /** Octi: every filled hole, superprongs included. */
  prongs?: Direction[];
  superprongs?: Direction[];
  /** Octi: the superprongs that have made their free move in this turn. */
  spent?: Direction[];
  /** Octi: it will be captured when the turn ends. */
  marked?: boolean;
  /** Octi: the next step must be this pod's. */
  moving?: boolean;
}

/** What an Octi seat has off the board. */
export interface Hand {
  seat: number;
  reserve: number;
  captured: number;
  prongs: number;
  superprongs: number;
  out: boolean;
}

/** A turn that has been played. */
export interface LastTurn {
  turn: string;
  seat: number;
  /** Where a disc, a pod or a prong was put. */
  square: string | null;
  /** Reversi. */
  flipped?: string[];
  /** Octi. */
  hole?: Direction | null;
  paths?: string[][];
  captured?: Piece[];
}

/** The answer to `query state`. */
export interface State {
  variant: string;
  position: string;
  ply: number;
  seat: number;
  seats: string[];
  result: "p1win" | "p2win" | "draw" | "none";
  reason: string | null;
  columns: number;
  rows: number;
  /** The names of the squares, in rows from the top. */
  board: string[][];
  pieces: Piece[];
  last: LastTurn | null;
  /** Reversi. */
  discs?: [black: number, white: number];
  /** Octi. */
  bases?: { square: string; seat: number }[];
  neutral?: string[];
  hands?: Hand[];
}

/** One choice in a turn. */
export interface Step {
  /** The word to send back. */
  step: string;
  kind: "place" | "add" | "reposition" | "enter" | "liberate" | "lift" | "step" | "jump" | "stop" | "pass";
  from?: string;
  /** The `id` of each pod that acts. */
  pods?: string[];
  to?: string;
  over?: string;
  captures?: string[];
  flips?: string[];
  hole?: Direction;
  vacates?: Direction;
  superprong?: boolean;
  free?: boolean;
}

/** One of the `threats` that `query threats` gives, with a turn that carries it out. */
export interface Threat extends LastTurn {
  kind: "capture" | "base" | "win";
  /** The square of the pods or of the base. */
  target: string | null;
}

/** The answer to `query steps`. */
export interface Steps {
  steps: Step[];
  /** The turn to play, once the steps make a whole one. */
  turn: string | null;
  /** The board after the steps. */
  pieces: Piece[];
}
