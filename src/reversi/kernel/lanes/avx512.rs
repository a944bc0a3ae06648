//! Eight lanes in an AVX-512 register, for boards that fit in 64 bits.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use super::{Lanes, words};
use crate::reversi::kernel::{Kernel, Octet};

/// Makes an octet with intrinsics.
macro_rules! vector {
    ($call:expr) => {
        // SAFETY: an `Octet` is at hand, so the processor has AVX-512.
        Octet(unsafe { $call })
    };
}

/// `B` must be 64 bits wide.
impl<B: Kernel> Lanes<B> for Octet {
    const COUNT: usize = 8;

    #[inline(always)]
    fn load(self, lanes: &[B]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..8])))
    }

    #[inline(always)]
    fn store(self, lanes: &mut [B]) {
        bytemuck::cast_slice_mut(&mut lanes[..8]).copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn with(self, set: B) -> Self {
        self.with(set.into() as u64)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        vector!(_mm512_andnot_si512(other.0, self.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        self.up(bits)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self.down(bits)
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.count()
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        self.times(factor)
    }

    #[inline(always)]
    fn is_none(self) -> Self {
        vector!(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // The numbers are small, so the sign of the difference tells. Mask registers are slower.
        vector!(_mm512_srai_epi64::<63>((other - self).0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.any() != 0
    }

    #[inline(always)]
    fn chosen(self) -> u32 {
        // SAFETY: `self` shows that the processor has AVX-512 with its DQ extension.
        unsafe { _mm512_movepi64_mask(self.0).into() }
    }

    #[inline(always)]
    fn select(self, these: Self, others: Self) -> Self {
        vector!(_mm512_ternarylogic_epi64::<0xca>(self.0, these.0, others.0))
    }

    #[inline(always)]
    fn compress(self, chosen: u32, lanes: &mut [B]) {
        // Keeping the other lanes avoids a false dependency that zeroing them has on Zen 4.
        vector!(_mm512_mask_compress_epi64(self.0, chosen as u8, self.0)).store(lanes);
    }

    #[inline(always)]
    fn flips(self, own: Self, enemy: Self) -> Self {
        // A lane with no square gets an index beyond the board, from which no ray starts.
        (vector!(_mm512_lzcnt_epi64(self.0)) ^ self.with(63)).flips(own, enemy)
    }

    #[inline(always)]
    fn moves(self, enemy: Self, empties: Self) -> Self {
        self.moves(enemy, empties)
    }

    #[inline(always)]
    fn stable(self, empties: Self, exposed: [B; 4]) -> Self {
        let open_rows = vector!(_mm512_movm_epi8(_mm512_test_epi8_mask(empties.0, empties.0)));
        words::stable(self, empties, open_rows, exposed)
    }
}
