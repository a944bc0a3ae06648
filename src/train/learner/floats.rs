//! The loops that learning spends its time in. Every path gives the same bits.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_mm256_add_ps, _mm256_mul_ps};

use crate::isa::Isa;

pub type Eight = [f32; 8];

/// `total + a * b`, lane by lane.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn plus_product(isa: impl Isa, total: Eight, a: Eight, b: Eight) -> Eight {
    #[cfg(target_arch = "x86_64")]
    if isa.avx2().is_some() {
        use bytemuck::cast;
        // SAFETY: `isa` shows that the processor has AVX2.
        return cast(unsafe { _mm256_add_ps(cast(total), _mm256_mul_ps(cast(a), cast(b))) });
    }
    std::array::from_fn(|lane| total[lane] + a[lane] * b[lane])
}

/// Adds `scale` times `values` to `totals`. Their length is a multiple of eight.
#[inline(always)]
pub fn add_scaled(isa: impl Isa, totals: &mut [f32], values: &[f32], scale: f32) {
    for (totals, &values) in totals.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
        *totals = plus_product(isa, *totals, values, [scale; 8]);
    }
}

#[inline(always)]
pub fn dot(isa: impl Isa, a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        lanes = plus_product(isa, lanes, a, b);
    }
    // In pairs, so that the additions need not wait for one another.
    let halves: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}
