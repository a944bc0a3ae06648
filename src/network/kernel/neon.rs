//! The kernels in NEON, which every aarch64 processor has.

#[allow(clippy::wildcard_imports)]
use std::arch::aarch64::*;

use bytemuck::cast;

use crate::network::dimensions::{Accumulator, Dense, HIDDEN, Turned, WIDTH};

#[inline(always)]
pub fn add_turned(accumulator: &mut Accumulator, rows: &Turned) {
    let mut quarters: [[int16x8_t; 2]; 4] = cast(*accumulator);
    for (turns, &[a, b, c, d]) in rows.iter().enumerate() {
        let [a, b, c, d]: [[int8x16_t; 4]; 4] = cast([*a, *b, *c, *d]);
        for at in 0..4 {
            let [low, high] = &mut quarters[(at + turns) % 4];
            // SAFETY: NEON is part of aarch64.
            unsafe {
                let bytes = vqaddq_s8(vqaddq_s8(a[at], b[at]), vqaddq_s8(c[at], d[at]));
                (*low, *high) = (vaddw_s8(*low, vget_low_s8(bytes)), vaddw_high_s8(*high, bytes));
            }
        }
    }
    *accumulator = cast(quarters);
}

#[inline(always)]
pub fn products(inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    let groups: [i32; WIDTH / 4] = cast(inputs.map(|input| input as i8));
    let mut units = [0; HIDDEN];
    for (group, weights) in groups.into_iter().zip(weights) {
        let group: int8x16_t = cast([group; 4]);
        for (units, &weights) in
            units.as_chunks_mut::<4>().0.iter_mut().zip(weights.as_chunks::<4>().0)
        {
            let weights = cast(weights);
            // SAFETY: NEON is part of aarch64.
            unsafe {
                let low = vmull_s8(vget_low_s8(group), vget_low_s8(weights));
                let pairs = vpaddq_s16(low, vmull_high_s8(group, weights));
                *units = cast(vpadalq_s16(cast(*units), pairs));
            }
        }
    }
    units
}
