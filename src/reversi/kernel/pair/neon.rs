//! Two words in NEON, which every aarch64 processor has.

#[allow(clippy::wildcard_imports)]
use std::arch::aarch64::*;

use bytemuck::cast;

pub type Vector = uint64x2_t;

operations! {
    fn and(a, b) = vandq_u64(a, b);
    fn or(a, b) = vorrq_u64(a, b);
    fn xor(a, b) = veorq_u64(a, b);
    fn without(a, b) = vbicq_u64(a, b);
    fn add(a, b) = vaddq_u64(a, b);
    fn sub(a, b) = vsubq_u64(a, b);
    fn up(a; bits: u32) = vshlq_u64(a, vdupq_n_s64(bits.into()));
    fn down(a; bits: u32) = vshlq_u64(a, vdupq_n_s64(-i64::from(bits)));
    fn count(a) = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(cast(a)))));
    fn times(a; factor: u16) = cast(vmulq_n_u16(cast(a), factor));
    fn is_none(a) = vceqzq_u64(a);
    fn exceeds(a, b) = vcgtq_u64(a, b);
    fn whole_rows(a) = cast(vtstq_u8(cast(a), cast(a)));
    fn with_mirror(; word: u64) = cast([word, word.swap_bytes()]);
}

#[inline(always)]
pub fn any(a: Vector) -> bool {
    // SAFETY: NEON is part of aarch64.
    unsafe { vmaxvq_u32(cast(a)) != 0 }
}

#[inline(always)]
pub fn chosen(mask: Vector) -> u32 {
    let [first, second]: [u64; 2] = cast(mask);
    (first & 1 | second & 2) as u32
}

#[inline(always)]
pub fn fold_mirror(a: Vector) -> u64 {
    let [word, mirror]: [u64; 2] = cast(a);
    word | mirror.swap_bytes()
}
