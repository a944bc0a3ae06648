//! A symmetric network's output bucket learns with its tied weights written out. They stay tied
//! because each copy gets the total gradient of them all.

use std::array::from_fn;

use rand::Rng;

use crate::network::FULL;
use crate::network::symmetric::group::{SLOTS, image_of_row, inverse};
use crate::network::symmetric::{HIDDEN_CHANNELS, SQUARE_SHIFT, TiedBucket, TiedOutput};
use crate::train::learner::bucket::{
    HIDDEN_SCALE, Layers, OUTPUT_SCALE, Output, float_bias, quantised_bias,
};

/// What one is stored as in the accumulator, and after its activation.
pub const ONE: f32 = FULL as f32;
const SQUARED_ONE: f32 = ONE * ONE / (1 << SQUARE_SHIFT) as f32;

/// Gives each weight the total of those that it is tied to.
pub fn tie(layers: &mut Layers) {
    for channel in 0..HIDDEN_CHANNELS {
        let mut total = [0.0; _];
        for slot in 0..SLOTS {
            let image =
                image_of_row(inverse(slot), &layers.hidden[slot * HIDDEN_CHANNELS + channel]);
            total = from_fn(|lane| total[lane] + image[lane]);
        }
        for slot in 0..SLOTS {
            layers.hidden[slot * HIDDEN_CHANNELS + channel] = image_of_row(slot, &total);
        }
    }
    tie_slots(&mut layers.hidden_bias);
    for output in &mut layers.outputs {
        tie_slots(&mut output.hidden);
        tie_slots(&mut output.activated);
        tie_slots(&mut output.linear);
    }
}

fn tie_slots<const LANES: usize>(lanes: &mut [f32; LANES]) {
    let channels = LANES / SLOTS;
    for lane in channels..LANES {
        lanes[lane % channels] += lanes[lane];
    }
    *lanes = from_fn(|lane| lanes[lane % channels]);
}

pub fn random(random: &mut impl Rng) -> Layers {
    let mut layers = Layers::random(random);
    let output = &mut layers.outputs[0];
    output.activated = output.linear.map(|_| random.random_range(-0.2..0.2));
    output.linear = output.linear.map(|weight| weight / 3.0);
    output.hidden = output.hidden.map(|weight| weight / 3.0);
    // The first slot's weights serve for all.
    in_floats(&quantised(&layers))
}

pub fn quantised(layers: &Layers) -> TiedBucket {
    let stored = |weight: f32, one: f32| (weight * OUTPUT_SCALE / one).round();
    TiedBucket {
        hidden: from_fn(|unit| layers.hidden[unit].map(|it| (it * HIDDEN_SCALE).round() as i8)),
        hidden_bias: from_fn(|unit| quantised_bias(layers.hidden_bias[unit], SQUARED_ONE)),
        outputs: layers.outputs.map(|output| TiedOutput {
            hidden: from_fn(|unit| stored(output.hidden[unit], SQUARED_ONE) as i32),
            squared: from_fn(|lane| stored(output.activated[lane], SQUARED_ONE) as i16),
            linear: from_fn(|lane| stored(output.linear[lane], ONE) as i16),
            bias: stored(output.bias[0], 1.0) as i32,
        }),
    }
}

pub fn in_floats(bucket: &TiedBucket) -> Layers {
    fn repeated<T: Copy + Into<f64>, const LANES: usize>(weights: &[T], one: f32) -> [f32; LANES] {
        from_fn(|lane| weights[lane % weights.len()].into() as f32 * one / OUTPUT_SCALE)
    }
    let hidden =
        |unit| image_of_row(unit / HIDDEN_CHANNELS, &bucket.hidden[unit % HIDDEN_CHANNELS]);
    let bias = |unit: usize| float_bias(bucket.hidden_bias[unit % HIDDEN_CHANNELS], SQUARED_ONE);
    Layers {
        hidden: from_fn(|unit| hidden(unit).map(|weight| f32::from(weight) / HIDDEN_SCALE)),
        hidden_bias: from_fn(bias),
        outputs: bucket.outputs.map(|output| Output {
            hidden: repeated(&output.hidden, SQUARED_ONE),
            activated: repeated(&output.squared, SQUARED_ONE),
            linear: repeated(&output.linear, ONE),
            bias: repeated(&[output.bias], 1.0),
        }),
    }
}
