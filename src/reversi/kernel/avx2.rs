//! AVX2 kernels: the four lines through a square, one to a lane.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::INNER_COLUMNS;
use super::rays::{NARROW, Rays};
use crate::isa::Avx2;
use crate::reversi::bits::Bits;

/// The bit distance between neighbours on each line, in the order of [`Rays`].
const STEPS: [u64; 4] = [1, 8, 9, 7];

#[inline(always)]
pub fn enclosing(proof: Avx2, own: u64, enemy: u64) -> u64 {
    // SAFETY: `proof` shows that the processor has AVX2.
    unsafe {
        let (step, two_steps) = (cast(STEPS), cast(STEPS.map(|step| 2 * step)));
        let own = _mm256_set1_epi64x(own as i64);
        let no_wrap = cast([INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS]);
        let enemy = _mm256_and_si256(_mm256_set1_epi64x(enemy as i64), no_wrap);

        // Runs of enemy discs that touch our own, grown by one, one, two and two squares.
        let mut up = _mm256_and_si256(enemy, _mm256_sllv_epi64(own, step));
        let mut down = _mm256_and_si256(enemy, _mm256_srlv_epi64(own, step));
        up = _mm256_or_si256(up, _mm256_and_si256(enemy, _mm256_sllv_epi64(up, step)));
        down = _mm256_or_si256(down, _mm256_and_si256(enemy, _mm256_srlv_epi64(down, step)));
        let up_pairs = _mm256_and_si256(enemy, _mm256_sllv_epi64(enemy, step));
        let down_pairs = _mm256_srlv_epi64(up_pairs, step);
        for _ in 0..2 {
            up = _mm256_or_si256(up, _mm256_and_si256(up_pairs, _mm256_sllv_epi64(up, two_steps)));
            let further = _mm256_and_si256(down_pairs, _mm256_srlv_epi64(down, two_steps));
            down = _mm256_or_si256(down, further);
        }
        union(proof, _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)))
    }
}

#[inline(always)]
pub fn flips(proof: Avx2, own: u64, enemy: u64, rays: &Rays<u64>) -> u64 {
    // SAFETY: `proof` shows that the processor has AVX2.
    unsafe {
        let (own, enemy) = (_mm256_set1_epi64x(own as i64), _mm256_set1_epi64x(enemy as i64));

        // On a falling ray, smear our discs away from the square: what is left lies before the
        // nearest. It flips if that disc is nearer, and so a higher bit, than any empty square.
        let ray = cast(rays.falling);
        let ours = _mm256_and_si256(own, ray);
        let empty = _mm256_xor_si256(_mm256_andnot_si256(enemy, ray), ours);
        let mut beyond = _mm256_or_si256(ours, _mm256_srlv_epi64(ours, cast(STEPS)));
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, cast(STEPS.map(|s| 2 * s))));
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, cast(STEPS.map(|s| 4 * s))));
        let enclosed = _mm256_and_si256(ray, _mm256_cmpgt_epi64(ours, empty));
        let falling = _mm256_andnot_si256(beyond, enclosed);

        union(proof, _mm256_or_si256(falling, rising_flips(proof, own, enemy, rays)))
    }
}

/// Subtracting one reaches the first square that is no enemy's. The run flips if that is ours.
#[inline(always)]
fn rising_flips(_: Avx2, own: __m256i, enemy: __m256i, rays: &Rays<u64>) -> __m256i {
    // SAFETY: the first argument shows that the processor has AVX2.
    unsafe {
        let ray = cast(rays.rising);
        let stops = _mm256_andnot_si256(enemy, ray);
        let borrowed = _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
        let through_stop = _mm256_and_si256(borrowed, ray);
        let run = _mm256_andnot_si256(own, through_stop);
        _mm256_andnot_si256(_mm256_cmpeq_epi64(run, through_stop), run)
    }
}

#[inline(always)]
pub fn stable(proof: Avx2, discs: u64, empties: u64, exposed: [u64; 4]) -> u64 {
    // SAFETY: `proof` shows that the processor has AVX2.
    unsafe {
        let mut open = _mm256_setzero_si256();
        for square in empties.squares() {
            let rays = &NARROW[square as usize];
            open = _mm256_or_si256(open, _mm256_or_si256(cast(rays.rising), cast(rays.falling)));
        }
        let open = _mm256_and_si256(open, cast(exposed));
        let mut stable = discs & !union(proof, open);
        loop {
            let lanes = _mm256_set1_epi64x(stable as i64);
            let up = _mm256_sllv_epi64(lanes, cast(STEPS));
            let shielded = _mm256_or_si256(up, _mm256_srlv_epi64(lanes, cast(STEPS)));
            let more = discs & !union(proof, _mm256_andnot_si256(shielded, open));
            if more == stable {
                return stable;
            }
            stable = more;
        }
    }
}

#[inline(always)]
pub fn union(_: Avx2, lanes: __m256i) -> u64 {
    // SAFETY: the first argument shows that the processor has AVX2.
    unsafe {
        let two = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
        _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
    }
}
