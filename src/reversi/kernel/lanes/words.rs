//! Kernels for any lanes of 64 bits, in shifts and logic alone.

use super::Lanes;
use crate::reversi::kernel::last_move::FIRST_COLUMN;
use crate::reversi::kernel::{INNER_COLUMNS, Kernel, STEPS};

/// How far stability spreads. More finds next to nothing, and a test for the end is hard to predict.
const STABILITY_ROUNDS: u32 = 6;

/// As [`Lanes::moves`].
#[inline(always)]
pub fn moves<B: Kernel, L: Lanes<B>>(own: L, enemy: L, empties: L) -> L {
    let inner = enemy & own.word(INNER_COLUMNS);
    // Along a row, a carry passes over a rising run in one step.
    let mut ends = inner + (inner & own.up(1));
    for step in STEPS {
        let enemy = if step == 8 { enemy } else { inner };
        ends = ends | falling_runs(own, enemy, step).down(step);
        if step > 1 {
            ends = ends | rising_runs(own, enemy, step).up(step);
        }
    }
    ends & empties
}

/// The runs of `enemy` that start one step above these squares.
#[inline(always)]
pub fn rising_runs<B: Kernel, L: Lanes<B>>(squares: L, enemy: L, step: u32) -> L {
    let (mut run, pairs) = (enemy & squares.up(step), enemy & enemy.up(step));
    run = run | enemy & run.up(step);
    run = run | pairs & run.up(2 * step);
    run | pairs & run.up(2 * step)
}

/// The runs of `enemy` that start one step below these squares.
#[inline(always)]
pub fn falling_runs<B: Kernel, L: Lanes<B>>(squares: L, enemy: L, step: u32) -> L {
    let (mut run, pairs) = (enemy & squares.down(step), (enemy & enemy.up(step)).down(step));
    run = run | enemy & run.down(step);
    run = run | pairs & run.down(2 * step);
    run | pairs & run.down(2 * step)
}

/// As [`Lanes::stable`], given the rows that have an empty square.
#[inline(always)]
pub fn stable<B: Kernel, L: Lanes<B>>(discs: L, empties: L, open_rows: L, exposed: [B; 4]) -> L {
    let (mut columns, mut diagonals, mut antidiagonals) = (empties, empties, empties);
    for doubling in 0..3 {
        let steps = 1 << doubling;
        let left = discs.word((0xff >> steps) * FIRST_COLUMN);
        let (right, one, other) = (left.up(steps), diagonals, antidiagonals);
        columns = columns | columns.up(8 * steps) | columns.down(8 * steps);
        diagonals = one | one.up(9 * steps) & right | one.down(9 * steps) & left;
        antidiagonals = other | other.up(7 * steps) & left | other.down(7 * steps) & right;
    }
    let mut open = [open_rows, columns, diagonals, antidiagonals];
    for line in 0..4 {
        open[line] = open[line] & discs.with(exposed[line]);
    }
    let mut stable = discs.without(open[0] | open[1] | open[2] | open[3]);
    for _ in 0..STABILITY_ROUNDS {
        let mut at_risk = discs.word(0);
        for line in 0..4 {
            let shielded = stable.up(STEPS[line]) | stable.down(STEPS[line]);
            at_risk = at_risk | open[line].without(shielded);
        }
        stable = discs.without(at_risk);
    }
    stable
}
