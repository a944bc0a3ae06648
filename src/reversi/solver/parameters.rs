//! The solver's tuned numbers.

/// Up to this many empties, moves are ordered by parity alone.
pub const SHALLOW_EMPTIES: u32 = 6;
/// Up to this many, by their replies, with a table private to the thread.
pub const MIDDLE_EMPTIES: u32 = 11;
/// From this many, children are looked up in the table before any is searched.
pub const CHILD_PROBE_EMPTIES: u32 = 14;
/// From this many, the selective search is asked for its best move.
pub const HINT_EMPTIES: u32 = 15;
/// From this many, other threads may take a node's younger moves.
pub const SPLIT_EMPTIES: u32 = 15;

/// Slots in a thread's private table: few enough to stay in its cache.
pub const PRIVATE_SLOTS: usize = 1 << 12;

/// The least alpha at which counting stable discs is likely to give a cutoff.
#[inline(always)]
pub fn stability_threshold(empties: u32) -> i32 {
    2 * empties as i32 - 10
}

/// How deep to search each child just to order them.
#[inline(always)]
pub fn ordering_depth(empties: u32) -> u32 {
    (empties.saturating_sub(15) / 3).min(6)
}

/// What one reply costs a move in the deep tier, in hundredths of a disc.
pub const DEEP_REPLY_COST: i32 = 250;

// The middle tier's ordering, in arbitrary units.
pub const REPLY_COST: i32 = 16;
pub const CORNER_REPLY_COST: i32 = 16;
pub const ODD_REGION_BONUS: i32 = 6;
pub const CORNER_BONUS: i32 = 14;
