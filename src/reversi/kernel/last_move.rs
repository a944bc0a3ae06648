//! Counting the flips of the last move by look-up, without making it.

use super::rays::ray;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this gathers the first column into the top byte.
const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// For a place in a line of eight and the mover's discs there, the discs flipped along it.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][own as usize] = (up + down) as u8;
        index += 1;
    }
    table
};

static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = [
            (ray(8, square, (1, 1)) | ray(8, square, (-1, -1))) as u64,
            (ray(8, square, (-1, 1)) | ray(8, square, (1, -1))) as u64,
        ];
        square += 1;
    }
    table
};

#[inline(always)]
pub fn count_flips(own: u64, square: u32) -> u32 {
    let square = square as usize % 64;
    let (column, row) = (square % 8, square / 8);
    let by_column = &LINE_FLIPS[column];
    let [down, up] = DIAGONALS[square];
    let upright = (own >> column & FIRST_COLUMN).wrapping_mul(COLUMN_TO_BYTE) >> 56;
    u32::from(by_column[usize::from((own >> (8 * row)) as u8)])
        + u32::from(LINE_FLIPS[row][upright as usize])
        + u32::from(by_column[((own & down).wrapping_mul(FIRST_COLUMN) >> 56) as usize])
        + u32::from(by_column[((own & up).wrapping_mul(FIRST_COLUMN) >> 56) as usize])
}
