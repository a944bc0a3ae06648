//! The eight rays that leave each square.

/// Rays along a row, a column and the two diagonals, without the square itself.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays<B> {
    /// Towards higher bits.
    pub rising: [B; 4],
    /// Towards lower bits.
    pub falling: [B; 4],
}

/// The column and row steps of the rising rays.
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

pub const fn ray(width: i32, square: usize, (right, down): (i32, i32)) -> u128 {
    let (mut column, mut row) = (square as i32 % width + right, square as i32 / width + down);
    let mut squares = 0;
    while 0 <= column && column < width && 0 <= row && row < width {
        squares |= 1 << (row * width + column);
        column += right;
        row += down;
    }
    squares
}

macro_rules! ray_table {
    ($word:ty, $width:literal) => {{
        let mut table = [Rays { rising: [0; 4], falling: [0; 4] }; $width * $width];
        let mut index = 0;
        while index < 4 * table.len() {
            let (square, line) = (index / 4, index % 4);
            let (right, down) = STEPS[line];
            table[square].rising[line] = ray($width, square, (right, down)) as $word;
            table[square].falling[line] = ray($width, square, (-right, -down)) as $word;
            index += 1;
        }
        table
    }};
}

pub static NARROW: [Rays<u64>; 64] = ray_table!(u64, 8);
pub static WIDE: [Rays<u128>; 100] = ray_table!(u128, 10);
