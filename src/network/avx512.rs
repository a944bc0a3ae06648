//! The network in AVX-512: a row is one register, and a quarter turn one shuffle.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{HIDDEN_SHIFT, Head, Inputs, Row, Sum, WIDTH};
use crate::isa::Avx512;

#[inline(always)]
pub fn evaluate<const TURNED: usize>(
    proof: Avx512,
    rows: &[Row],
    head: &Head,
    start: &Sum,
    inputs: &Inputs<TURNED, impl AsRef<[u32]>>,
) -> i32 {
    // SAFETY: `proof` shows that the processor has AVX-512 with its BW and VNNI extensions.
    unsafe {
        let zero = _mm512_setzero_si512();
        let mut sum: [__m512i; 2] = cast(*start);
        let mut bytes = [zero; 4];
        for group in &inputs.turned {
            for (bytes, &row) in bytes.iter_mut().zip(group) {
                *bytes = _mm512_adds_epi8(*bytes, cast(rows[row as usize]));
            }
        }
        widen(proof, &mut sum, bytes[0]);
        widen(proof, &mut sum, _mm512_alignr_epi64::<2>(bytes[1], bytes[1]));
        widen(proof, &mut sum, _mm512_alignr_epi64::<4>(bytes[2], bytes[2]));
        widen(proof, &mut sum, _mm512_alignr_epi64::<6>(bytes[3], bytes[3]));
        for &row in inputs.plain.as_ref() {
            widen(proof, &mut sum, cast(rows[row as usize]));
        }

        // Packing clips at the top but interleaves the halves, which the order below undoes.
        let clipped = _mm512_max_epi8(_mm512_packs_epi16(sum[0], sum[1]), zero);
        // Broadcasting from memory leaves the vector units free for the products.
        let groups: [i32; WIDTH / 4] = std::hint::black_box(cast(clipped));
        let mut partial = [cast(head.hidden_bias), zero, zero, zero];
        for (index, &weights) in head.hidden.iter().enumerate() {
            let group = _mm512_set1_epi32(groups[index % 8 / 2 * 4 + index / 8 * 2 + index % 2]);
            partial[index % 4] = _mm512_dpbusd_epi32(partial[index % 4], group, cast(weights));
        }
        let [a, b, c, d] = partial;
        let hidden = _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d));
        let hidden = _mm512_max_epi32(hidden, zero);
        let activations = _mm512_srai_epi32::<{ HIDDEN_SHIFT as u32 }>(hidden);

        let mut output = _mm512_mullo_epi32(activations, cast(head.output));
        for (half, weights) in sum.into_iter().zip(cast::<_, [__m512i; 2]>(head.direct)) {
            output = _mm512_add_epi32(output, _mm512_madd_epi16(half, weights));
        }
        _mm512_reduce_add_epi32(output).wrapping_add(head.output_bias[0])
    }
}

#[inline(always)]
fn widen(_: Avx512, sum: &mut [__m512i; 2], bytes: __m512i) {
    for (total, half) in sum.iter_mut().zip(cast::<_, [__m256i; 2]>(bytes)) {
        // SAFETY: the first argument shows that the processor has AVX-512 with its BW extension.
        *total = unsafe { _mm512_add_epi16(*total, _mm512_cvtepi8_epi16(half)) };
    }
}
