//! Two words in WebAssembly's SIMD.

#[allow(clippy::wildcard_imports)]
use std::arch::wasm32::*;

pub type Vector = v128;

operations! {
    fn and(a, b) = v128_and(a, b);
    fn or(a, b) = v128_or(a, b);
    fn xor(a, b) = v128_xor(a, b);
    fn without(a, b) = v128_andnot(a, b);
    fn add(a, b) = u64x2_add(a, b);
    fn sub(a, b) = u64x2_sub(a, b);
    fn up(a; bits: u32) = u64x2_shl(a, bits);
    fn down(a; bits: u32) = u64x2_shr(a, bits);
    // The vector count is of bytes, and x86 has no instruction for it.
    fn count(a) = u64x2(
        u64x2_extract_lane::<0>(a).count_ones().into(),
        u64x2_extract_lane::<1>(a).count_ones().into(),
    );
    fn times(a; factor: u16) = u16x8_mul(a, u16x8_splat(factor));
    fn is_none(a) = u64x2_eq(a, u64x2_splat(0));
    fn exceeds(a, b) = i64x2_gt(a, b);
    fn whole_rows(a) = u8x16_ne(a, u8x16_splat(0));
    fn with_mirror(; word: u64) = u8x16_swizzle(u64x2_splat(word), MIRROR_SECOND);
}

/// Reverses the rows of the second word.
const MIRROR_SECOND: v128 = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8);

#[inline(always)]
pub fn any(a: Vector) -> bool {
    v128_any_true(a)
}

#[inline(always)]
pub fn chosen(mask: Vector) -> u32 {
    u64x2_bitmask(mask).into()
}

#[inline(always)]
pub fn fold_mirror(a: Vector) -> u64 {
    let upright = u8x16_swizzle(a, MIRROR_SECOND);
    u64x2_extract_lane::<0>(upright) | u64x2_extract_lane::<1>(upright)
}
