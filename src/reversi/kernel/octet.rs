//! Eight boards at once in AVX-512, one to a lane. Nothing here branches or crosses lanes, so
//! eight moves cost little more than one.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use bytemuck::cast;

use super::{INNER_COLUMNS, STEPS};
use crate::isa::Avx512;

/// The rays that rise from square 0. Shifted to another square they may wrap round the board, but
/// only after an edge square, which stops any run.
const RAYS: [u64; 4] = [0xfe, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];

/// Eight sets of squares, or eight numbers. Only [`Octet::splat`] and [`Octet::squares_of`] make
/// one from nothing, so holding one proves AVX-512.
#[derive(Clone, Copy)]
pub struct Octet(pub(super) __m512i);

/// Calls an intrinsic on the vectors of [`Octet`].
macro_rules! vector {
    ($call:expr) => {
        // SAFETY: an `Octet` or an `Avx512` is at hand, so the processor has these instructions.
        unsafe { $call }
    };
}

macro_rules! operators {
    ($($trait:ident $method:ident $intrinsic:ident,)*) => {$(
        impl $trait for Octet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(vector!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}
operators! {
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Add add _mm512_add_epi64,
    Sub sub _mm512_sub_epi64,
}

impl Octet {
    pub const COUNT: usize = 8;

    #[inline(always)]
    pub fn splat(_: Avx512, value: u64) -> Self {
        Self(vector!(_mm512_set1_epi64(value as i64)))
    }

    /// For each lane, the index of the square of `set` that has the rank given in `ranks`.
    #[inline(always)]
    pub fn squares_of(_: Avx512, set: u64, ranks: [u64; 8]) -> Self {
        const INDICES: [u8; 64] = {
            let (mut indices, mut index) = ([0; 64], 0);
            while index < 64 {
                indices[index as usize] = index;
                index += 1;
            }
            indices
        };
        let listed = vector!(_mm512_maskz_compress_epi8(set, cast(INDICES)));
        let squares = Self(vector!(_mm512_permutexvar_epi8(cast(ranks), listed)));
        squares & squares.with(63)
    }

    #[inline(always)]
    pub fn to_array(self) -> [u64; 8] {
        cast(self.0)
    }

    /// The low 16 bits of each lane.
    #[inline(always)]
    pub fn narrow(self) -> [u16; 8] {
        cast(vector!(_mm512_cvtepi64_epi16(self.0)))
    }

    /// `value` in every lane.
    #[inline(always)]
    #[expect(clippy::unused_self, reason = "it is the proof of AVX-512")]
    pub fn with(self, value: u64) -> Self {
        Self(vector!(_mm512_set1_epi64(value as i64)))
    }

    /// The set that holds just the square with this index.
    #[inline(always)]
    pub fn bit(self) -> Self {
        Self(vector!(_mm512_rolv_epi64(self.with(1).0, self.0)))
    }

    #[inline(always)]
    pub fn count(self) -> Self {
        Self(vector!(_mm512_popcnt_epi64(self.0)))
    }

    /// The product of two numbers below 2^15.
    #[inline(always)]
    pub fn times(self, factor: u16) -> Self {
        Self(vector!(_mm512_mullo_epi16(self.0, self.with(factor.into()).0)))
    }

    /// A bit for each lane that has any square.
    #[inline(always)]
    pub fn any(self) -> u8 {
        vector!(_mm512_test_epi64_mask(self.0, self.0))
    }

    /// A bit for each lane that is greater than `other`, as signed numbers.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> u8 {
        vector!(_mm512_cmpgt_epi64_mask(self.0, other.0))
    }

    /// The lanes of `self` that are `chosen`, and the rest from `other`.
    #[inline(always)]
    pub fn or_else(self, chosen: u8, other: Self) -> Self {
        Self(vector!(_mm512_mask_blend_epi64(chosen, other.0, self.0)))
    }

    /// Octet 0 and 1 change places, as do 2 and 3, and so on.
    #[inline(always)]
    pub fn swap_pairs(self) -> Self {
        Self(vector!(_mm512_shuffle_epi32::<0b01_00_11_10>(self.0)))
    }

    /// The discs that a move on this square flips. Mask registers are slow, so it uses none.
    #[inline(always)]
    pub fn flips(self, own: Self, enemy: Self) -> Self {
        let (one, from_top) = (self.with(1), self ^ self.with(63));
        let mut lines = [self; 4];
        for (line, flips) in lines.iter_mut().enumerate() {
            let passable = self.with(if STEPS[line] == 8 { !0 } else { INNER_COLUMNS });

            // The lowest square that stops a rising run: if it is ours, all below it flip.
            let rising = Self(vector!(_mm512_sllv_epi64(self.with(RAYS[line]).0, self.0)));
            let stops = logic::<{ A & !(B & C) }>(rising, enemy, passable);
            let stop = logic::<{ A & !B & C }>(stops, stops - one, own);
            let below = Self(vector!(_mm512_min_epu64(stop.0, (stop - one).0)));

            // The highest that stops a falling run: if it is ours, its negative covers all above.
            let falling = self.with(RAYS[line].reverse_bits());
            let falling = Self(vector!(_mm512_srlv_epi64(falling.0, from_top.0)));
            let stops = logic::<{ A & !(B & C) }>(falling, enemy, passable);
            let stop =
                vector!(_mm512_rorv_epi64(self.with(1 << 63).0, _mm512_lzcnt_epi64(stops.0)));
            let above = self.with(0) - (Self(stop) & own);

            *flips = logic::<{ A & B | C }>(above, falling, below & rising);
        }
        let three = logic::<{ A | B | C }>(lines[0], lines[1], lines[2]);
        logic::<{ (A | B) & C }>(three, lines[3], enemy)
    }

    /// The `empties` from which these discs would enclose some of `enemy`.
    #[inline(always)]
    pub fn moves(self, enemy: Self, empties: Self) -> Self {
        let inner = enemy & self.with(INNER_COLUMNS);
        let mut ends = [[self; 2]; 4];
        for (ends, step) in ends.iter_mut().zip(STEPS) {
            let enemy = if step == 8 { enemy } else { inner };
            let (mut rising, mut falling) = (enemy & self.up(step), enemy & self.down(step));
            rising = logic::<{ A | B & C }>(rising, enemy, rising.up(step));
            falling = logic::<{ A | B & C }>(falling, enemy, falling.down(step));
            let pairs = enemy & enemy.up(step);
            for _ in 0..2 {
                rising = logic::<{ A | B & C }>(rising, pairs, rising.up(2 * step));
                falling = logic::<{ A | B & C }>(falling, pairs.down(step), falling.down(2 * step));
            }
            *ends = [rising.up(step), falling.down(step)];
        }
        let [row, column, diagonal, antidiagonal] = ends;
        let rising = logic::<{ A | B | C }>(row[0], column[0], diagonal[0]);
        let falling = logic::<{ A | B | C }>(row[1], column[1], diagonal[1]);
        let most = logic::<{ A | B | C }>(rising, antidiagonal[0], antidiagonal[1]);
        logic::<{ (A | B) & C }>(most, falling, empties)
    }

    #[inline(always)]
    pub fn up(self, bits: u32) -> Self {
        Self(vector!(_mm512_sllv_epi64(self.0, self.with(bits.into()).0)))
    }

    #[inline(always)]
    pub fn down(self, bits: u32) -> Self {
        Self(vector!(_mm512_srlv_epi64(self.0, self.with(bits.into()).0)))
    }
}

// The truth tables of the three operands of `logic`.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

/// Any logic on three sets in one step. Left to itself, the compiler makes slower chains.
#[inline(always)]
fn logic<const TABLE: i32>(a: Octet, b: Octet, c: Octet) -> Octet {
    Octet(vector!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
}
