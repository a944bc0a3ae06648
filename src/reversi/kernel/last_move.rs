//! Counting both sides' flips on the last empty square by look-up, without making a move.
//!
//! With the board full, the mover's discs along a line tell all about it. Each of the four lines
//! through the square is gathered into a byte, and one table gives both counts.

use super::rays::ray;
use crate::reversi::bits::block;

pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this gathers the first column into the top byte.
const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// Where the entries start for one place in a line of some length. Shorter lines come first.
const fn offset(length: u32, place: u32) -> u16 {
    (((length as i32 - 2) << length) + 2 + ((place as i32) << length)) as u16
}

const fn enclosed(discs: u32, place: u32) -> u16 {
    let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
    let up = if above == 0 { 0 } else { above.trailing_zeros() };
    let down = if below == 0 { 0 } else { place - 1 - below.ilog2() };
    (up + down) as u16
}

/// The mover's flips in the low byte and the opponent's in the high one.
static FLIPS: [u16; 4096] = {
    let mut table = [0; 4096];
    let mut index = 0;
    while index < 8 * 8 * 256 {
        let (length, place, own) = (index / 2048 + 1, index / 256 % 8, index % 256);
        if place < length && own < 1 << length {
            let enemy = own ^ ((1 << length) - 1);
            table[offset(length, place) as usize + own as usize] =
                enclosed(own, place) | enclosed(enemy, place) << 8;
        }
        index += 1;
    }
    table
};

/// How to find the four lines through one square in [`FLIPS`].
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lines {
    diagonals: [u64; 2],
    /// For the two diagonals, the row and the column.
    offsets: [u16; 4],
    /// What brings a diagonal's first square down to bit 0, once it is gathered.
    shifts: [u8; 2],
}

const fn lines(width: u32) -> [Lines; 64] {
    let mut table = [Lines { diagonals: [0; 2], offsets: [0; 4], shifts: [0; 2] }; 64];
    let mut index = 0;
    while index < 2 * width * width {
        let (column, row, which) = (index / 2 % width, index / 2 / width, index as usize % 2);
        let (square, right) = ((8 * row + column) as usize, 1 - 2 * which as i32);
        let whole = ray(8, square, (right, 1)) | ray(8, square, (-right, -1)) | 1 << square;
        let diagonal = (whole & block(8, width, width)) as u64;
        let first_column = (diagonal.wrapping_mul(FIRST_COLUMN) >> 56).trailing_zeros();
        table[square].diagonals[which] = diagonal;
        table[square].shifts[which] = 56 + first_column as u8;
        table[square].offsets[which] = offset(diagonal.count_ones(), column - first_column);
        table[square].offsets[2 + which] = offset(width, if which == 0 { column } else { row });
        index += 1;
    }
    table
}

static LINES: [[Lines; 64]; 2] = [lines(6), lines(8)];

/// The flips of the mover and of the opponent, on a board 6 or 8 wide.
#[inline(always)]
pub fn count_flips(width: u32, own: u64, square: u32) -> (u32, u32) {
    let Lines { diagonals, offsets, shifts } =
        &LINES[usize::from(width == 8)][square as usize % 64];
    let look_up = |line: usize, discs: u64| {
        FLIPS[(usize::from(offsets[line]) + discs as usize) % FLIPS.len()]
    };
    let diagonal = |line: usize| {
        look_up(line, (own & diagonals[line]).wrapping_mul(FIRST_COLUMN) >> shifts[line])
    };
    let row = look_up(2, own >> (square & 0x38) & 0xff);
    let column =
        look_up(3, (own >> (square % 8) & FIRST_COLUMN).wrapping_mul(COLUMN_TO_BYTE) >> 56);
    let both = u32::from(diagonal(0) + diagonal(1) + row + column);
    (both & 0xff, both >> 8)
}
