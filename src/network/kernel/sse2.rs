//! The kernels in SSE2, which every x86-64 processor has.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use crate::network::dimensions::{Accumulator, Dense, HIDDEN, Turned, WIDTH};

#[inline(always)]
pub fn add_turned(accumulator: &mut Accumulator, rows: &Turned) {
    let mut quarters: [[__m128i; 2]; 4] = cast(*accumulator);
    for (turns, &[a, b, c, d]) in rows.iter().enumerate() {
        let [a, b, c, d]: [[__m128i; 4]; 4] = cast([*a, *b, *c, *d]);
        for at in 0..4 {
            // SAFETY: SSE2 is part of x86-64.
            unsafe {
                let bytes = _mm_adds_epi8(_mm_adds_epi8(a[at], b[at]), _mm_adds_epi8(c[at], d[at]));
                for (total, half) in quarters[(at + turns) % 4].iter_mut().zip(widen(bytes)) {
                    *total = _mm_add_epi16(*total, half);
                }
            }
        }
    }
    *accumulator = cast(quarters);
}

#[inline(always)]
pub fn products(inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    let groups: [i64; WIDTH / 4] = cast(*inputs);
    // Each unit is summed in two halves.
    let mut halves: [[__m128i; 2]; HIDDEN / 4] = cast([0_i32; 2 * HIDDEN]);
    for (group, &weights) in groups.into_iter().zip(weights) {
        for (totals, bytes) in halves.iter_mut().zip(cast::<_, [__m128i; HIDDEN / 4]>(weights)) {
            for (total, weights) in totals.iter_mut().zip(widen(bytes)) {
                // SAFETY: SSE2 is part of x86-64.
                *total =
                    unsafe { _mm_add_epi32(*total, _mm_madd_epi16(cast([group; 2]), weights)) };
            }
        }
    }
    let halves: [[i32; 2]; HIDDEN] = cast(halves);
    std::array::from_fn(|unit| halves[unit][0] + halves[unit][1])
}

#[inline(always)]
fn widen(bytes: __m128i) -> [__m128i; 2] {
    // SAFETY: SSE2 is part of x86-64.
    unsafe {
        let signs = _mm_cmpgt_epi8(_mm_setzero_si128(), bytes);
        [_mm_unpacklo_epi8(bytes, signs), _mm_unpackhi_epi8(bytes, signs)]
    }
}
