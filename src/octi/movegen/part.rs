//! The small choices that a turn is made of.

use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::square::{Direction, Square};

/// Which pods a jump marks for capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Take {
    Nothing,
    /// All that are still unmarked.
    All,
    /// Part of a stack: a [`Part::Mark`] follows.
    Some,
}

/// A pod and one of its holes. The square tells apart the same slot in different positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole {
    pub pod: Slot,
    pub square: Square,
    pub way: Direction,
}

/// One choice in a turn. Most turns have a single part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Add {
        hole: Hole,
        superprong: bool,
    },
    Reposition {
        hole: Hole,
        from: Direction,
    },
    Enter(Square),
    Liberate(Square),
    /// Lifts several pods of a stack. A step or a chain for each follows. A pod that moves alone
    /// needs no lifting.
    Lift(Slots),
    /// `free` is set on the first part of a superprong's free move.
    Step {
        along: Hole,
        free: bool,
    },
    Jump {
        along: Hole,
        free: bool,
        take: Take,
    },
    Mark(Slots),
    /// Ends a chain that could go on.
    Stop,
    /// To the search, also any move that ends where it began and takes nothing.
    Pass,
}
