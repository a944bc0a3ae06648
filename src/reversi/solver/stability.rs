//! Stability cutoff: discs that can never be flipped put a ceiling on the opponent's score.

use super::parameters::{FEW_STABLE_DISCS, stability_margin};
use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::lanes::Lanes;
use crate::reversi::size::Size;

/// An upper bound below `alpha`, if the enemy's stable discs give one.
#[inline(always)]
pub fn cutoff<S: Size>(isa: impl Isa, board: Board<S>, alpha: i32, empties: u32) -> Option<i32> {
    let ceiling = |discs: S::Bits| S::SQUARES as i32 - 2 * discs.count() as i32;
    let needs_few = alpha > S::SQUARES as i32 - 2 * FEW_STABLE_DISCS.get();
    if ceiling(board.enemy) + if needs_few { 0 } else { stability_margin(empties) } > alpha {
        return None;
    }
    let most = ceiling(stable_discs::<S>(isa, board.enemy, board.empties()));
    (most < alpha).then_some(most)
}

/// Most of the `discs` that are stable. A disc is safe along a line that is full, or that has the
/// edge or a stable disc of its colour on one side; it is stable if it is safe along all four.
#[inline(always)]
pub fn stable_discs<S: Size>(isa: impl Isa, discs: S::Bits, empties: S::Bits) -> S::Bits {
    S::Bits::stable(isa, discs, empties, exposed::<S>())
}

/// The mask of the lanes where at least `needed` of the `discs` are stable, of those that have a
/// disc to spare for each of their `count` empties.
#[inline(always)]
pub fn secure<S: Size, L: Lanes<S::Bits>>(discs: L, empties: L, count: u32, needed: usize) -> L {
    let needs_few = needed <= FEW_STABLE_DISCS.count() as usize;
    let spare = if needs_few { 0 } else { count as usize };
    let is_hopeful = discs.number(needed + spare).exceeds(discs.count()).is_none();
    if !is_hopeful.any() {
        return is_hopeful;
    }
    let stable = (discs & is_hopeful).stable(empties, exposed::<S>());
    discs.number(needed).exceeds(stable.count()).is_none()
}

/// For each line, the squares with a neighbour on both sides.
#[inline(always)]
pub fn exposed<S: Size>() -> [S::Bits; 4] {
    let inner = S::WIDTH - 2;
    let middle = S::block(1, 1, inner, inner);
    [S::block(1, 0, inner, S::WIDTH), S::block(0, 1, S::WIDTH, inner), middle, middle]
}
