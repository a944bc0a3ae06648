//! The network in AVX2: the sum stays in four registers, a quarter each.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{HIDDEN, HIDDEN_SHIFT, Head, Inputs, Row, Sum, WIDTH};
use crate::isa::Avx2;

#[inline(always)]
pub fn evaluate<const TURNED: usize>(
    proof: Avx2,
    rows: &[Row],
    head: &Head,
    start: &Sum,
    inputs: &Inputs<TURNED, impl AsRef<[u32]>>,
) -> i32 {
    // SAFETY: `proof` shows that the processor has AVX2.
    unsafe {
        let zero = _mm256_setzero_si256();
        let mut sum: [__m256i; 4] = cast(*start);
        let mut bytes = [[zero; 2]; 4];
        for group in &inputs.turned {
            for (bytes, &row) in bytes.iter_mut().zip(group) {
                add(proof, bytes, &rows[row as usize]);
            }
        }
        for (turns, bytes) in bytes.into_iter().enumerate() {
            widen(proof, &mut sum, bytes, turns);
        }
        for &row in inputs.plain.as_ref() {
            widen(proof, &mut sum, cast(rows[row as usize]), 0);
        }

        // Packing clips at the top but interleaves the halves, which the permutation undoes.
        let mut clipped = [zero; 2];
        for half in 0..2 {
            let bytes = _mm256_max_epi8(_mm256_packs_epi16(sum[2 * half], sum[2 * half + 1]), zero);
            clipped[half] = _mm256_permute4x64_epi64::<0b11_01_10_00>(bytes);
        }
        let groups: [i32; WIDTH / 4] = cast(clipped);

        let mut hidden: [__m256i; HIDDEN / 8] = cast(head.hidden_bias);
        for (&group, &weights) in groups.iter().zip(&head.hidden) {
            let weights: [__m256i; HIDDEN / 8] = cast(weights);
            for (units, weights) in hidden.iter_mut().zip(weights) {
                let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(group), weights);
                *units = _mm256_add_epi32(*units, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }

        let mut output = zero;
        for (units, weights) in
            hidden.into_iter().zip(cast::<_, [__m256i; HIDDEN / 8]>(head.output))
        {
            let activations = _mm256_srai_epi32::<HIDDEN_SHIFT>(_mm256_max_epi32(units, zero));
            output = _mm256_add_epi32(output, _mm256_mullo_epi32(activations, weights));
        }
        for (quarter, weights) in sum.into_iter().zip(cast::<_, [__m256i; 4]>(head.direct)) {
            output = _mm256_add_epi32(output, _mm256_madd_epi16(quarter, weights));
        }
        cast::<_, [i32; 8]>(output).into_iter().fold(head.output_bias[0], i32::wrapping_add)
    }
}

#[inline(always)]
fn add(_: Avx2, bytes: &mut [__m256i; 2], row: &Row) {
    for (total, half) in bytes.iter_mut().zip(cast::<_, [__m256i; 2]>(*row)) {
        // SAFETY: the first argument shows that the processor has AVX2.
        *total = unsafe { _mm256_adds_epi8(*total, half) };
    }
}

#[inline(always)]
fn widen(_: Avx2, sum: &mut [__m256i; 4], bytes: [__m256i; 2], turns: usize) {
    let quarters: [__m128i; 4] = cast(bytes);
    for (index, total) in sum.iter_mut().enumerate() {
        // SAFETY: the first argument shows that the processor has AVX2.
        *total = unsafe {
            _mm256_add_epi16(*total, _mm256_cvtepi8_epi16(quarters[(index + turns) % 4]))
        };
    }
}
