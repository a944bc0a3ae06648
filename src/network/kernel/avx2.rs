//! The kernels in AVX2: the accumulator is four registers, a quarter each.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use crate::isa::Avx2;
use crate::network::dimensions::{Accumulator, Dense, HIDDEN, Turned, WIDTH};

#[inline(always)]
pub fn add_turned(_: Avx2, accumulator: &mut Accumulator, rows: &Turned) {
    let mut quarters: [__m256i; 4] = cast(*accumulator);
    for (turns, &[a, b, c, d]) in rows.iter().enumerate() {
        let [a, b, c, d]: [[__m256i; 2]; 4] = cast([*a, *b, *c, *d]);
        for half in 0..2 {
            // SAFETY: the first argument shows that the processor has AVX2.
            unsafe {
                let pairs =
                    [_mm256_adds_epi8(a[half], b[half]), _mm256_adds_epi8(c[half], d[half])];
                let bytes: [__m128i; 2] = cast(_mm256_adds_epi8(pairs[0], pairs[1]));
                for (quarter, bytes) in bytes.into_iter().enumerate() {
                    let total = &mut quarters[(2 * half + quarter + turns) % 4];
                    *total = _mm256_add_epi16(*total, _mm256_cvtepi8_epi16(bytes));
                }
            }
        }
    }
    *accumulator = cast(quarters);
}

#[inline(always)]
pub fn products(_: Avx2, inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    let mut units = [0; HIDDEN];
    // SAFETY: the first argument shows that the processor has AVX2.
    unsafe {
        let [a, b, c, d] = cast(*inputs);
        let packed = [_mm256_packus_epi16(a, b), _mm256_packus_epi16(c, d)];
        // Broadcasting from memory leaves the vector units free for the products.
        let groups: [i32; WIDTH / 4] = std::hint::black_box(cast(packed));
        for (index, weights) in weights.iter().enumerate() {
            // Packing interleaves its two registers by twos of groups.
            let group = _mm256_set1_epi32(groups[index & 9 | (index & 2) << 1 | (index & 4) >> 1]);
            for (units, &weights) in
                units.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0)
            {
                let pairs = _mm256_maddubs_epi16(group, cast(weights));
                let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
                *units = cast(_mm256_add_epi32(cast(*units), fours));
            }
        }
    }
    units
}

#[inline(always)]
pub fn output<const TERMS: usize>(
    _: Avx2,
    hidden: &[i32; HIDDEN],
    weights: &[i32; HIDDEN],
    terms: [(&Accumulator, &Accumulator); TERMS],
) -> i32 {
    // SAFETY: the first argument shows that the processor has AVX2.
    unsafe {
        let mut total = _mm256_setzero_si256();
        for (&units, &weights) in hidden.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
            total = _mm256_add_epi32(total, _mm256_mullo_epi32(cast(units), cast(weights)));
        }
        for (&inputs, &weights) in terms {
            let [inputs, weights]: [[__m256i; 4]; 2] = cast([inputs, weights]);
            for (inputs, weights) in inputs.into_iter().zip(weights) {
                total = _mm256_add_epi32(total, _mm256_madd_epi16(inputs, weights));
            }
        }
        cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
    }
}
