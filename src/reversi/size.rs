//! Board sizes as types. A 6x6 board lies in the corner of an 8x8 one and shares its kernels.

use std::fmt::Debug;

use super::BoardSize;
use super::bits::{Bits, block};
use super::kernel::Kernel;

/// The geometry of one board size. Square `row * STRIDE + column` is that bit of a set.
pub trait Size: Copy + Debug + Eq + Send + Sync + 'static {
    type Bits: Kernel;

    const WIDTH: u32;
    const SIZE: BoardSize = BoardSize::ALL[Self::INDEX];
    const STRIDE: u32 = Self::Bits::STRIDE;
    const SQUARES: u32 = Self::WIDTH * Self::WIDTH;
    /// The place of this size in tables of all three, smallest first.
    const INDEX: usize = (Self::WIDTH as usize - 6) / 2;

    /// The squares from a column and row, `columns` wide and `rows` high.
    #[inline(always)]
    fn block(column: u32, row: u32, columns: u32, rows: u32) -> Self::Bits {
        Self::Bits::narrow(block(Self::STRIDE, columns, rows) << (row * Self::STRIDE + column))
    }

    #[inline(always)]
    fn all() -> Self::Bits {
        Self::Bits::narrow(const { block(Self::STRIDE, Self::WIDTH, Self::WIDTH) })
    }

    #[inline(always)]
    fn centre() -> Self::Bits {
        Self::block(Self::WIDTH / 2 - 1, Self::WIDTH / 2 - 1, 2, 2)
    }

    /// Where `square` goes under the reflections that the three bits of `symmetry` choose.
    fn reflect(square: u32, symmetry: usize) -> u32 {
        let (column, row) = (square % Self::STRIDE, square / Self::STRIDE);
        let column = if symmetry & 1 == 0 { column } else { Self::WIDTH - 1 - column };
        let row = if symmetry & 2 == 0 { row } else { Self::WIDTH - 1 - row };
        if symmetry & 4 == 0 { row * Self::STRIDE + column } else { column * Self::STRIDE + row }
    }

    /// The quarter of the board that holds `square`.
    #[inline(always)]
    fn quadrant(square: u32) -> Self::Bits {
        let half = Self::WIDTH / 2;
        let (column, row) =
            (square % Self::STRIDE / half * half, square / Self::STRIDE / half * half);
        Self::block(0, 0, half, half) << (row * Self::STRIDE + column)
    }

    /// The squares next to any of `set`. Some may be off the board.
    #[inline(always)]
    fn neighbours(set: Self::Bits) -> Self::Bits {
        let beside = (set & Self::block(0, 0, Self::WIDTH - 1, Self::WIDTH)) << 1
            | (set & Self::block(1, 0, Self::WIDTH - 1, Self::WIDTH)) >> 1;
        let rows = beside | set;
        beside | rows << Self::STRIDE | rows >> Self::STRIDE
    }

    #[inline(always)]
    fn edges() -> Self::Bits {
        Self::all() ^ Self::block(1, 1, Self::WIDTH - 2, Self::WIDTH - 2)
    }

    /// The edges, and the squares diagonally next to the corners.
    #[inline(always)]
    fn rim() -> Self::Bits {
        let inner = Self::WIDTH - 2;
        let ends = Self::Bits::ONE | Self::Bits::bit(inner - 1);
        let beside_corners = (ends | ends << ((inner - 1) * Self::STRIDE)) << (Self::STRIDE + 1);
        Self::edges() | beside_corners
    }

    #[inline(always)]
    fn corners() -> Self::Bits {
        let ends = Self::Bits::ONE | Self::Bits::bit(Self::WIDTH - 1);
        ends | ends << ((Self::WIDTH - 1) * Self::STRIDE)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Six;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eight;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ten;

impl Size for Six {
    type Bits = u64;
    const WIDTH: u32 = 6;
}

impl Size for Eight {
    type Bits = u64;
    const WIDTH: u32 = 8;
}

impl Size for Ten {
    type Bits = u128;
    const WIDTH: u32 = 10;
}

/// Evaluates `$body` with `$size` naming the type for a [`BoardSize`].
macro_rules! with_size {
    ($board_size:expr, |$size:ident| $body:expr) => {
        match $board_size {
            $crate::reversi::BoardSize::Six => {
                type $size = $crate::reversi::size::Six;
                $body
            }
            $crate::reversi::BoardSize::Eight => {
                type $size = $crate::reversi::size::Eight;
                $body
            }
            $crate::reversi::BoardSize::Ten => {
                type $size = $crate::reversi::size::Ten;
                $body
            }
        }
    };
}
pub(crate) use with_size;
