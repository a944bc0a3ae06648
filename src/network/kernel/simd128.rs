//! The kernels in WebAssembly's SIMD.

#[allow(clippy::wildcard_imports)]
use std::arch::wasm32::*;

use bytemuck::cast;

use crate::network::dimensions::{Accumulator, Dense, HIDDEN, Turned, WIDTH};

#[inline(always)]
pub fn add_turned(accumulator: &mut Accumulator, rows: &Turned) {
    let mut quarters: [[v128; 2]; 4] = cast(*accumulator);
    for (turns, &[a, b, c, d]) in rows.iter().enumerate() {
        let [a, b, c, d]: [[v128; 4]; 4] = cast([*a, *b, *c, *d]);
        for at in 0..4 {
            let bytes = i8x16_add_sat(i8x16_add_sat(a[at], b[at]), i8x16_add_sat(c[at], d[at]));
            let [low, high] = &mut quarters[(at + turns) % 4];
            *low = i16x8_add(*low, i16x8_extend_low_i8x16(bytes));
            *high = i16x8_add(*high, i16x8_extend_high_i8x16(bytes));
        }
    }
    *accumulator = cast(quarters);
}

#[inline(always)]
pub fn products(inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    let groups: [i64; WIDTH / 4] = cast(*inputs);
    let mut units = [0; HIDDEN];
    for (chunk, units) in units.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        // Each holds two units, in halves.
        let (mut low, mut high) = (i32x4_splat(0), i32x4_splat(0));
        for (&group, weights) in groups.iter().zip(weights) {
            let (group, weights) = (i64x2_splat(group), cast(weights.as_chunks::<4>().0[chunk]));
            low = i32x4_add(low, i32x4_dot_i16x8(group, i16x8_extend_low_i8x16(weights)));
            high = i32x4_add(high, i32x4_dot_i16x8(group, i16x8_extend_high_i8x16(weights)));
        }
        let firsts = i32x4_shuffle::<0, 2, 4, 6>(low, high);
        *units = cast(i32x4_add(firsts, i32x4_shuffle::<1, 3, 5, 7>(low, high)));
    }
    units
}
