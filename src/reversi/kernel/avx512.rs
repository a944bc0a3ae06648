//! AVX-512 kernels: all eight directions in one register, and vector leading-zero counts.
//! The compiler fuses the pairs of logic operations into ternary ones.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::INNER_COLUMNS;
use super::avx2::union;
use super::rays::Rays;
use crate::isa::Avx512;

const INNER_ROWS: u64 = 0x00ff_ffff_ffff_ff00;
const INNER: u64 = INNER_COLUMNS & INNER_ROWS;
/// A rotation to the left for each direction, and the squares that a run that way can hold.
const ROTATIONS: [u64; 8] = [1, 8, 9, 7, 63, 56, 55, 57];
const NO_WRAP: [u64; 8] =
    [INNER_COLUMNS, INNER_ROWS, INNER, INNER, INNER_COLUMNS, INNER_ROWS, INNER, INNER];

#[inline(always)]
pub fn enclosing(_: Avx512, own: u64, enemy: u64) -> u64 {
    // SAFETY: the first argument shows that the processor has AVX-512.
    unsafe {
        let (step, two_steps) = (cast(ROTATIONS), cast(ROTATIONS.map(|step| 2 * step % 64)));
        let enemy = _mm512_and_si512(_mm512_set1_epi64(enemy as i64), cast(NO_WRAP));

        let mut runs = _mm512_rolv_epi64(_mm512_set1_epi64(own as i64), step);
        runs = _mm512_and_si512(enemy, runs);
        runs = _mm512_or_si512(runs, _mm512_and_si512(enemy, _mm512_rolv_epi64(runs, step)));
        let pairs = _mm512_and_si512(enemy, _mm512_rolv_epi64(enemy, step));
        for _ in 0..2 {
            let further = _mm512_and_si512(pairs, _mm512_rolv_epi64(runs, two_steps));
            runs = _mm512_or_si512(runs, further);
        }
        _mm512_reduce_or_epi64(_mm512_rolv_epi64(runs, step)) as u64
    }
}

#[inline(always)]
pub fn flips(proof: Avx512, own: u64, enemy: u64, rays: &Rays<u64>) -> u64 {
    // SAFETY: `proof` shows that the processor has AVX-512 with its VL and CD extensions.
    unsafe {
        let (own, enemy) = (_mm256_set1_epi64x(own as i64), _mm256_set1_epi64x(enemy as i64));

        // The lowest square of a rising ray that is no enemy's stops the run. If it is ours, one
        // less covers all below it.
        let ray = cast(rays.rising);
        let (stops, minus_one) = (_mm256_andnot_si256(enemy, ray), _mm256_set1_epi64x(-1));
        let lowest = _mm256_andnot_si256(_mm256_add_epi64(stops, minus_one), stops);
        let stop = _mm256_and_si256(own, lowest);
        let rising =
            _mm256_and_si256(ray, _mm256_min_epu64(stop, _mm256_add_epi64(stop, minus_one)));

        // On a falling ray it is the highest, and its negative covers it and all above.
        let ray = cast(rays.falling);
        let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(enemy, ray));
        let stop = _mm256_and_si256(own, _mm256_rorv_epi64(_mm256_set1_epi64x(i64::MIN), distance));
        let from_stop = _mm256_sub_epi64(_mm256_setzero_si256(), stop);
        let falling = _mm256_and_si256(from_stop, _mm256_and_si256(enemy, ray));

        union(proof.into(), _mm256_or_si256(rising, falling))
    }
}
