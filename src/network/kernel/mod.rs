//! The three loops of a network: one small file for each instruction set, behind one interface.
//!
//! Sums wrap, so that no weights file can cause a panic, and their order makes no difference.

#![cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_family = "wasm", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "aarch64")]
use self::neon as baseline;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
use self::portable as baseline;
#[cfg(all(target_family = "wasm", target_feature = "simd128"))]
use self::simd128 as baseline;
#[cfg(target_arch = "x86_64")]
use self::sse2 as baseline;
use super::dimensions::{Accumulator, Dense, HIDDEN, HIDDEN_SHIFT, Turned};
use crate::isa::Isa;

/// Adds rows, each rotated up by a quarter of its width for each of its turns. The four of a turn
/// are first added as bytes, in pairs, which is quick and all but never saturates.
#[inline(always)]
pub fn add_turned(isa: impl Isa, accumulator: &mut Accumulator, rows: &Turned) {
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = isa.avx512() {
        return avx512::add_turned(proof, accumulator, rows);
    } else if let Some(proof) = isa.avx2() {
        return avx2::add_turned(proof, accumulator, rows);
    }
    baseline::add_turned(accumulator, rows);
}

/// A rectified layer over inputs from 0 to 127.
#[inline(always)]
pub fn layer(
    isa: impl Isa,
    inputs: &Accumulator,
    weights: &Dense,
    biases: &[i32; HIDDEN],
) -> [i32; HIDDEN] {
    let mut units = products(isa, inputs, weights);
    for (unit, &bias) in units.iter_mut().zip(biases) {
        *unit = unit.wrapping_add(bias).max(0) >> HIDDEN_SHIFT;
    }
    units
}

#[inline(always)]
fn products(isa: impl Isa, inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = isa.avx512() {
        return avx512::products(proof, inputs, weights);
    } else if let Some(proof) = isa.avx2() {
        return avx2::products(proof, inputs, weights);
    }
    baseline::products(inputs, weights)
}

/// The dot product of the hidden units with their weights, plus that of each pair in `terms`.
#[inline(always)]
pub fn output<const TERMS: usize>(
    isa: impl Isa,
    hidden: &[i32; HIDDEN],
    weights: &[i32; HIDDEN],
    terms: [(&Accumulator, &Accumulator); TERMS],
) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = isa.avx512() {
        return avx512::output(proof, hidden, weights, terms);
    } else if let Some(proof) = isa.avx2() {
        return avx2::output(proof, hidden, weights, terms);
    }
    portable::output(hidden, weights, terms)
}
