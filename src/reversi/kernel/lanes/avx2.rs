//! Four lanes in an AVX2 register, for boards that fit in 64 bits.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use bytemuck::cast;

use super::{Lanes, words};
use crate::isa::Avx2;
use crate::reversi::kernel::last_move::FIRST_COLUMN;
use crate::reversi::kernel::{INNER_COLUMNS, Kernel, STEPS};

/// The rays that rise along the lines of [`STEPS`] from a square just below bit 0. Each runs on
/// until it is sure to have met a side column or left the board.
const RAYS: [u64; 4] = [0x7f, 0x8080_8080_8080_8080, 0x4020_1008_0402_0100, 0x0001_0204_0810_2040];

/// For each choice of lanes, the halves of words that bring them to the front.
static COMPRESSIONS: [[u32; 8]; 16] = {
    let (mut table, mut index) = ([[0; 8]; 16], 0_u32);
    while index < 16 * 8 {
        let (chosen, half) = (index / 8, index % 8);
        if chosen >> (half / 2) & 1 == 1 {
            let place = (chosen % (1 << (half / 2))).count_ones();
            table[chosen as usize][(2 * place + half % 2) as usize] = half;
        }
        index += 1;
    }
    table
};

/// `B` must be 64 bits wide.
#[derive(Clone, Copy)]
pub struct Avx2Lanes<B>(__m256i, PhantomData<B>);

/// Makes lanes with intrinsics.
macro_rules! vector {
    ($call:expr) => {
        // SAFETY: an `Avx2Lanes` or an `Avx2` is at hand, so the processor has AVX2.
        Self(unsafe { $call }, PhantomData)
    };
}

macro_rules! operators {
    ($($trait:ident $method:ident $intrinsic:ident,)*) => {$(
        impl<B> $trait for Avx2Lanes<B> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                vector!($intrinsic(self.0, other.0))
            }
        }
    )*};
}
operators! {
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Add add _mm256_add_epi64,
    Sub sub _mm256_sub_epi64,
}

impl<B: Kernel> Avx2Lanes<B> {
    #[inline(always)]
    pub fn none(_: Avx2) -> Self {
        vector!(_mm256_setzero_si256())
    }

    /// The sum of each lane's bytes.
    #[inline(always)]
    fn byte_sum(self) -> Self {
        vector!(_mm256_sad_epu8(self.0, _mm256_setzero_si256()))
    }

    /// Looks up each byte's low and high nibble, and adds the two.
    #[inline(always)]
    fn by_nibbles(self, low: [u8; 16], high: [u8; 16]) -> Self {
        let nibbles = self.word(0x0f * FIRST_COLUMN);
        let low = vector!(_mm256_shuffle_epi8(cast([low; 2]), (self & nibbles).0));
        low + vector!(_mm256_shuffle_epi8(cast([high; 2]), (self.down(4) & nibbles).0))
    }

    /// The board after a half turn, in which the falling rays rise.
    #[inline(always)]
    fn reversed(self) -> Self {
        const HIGH: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
        const LOW: [u8; 16] = (u128::from_le_bytes(HIGH) << 4).to_le_bytes();
        const ROWS: [u8; 16] = [7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8];
        vector!(_mm256_shuffle_epi8(self.by_nibbles(LOW, HIGH).0, cast([ROWS; 2])))
    }

    /// One more than the index of the only square. AVX2 cannot count zeros, but the exponent of a
    /// float does. Doubling drops its sign and fills the top byte with that exponent.
    #[inline(always)]
    fn ordinal(self) -> Self {
        let exponents = vector!(_mm256_slli_epi32::<1>(cast(_mm256_cvtepi32_ps(self.0))));
        let biases = self.word((126 - 32) << 56 | 126 << 24);
        vector!(_mm256_subs_epu8(exponents.0, biases.0)).byte_sum()
    }

    /// The flips along the rising rays of the square with this ordinal, and some of `own`.
    #[inline(always)]
    fn rising_flips(self, own: Self, enemy: Self) -> Self {
        // The boards are shifted to meet the rays. An enemy in a side column stops any wrap.
        let discs = vector!(_mm256_srlv_epi64((own | enemy).0, self.0));
        let inner = vector!(_mm256_srlv_epi64((own | enemy & self.word(INNER_COLUMNS)).0, self.0));
        let own = vector!(_mm256_srlv_epi64(own.0, self.0));
        let mut flips = self.word(0);
        for line in 0..4 {
            // Subtracting one reaches all before our first disc, which flips if it has no gap.
            let ray = self.word(RAYS[line]);
            let run = ((own & ray) - self.word(1)) & ray;
            let gaps = run.without(if STEPS[line] == 8 { discs } else { inner });
            flips = flips | run & gaps.is_none();
        }
        vector!(_mm256_sllv_epi64(flips.0, self.0))
    }
}

impl<B: Kernel> Lanes<B> for Avx2Lanes<B> {
    const COUNT: usize = 4;

    #[inline(always)]
    fn load(self, lanes: &[B]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..4])), PhantomData)
    }

    #[inline(always)]
    fn store(self, lanes: &mut [B]) {
        lanes[..4].copy_from_slice(&cast::<_, [B; 4]>(self.0));
    }

    #[inline(always)]
    fn with(self, set: B) -> Self {
        vector!(_mm256_set1_epi64x(set.into() as i64))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        vector!(_mm256_andnot_si256(other.0, self.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        vector!(_mm256_sllv_epi64(self.0, self.word(bits.into()).0))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        vector!(_mm256_srlv_epi64(self.0, self.word(bits.into()).0))
    }

    #[inline(always)]
    fn count(self) -> Self {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        self.by_nibbles(COUNTS, COUNTS).byte_sum()
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        vector!(_mm256_mul_epu32(self.0, self.word(factor.into()).0))
    }

    #[inline(always)]
    fn is_none(self) -> Self {
        vector!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        vector!(_mm256_cmpgt_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn chosen(self) -> u32 {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_movemask_pd(cast(self.0)) as u32 }
    }

    #[inline(always)]
    fn select(self, these: Self, others: Self) -> Self {
        vector!(cast(_mm256_blendv_pd(cast(others.0), cast(these.0), cast(self.0))))
    }

    #[inline(always)]
    fn compress(self, chosen: u32, lanes: &mut [B]) {
        let order = cast(COMPRESSIONS[chosen as usize % 16]);
        vector!(_mm256_permutevar8x32_epi32(self.0, order)).store(lanes);
    }

    #[inline(always)]
    fn flips(self, own: Self, enemy: Self) -> Self {
        // A shift by 64 or more leaves nothing, which sees to a lane with no square.
        let (ordinal, is_none) = (self.ordinal(), self.is_none());
        let rising = (ordinal | is_none).rising_flips(own, enemy);
        let falling = (self.word(65) - ordinal).rising_flips(own.reversed(), enemy.reversed());
        (rising | falling.reversed()) & enemy
    }

    #[inline(always)]
    fn moves(self, enemy: Self, empties: Self) -> Self {
        words::moves(self, enemy, empties)
    }

    #[inline(always)]
    fn stable(self, empties: Self, exposed: [B; 4]) -> Self {
        let full_rows = vector!(_mm256_cmpeq_epi8(empties.0, self.word(0).0));
        words::stable(self, empties, self.word(!0).without(full_rows), exposed)
    }
}
