// Lets a person pick one of the steps that `query steps` offers.

import { describe, drawIcon } from "./board.js";
import { show } from "./view.js";
import { caption, colours, ownVictims } from "./words.js";

/** @import { State, Step } from "octello" */
/** @import { Mark } from "./board.js" */
/** @import { Choice } from "./view.js" */

/**
 * What must be selected for a step to show: its square, or the button of a pod that is off the board.
 * @param {Step} step
 */
const sourceOf = ({ from, kind }) => from ?? (kind === "enter" || kind === "liberate" ? kind : undefined);

/**
 * The steps of exactly these pods. Of pods that are alike, the engine offers only the first.
 * @type {(state: State, steps: Step[], ids: string[]) => Step[]}
 */
function stepsOf({ pieces }, steps, ids) {
  /** @type {(ids?: string[]) => string} */
  const looks = (ids = []) =>
    `${pieces
      .filter((it) => ids.includes(it.id ?? ""))
      .map((it) => JSON.stringify({ ...it, id: "" }))
      .sort()}`;
  const own = steps.filter((it) => `${it.pods ?? []}` === `${[...ids].sort()}`);
  return own.length > 0 ? own : steps.filter((it) => looks(it.pods) === looks(ids));
}

/** @type {(state: State, steps: Step[], source?: string) => string} */
function advice(state, steps, source) {
  const has = (/** @type {string[]} */ ...kinds) => steps.some((it) => kinds.includes(it.kind));
  if (has("pass")) return "You have no move, so you must pass.";
  if (has("place")) return "Your move: choose a dot.";
  if (source === undefined) return `Your move: choose a ${colours(state)[state.seat - 1].toLowerCase()} pod.`;
  if (has("enter", "liberate")) return "Choose a dot for the pod.";
  if (has("lift")) return "These pods will move one after another.";
  const ways = [has("step", "jump") && "a dot to move", has("add", "reposition") && "a + for a prong"].filter(Boolean);
  return ways.length > 0 ? `Choose ${ways.join(", or ")}.` : "This pod can do nothing now.";
}

/**
 * @param {State} state With the pieces as they stand after the steps so far.
 * @param {Step[]} steps
 * @param {string} news Said, with `marks` shown, until something is selected.
 * @param {Mark[]} marks
 * @returns {Promise<Step>}
 */
export function chooseStep(state, steps, news, marks) {
  const { promise, resolve } = /** @type {PromiseWithResolvers<Step>} */ (Promise.withResolvers());
  const moving = state.pieces.find((it) => it.moving);
  /** @type {(square?: string) => typeof state.pieces} */
  const podsOn = (square) =>
    moving ? [moving] : state.pieces.filter((it) => it.square === square && it.seat === state.seat && !it.marked);
  /** @type {(step: Step) => Choice} */
  const button = (step) => ({
    label: caption(state, step),
    isWarning: ownVictims(state, step).length > 0,
    act: () => resolve(step),
  });

  /** @param {string} [source] */
  function select(source = moving?.square) {
    const pods = podsOn(source);
    offer(source, pods.length === 1 ? [pods[0].id ?? ""] : []);
  }

  /** @type {(source: string | undefined, ids: string[]) => void} */
  function offer(source, ids) {
    const open = stepsOf(
      state,
      steps.filter((it) => sourceOf(it) === source),
      ids,
    );
    /** Takes the one step that a click can mean, or else asks. @param {Step[]} meant */
    function pick(meant) {
      if (meant.length === 1) return resolve(meant[0]);
      const [{ to, hole }] = meant;
      const place = { targets: to ? [to] : [], holes: hole ? [{ hole, act: () => offer(source, ids) }] : [] };
      show(state, "Which do you mean?", {
        ...place,
        selected: source,
        choices: meant.map(button),
        isQuestion: true,
        onSquare,
      });
    }
    /** @param {string} [square] */
    function onSquare(square) {
      const meant = open.filter((it) => square && it.to === square);
      if (meant.length > 0) pick(meant);
      else
        select(!moving && square !== source && steps.some((it) => square && it.from === square) ? square : undefined);
    }

    const stack = podsOn(source).length > 1 ? podsOn(source) : [];
    const toggles = stack.map(({ id = "" }, index) => ({
      label: `${id}: ${describe(stack[index])}`,
      icon: drawIcon(stack[index]),
      isPressed: ids.includes(id),
      act: () => offer(source, ids.includes(id) ? ids.filter((it) => it !== id) : [...ids, id]),
    }));
    const offBoard = ["enter", "liberate"]
      .flatMap((kind) => steps.find((it) => it.kind === kind) ?? [])
      .map((step) => ({
        label: caption(state, step),
        isPressed: source === step.kind,
        act: () => select(source === step.kind ? undefined : step.kind),
      }));
    const others = [...open.filter((it) => it.kind === "lift"), ...steps.filter((it) => !it.from && !it.to)].map(
      button,
    );
    const isUnpicked = stack.length > 0 && open.length === 0;
    const message = isUnpicked
      ? "Pick a pod of the stack below, or several with prongs to move together."
      : advice(state, open, source);
    show(state, source ? message : `${news} ${message}`.trim(), {
      marks: source ? [] : marks,
      selected: source,
      targets: open.flatMap((it) => it.to ?? []),
      holes: [...new Set(open.flatMap((it) => it.hole ?? []))].map((hole) => ({
        hole,
        act: () => pick(open.filter((it) => it.hole === hole)),
      })),
      choices: [...(stack.length > 0 ? toggles : offBoard), ...others],
      onSquare,
    });
  }
  select();
  return promise;
}
