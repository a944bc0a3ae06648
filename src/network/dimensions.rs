//! The sizes and fixed-point scales that all networks and kernels share.

/// The weights in a row.
pub const WIDTH: usize = 64;
/// How far a quarter turn of the board rotates a row.
pub const QUARTER: usize = WIDTH / 4;
/// The units of the hidden layer.
pub const HIDDEN: usize = 16;
/// The accumulator is clipped to between zero and this, which stands for one.
pub const FULL: i16 = 127;
/// The fraction bits of the hidden layer's weights.
pub const HIDDEN_SHIFT: i32 = 6;
/// The fraction bits of the output's weights.
pub const OUTPUT_SHIFT: i32 = 8;

pub type Row = [i8; WIDTH];
/// A total of rows.
pub type Accumulator = [i16; WIDTH];

/// A layer's weights by group of four inputs, then unit, then input, as vector code wants them.
pub type Dense = [[[i8; 4]; HIDDEN]; WIDTH / 4];

/// Four rows for each of the four quarter turns.
pub type Turned<'a> = [[&'a Row; 4]; 4];
