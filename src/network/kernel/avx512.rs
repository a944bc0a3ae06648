//! The kernels in AVX-512: a row is one register, and a quarter turn one shuffle.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use crate::isa::Avx512;
use crate::network::dimensions::{Accumulator, Dense, HIDDEN, Turned, WIDTH};

#[inline(always)]
pub fn add_turned(_: Avx512, accumulator: &mut Accumulator, rows: &Turned) {
    let mut halves: [__m512i; 2] = cast(*accumulator);
    for (turns, &[a, b, c, d]) in rows.iter().enumerate() {
        let [a, b, c, d] = cast([*a, *b, *c, *d]);
        // SAFETY: the first argument shows that the processor has AVX-512 with its BW extension.
        unsafe {
            let mut bytes = _mm512_adds_epi8(_mm512_adds_epi8(a, b), _mm512_adds_epi8(c, d));
            if turns % 2 == 1 {
                bytes = _mm512_alignr_epi64::<6>(bytes, bytes);
            }
            for (half, bytes) in cast::<_, [__m256i; 2]>(bytes).into_iter().enumerate() {
                let total = &mut halves[(half + turns / 2) % 2];
                *total = _mm512_add_epi16(*total, _mm512_cvtepi8_epi16(bytes));
            }
        }
    }
    *accumulator = cast(halves);
}

#[inline(always)]
pub fn products(_: Avx512, inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    // SAFETY: the first argument shows that the processor has AVX-512 with BW and VNNI.
    unsafe {
        let [low, high] = cast(*inputs);
        // Broadcasting from memory leaves the vector units free for the products.
        let groups: [i32; WIDTH / 4] = std::hint::black_box(cast(_mm512_packus_epi16(low, high)));
        // Four partial sums, so that the products need not wait for one another.
        let mut partial = [_mm512_setzero_si512(); 4];
        for (index, &weights) in weights.iter().enumerate() {
            // Packing interleaves its two registers by twos of groups.
            let group = _mm512_set1_epi32(groups[index & 1 | (index & 6) << 1 | index >> 3 << 1]);
            partial[index % 4] = _mm512_dpbusd_epi32(partial[index % 4], group, cast(weights));
        }
        let [a, b, c, d] = partial;
        cast(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
    }
}

#[inline(always)]
pub fn output<const TERMS: usize>(
    _: Avx512,
    hidden: &[i32; HIDDEN],
    weights: &[i32; HIDDEN],
    terms: [(&Accumulator, &Accumulator); TERMS],
) -> i32 {
    // SAFETY: the first argument shows that the processor has AVX-512 with its BW extension.
    unsafe {
        let mut total = _mm512_mullo_epi32(cast(*hidden), cast(*weights));
        for (&inputs, &weights) in terms {
            let [inputs, weights]: [[__m512i; 2]; 2] = cast([inputs, weights]);
            for (inputs, weights) in inputs.into_iter().zip(weights) {
                total = _mm512_add_epi32(total, _mm512_madd_epi16(inputs, weights));
            }
        }
        _mm512_reduce_add_epi32(total)
    }
}
