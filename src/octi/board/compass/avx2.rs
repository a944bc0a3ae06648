//! The compass in AVX2, a word to a register. Left to itself, the compiler takes the lanes apart.

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Operation, WORDS, Word};
use crate::isa::Avx2;

/// One bit of each lane.
#[inline(always)]
pub fn gather(_: Avx2, word: Word, bit: u32) -> u8 {
    // SAFETY: the first argument shows that the processor has AVX2.
    unsafe {
        let on_top = _mm256_sllv_epi32(cast(word), _mm256_set1_epi32(31 - bit as i32));
        _mm256_movemask_ps(cast(on_top)) as u8
    }
}

#[inline(always)]
pub fn combine(_: Avx2, operation: Operation, left: Word, right: Word) -> Word {
    let (left, right) = (cast(left), cast(right));
    // SAFETY: the first argument shows that the processor has AVX2.
    cast(unsafe {
        match operation {
            Operation::And => _mm256_and_si256(left, right),
            Operation::Or => _mm256_or_si256(left, right),
            Operation::Without => _mm256_andnot_si256(right, left),
        }
    })
}

/// Each fold halves the lanes of a word, and interleaves it with another.
#[inline(always)]
pub fn union(_: Avx2, words: [Word; WORDS]) -> u128 {
    let [a, b, c]: [__m256i; WORDS] = cast(words);
    // SAFETY: the first argument shows that the processor has AVX2.
    cast(unsafe {
        let zero = _mm256_setzero_si256();
        let low = _mm256_or_si256(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let high = _mm256_or_si256(_mm256_unpacklo_epi32(c, zero), _mm256_unpackhi_epi32(c, zero));
        let all =
            _mm256_or_si256(_mm256_unpacklo_epi64(low, high), _mm256_unpackhi_epi64(low, high));
        _mm_or_si128(_mm256_castsi256_si128(all), _mm256_extracti128_si256::<1>(all))
    })
}
