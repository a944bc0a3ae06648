//! The eight symmetries of a square, and how they move the lanes of a row.
//!
//! A row has one slot for each symmetry. Symmetry `2 * turns + mirrored` is a mirror from left to
//! right if `mirrored` is one, and then that many quarter turns clockwise.

use crate::network::WIDTH;

pub const SLOTS: usize = 8;
/// The lanes in a slot.
pub const CHANNELS: usize = WIDTH / SLOTS;

/// The mirror from left to right.
pub const LEFT_TO_RIGHT: usize = 1;
/// The mirror in the diagonal from the top left corner.
pub const DIAGONAL: usize = 7;

/// `first`, and then `second`.
#[inline(always)]
pub const fn then(first: usize, second: usize) -> usize {
    // A mirror reverses the turns that came before it.
    let earlier = if second.is_multiple_of(2) { first / 2 } else { 4 - first / 2 };
    (second / 2 + earlier) % 4 * 2 + (first ^ second) % 2
}

/// The symmetry that undoes this one.
#[cfg(feature = "train")]
pub const fn inverse(symmetry: usize) -> usize {
    if symmetry.is_multiple_of(2) { (SLOTS - symmetry) % SLOTS } else { symmetry }
}

/// Where a symmetry takes a column and row of a board.
pub fn image_of_square(symmetry: usize, width: u32, (column, row): (u32, u32)) -> (u32, u32) {
    let column = if symmetry.is_multiple_of(2) { column } else { width - 1 - column };
    (0..symmetry / 2).fold((column, row), |(column, row), _| (width - 1 - row, column))
}

/// What a row becomes when the squares that picked it undergo a symmetry.
#[inline(always)]
pub fn image_of_row<T: Copy>(symmetry: usize, row: &[T; WIDTH]) -> [T; WIDTH] {
    let mut image = *row;
    for (slot, &lanes) in row.as_chunks::<CHANNELS>().0.iter().enumerate() {
        image.as_chunks_mut().0[then(slot, symmetry)] = lanes;
    }
    image
}
