//! The kernels in plain loops, which the compiler turns into what vector code it can.

#![allow(
    dead_code,
    reason = "most targets have a file of their own, and tests compare it with this"
)]

use crate::network::dimensions::{Accumulator, Dense, HIDDEN, QUARTER, Turned, WIDTH};

#[inline(always)]
pub fn add_turned(accumulator: &mut Accumulator, rows: &Turned) {
    for (turns, [a, b, c, d]) in rows.iter().enumerate() {
        let mut bytes = [0; WIDTH];
        for (lane, byte) in bytes.iter_mut().enumerate() {
            *byte = a[lane].saturating_add(b[lane]).saturating_add(c[lane].saturating_add(d[lane]));
        }
        for (quarter, bytes) in bytes.as_chunks::<QUARTER>().0.iter().enumerate() {
            let totals = &mut accumulator[(quarter + turns) % 4 * QUARTER..][..QUARTER];
            for (total, &byte) in totals.iter_mut().zip(bytes) {
                *total = total.wrapping_add(byte.into());
            }
        }
    }
}

#[inline(always)]
pub fn products(inputs: &Accumulator, weights: &Dense) -> [i32; HIDDEN] {
    // A product fits in 16 bits, and keeping the lanes in the weights' order lets them vectorise.
    let mut lanes = [[0_i32; 4]; HIDDEN];
    for (group, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
        for (lane, weights) in lanes.iter_mut().zip(weights) {
            for input in 0..4 {
                lane[input] += i32::from(group[input] * i16::from(weights[input]));
            }
        }
    }
    lanes.map(|lane| lane.iter().sum())
}

#[inline(always)]
pub fn output<const TERMS: usize>(
    hidden: &[i32; HIDDEN],
    weights: &[i32; HIDDEN],
    terms: [(&Accumulator, &Accumulator); TERMS],
) -> i32 {
    let mut total = 0_i32;
    for (&unit, &weight) in hidden.iter().zip(weights) {
        total = total.wrapping_add(unit.wrapping_mul(weight));
    }
    for (inputs, weights) in terms {
        for (&input, &weight) in inputs.iter().zip(weights) {
            total = total.wrapping_add(i32::from(input) * i32::from(weight));
        }
    }
    total
}
