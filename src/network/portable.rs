//! The network in plain loops, which the compiler turns into the processor's own vector code.

use super::{FULL, HIDDEN, HIDDEN_SHIFT, Head, Inputs, QUARTER, Row, Sum, WIDTH};

#[inline(always)]
pub fn evaluate<const TURNED: usize>(
    rows: &[Row],
    head: &Head,
    start: &Sum,
    inputs: &Inputs<TURNED, impl AsRef<[u32]>>,
) -> i32 {
    let mut sum = *start;
    for turns in 0..4 {
        add_rows(&mut sum, rows, inputs.turned.map(|group| group[turns]), turns);
    }
    for &row in inputs.plain.as_ref() {
        add_rows(&mut sum, rows, [row], 0);
    }

    // A product fits in 16 bits, and keeping the lanes in the weights' order lets them vectorise.
    let mut lanes = [[0_i32; 4]; HIDDEN];
    for (group, weights) in sum.as_chunks::<4>().0.iter().zip(&head.hidden) {
        let clipped = group.map(|total| total.clamp(0, FULL));
        for (lane, weights) in lanes.iter_mut().zip(weights) {
            for input in 0..4 {
                lane[input] += i32::from(clipped[input] * i16::from(weights[input]));
            }
        }
    }

    let mut output = head.output_bias[0];
    for (unit, lane) in lanes.iter().enumerate() {
        let activation = (head.hidden_bias[unit] + lane.iter().sum::<i32>()).max(0) >> HIDDEN_SHIFT;
        output = output.wrapping_add(activation.wrapping_mul(head.output[unit]));
    }
    for (&total, &weight) in sum.iter().zip(&head.direct) {
        output = output.wrapping_add(i32::from(total) * i32::from(weight));
    }
    output
}

#[inline(always)]
fn add_rows<const COUNT: usize>(sum: &mut Sum, rows: &[Row], chosen: [u32; COUNT], turns: usize) {
    let mut bytes = [0_i8; WIDTH];
    for row in chosen {
        for (total, weight) in bytes.iter_mut().zip(rows[row as usize]) {
            *total = total.saturating_add(weight);
        }
    }
    for quarter in 0..4 {
        let from = &bytes[(quarter + turns) % 4 * QUARTER..][..QUARTER];
        for (total, &byte) in sum[quarter * QUARTER..][..QUARTER].iter_mut().zip(from) {
            *total += i16::from(byte);
        }
    }
}
