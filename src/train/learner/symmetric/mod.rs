//! A symmetric network as it learns, with one row for each pair of mirror images.

mod rounding;
mod tied;

use std::array::from_fn;

use bytemuck::{cast, cast_mut, cast_ref};
use rand::Rng;

use self::rounding::Sensitivity;
use self::tied::ONE;
use super::bucket::{LearningBucket, UNIT};
use super::floats::{Eight, dot, plus_product};
use super::{Activity, Learner, LearningRow, Vector};
use crate::isa::Isa;
use crate::memory::{Pages, huge_pages, prefetch};
use crate::network::symmetric::group::{SLOTS, image_of_row, inverse, then};
use crate::network::symmetric::{CEILING, Features, GROUPS, Stored, TiedPair};

const ROW_RATE: f32 = 0.1;
const INVARIANT_RATE: f32 = 0.01;
const BUCKET_RATE: f32 = 0.0025;
/// Without weight decay the rows grow until most lanes are clipped, and those learn nothing.
const DECAY: f32 = 0.0008;
const TOP: f32 = CEILING as f32 / ONE;
/// How much the expected error counts in the loss, beside the value.
const ERROR_WEIGHT: f32 = 0.15;
/// Three invariant features start the accumulator where its activation has a slope.
const INITIAL_INVARIANT: f32 = 0.13;

/// The index of a slot. As an enum it needs no bounds check.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Slot { A, B, C, D, E, F, G, H }

/// For each symmetry, the slot of a row that it takes to each slot of the accumulator.
static SOURCES: [[Slot; SLOTS]; SLOTS] = {
    let slots = [Slot::A, Slot::B, Slot::C, Slot::D, Slot::E, Slot::F, Slot::G, Slot::H];
    let (mut sources, mut pair) = ([slots; SLOTS], 0);
    while pair < SLOTS * SLOTS {
        let (symmetry, slot) = (pair / SLOTS, pair % SLOTS);
        sources[symmetry][slot] = slots[then(slot, inverse(symmetry))];
        pair += 1;
    }
    sources
};

/// A stored row and the symmetry that it undergoes, as `SLOTS * row + symmetry`.
#[derive(Clone, Copy, Default)]
struct Image(u32);

impl Image {
    #[inline(always)]
    fn row(self) -> usize {
        self.0 as usize / SLOTS
    }

    #[inline(always)]
    fn symmetry(self) -> usize {
        self.0 as usize % SLOTS
    }

    #[inline(always)]
    fn source(self, slot: usize) -> usize {
        SOURCES[self.symmetry()][slot] as usize
    }
}

/// The stored row behind each feature.
pub struct Ties(Vec<Image>);

impl Ties {
    pub fn new(tied_pairs: &[TiedPair]) -> Self {
        let mut images = vec![Image::default(); TiedPair::last_feature(tied_pairs) as usize + 1];
        for (start, pair) in (0..).step_by(SLOTS).zip(tied_pairs) {
            images[pair.second as usize] = Image(start + u32::from(pair.mirror));
            images[pair.first as usize] = Image(start);
        }
        Self(images)
    }

    #[inline(always)]
    pub fn example(&self, features: &Features, label: f32) -> SymmetricExample {
        let mut images = [Image::default(); _];
        for (image, &row) in images.iter_mut().zip(features.groups.as_flattened()) {
            *image = self.0[row as usize];
        }
        for (lane, Image(image)) in (0_u32..).zip(&mut images) {
            // A quarter turn adds two to the number of a symmetry.
            *image = *image & !7 | (*image + lane / 4 * 2) & 7;
        }
        SymmetricExample { images, invariant: features.invariant, bucket: features.bucket, label }
    }
}

pub struct SymmetricExample {
    images: [Image; 16 * GROUPS],
    invariant: [usize; 3],
    bucket: usize,
    /// Only for learning the expected error.
    label: f32,
}

impl SymmetricExample {
    /// The stored rows that it picks.
    pub fn rows(&self) -> impl Iterator<Item = usize> + use<> {
        self.images.into_iter().map(Image::row)
    }
}

pub struct SymmetricLearner {
    rows: Pages,
    activities: Vec<Activity>,
    /// The rows that are their own mirror image, with that mirror.
    palindromes: Vec<(usize, usize)>,
    invariant: Vec<(Eight, Activity)>,
    buckets: Vec<LearningBucket>,
    sensitivity: Sensitivity,
}

impl SymmetricLearner {
    /// Carries on from `stored`.
    pub fn resume(stored: &Stored, tied_pairs: &[TiedPair]) -> std::io::Result<Self> {
        let mut rows = huge_pages(tied_pairs.len() * size_of::<LearningRow>())?;
        for (row, weights) in bytemuck::cast_slice_mut(&mut rows).iter_mut().zip(&stored.rows) {
            *row = LearningRow(weights.map(|weight| f32::from(weight) / ONE));
        }
        let palindromes =
            tied_pairs.iter().enumerate().filter(|(_, pair)| pair.first == pair.second);
        let float = |weights: &[i16; _]| weights.map(|weight| f32::from(weight) / ONE);
        Ok(Self {
            rows,
            activities: vec![Activity::default(); tied_pairs.len()],
            palindromes: palindromes.map(|(row, pair)| (row, pair.mirror.into())).collect(),
            invariant: stored.invariant.iter().map(|it| (float(it), Activity::default())).collect(),
            buckets: stored
                .buckets
                .iter()
                .map(|it| LearningBucket::new(&tied::in_floats(it)))
                .collect(),
            sensitivity: Sensitivity::new(),
        })
    }

    /// Makes a blank network one that can start to learn.
    pub fn initialise(blank: &mut Stored, random: &mut impl Rng) {
        blank.invariant.as_flattened_mut().fill((INITIAL_INVARIANT * ONE) as i16);
        blank.buckets.fill(tied::quantised(&tied::random(random)));
    }

    pub fn quantised(&self) -> Stored {
        let floats: &[Vector] = &bytemuck::cast_slice(&self.rows)[..self.activities.len()];
        let (rounding, whole) = (self.sensitivity.rounding(), |it: f32| (it * ONE).round() as i16);
        let mut rows: Vec<_> =
            floats.iter().map(|row| rounding.round(&row.map(|weight| weight * ONE))).collect();
        // Their halves must stay equal, so neither can make up for the other.
        for &(index, _) in &self.palindromes {
            rows[index] = floats[index].map(|weight| whole(weight) as i8);
        }
        Stored {
            rows,
            invariant: self.invariant.iter().map(|(weights, _)| weights.map(whole)).collect(),
            buckets: self.buckets.iter().map(|bucket| tied::quantised(&bucket.layers)).collect(),
        }
    }
}

impl Learner for SymmetricLearner {
    type Example = SymmetricExample;

    #[inline(always)]
    fn prefetch(&self, example: &SymmetricExample) {
        let rows: &[LearningRow] = bytemuck::cast_slice(&self.rows);
        for image in &example.images {
            prefetch(&self.activities[image.row()]);
            for line in rows[image.row()].0.as_chunks::<16>().0 {
                prefetch(line);
            }
        }
    }

    #[inline(always)]
    fn learn(
        &mut self,
        isa: impl Isa,
        example: &SymmetricExample,
        rate: f32,
        gradient: impl FnOnce(f32) -> f32,
    ) {
        let rows: &mut [LearningRow] = bytemuck::cast_slice_mut(&mut self.rows);
        let mut common = [0.0; _];
        for feature in example.invariant {
            common = plus_product(isa, common, self.invariant[feature].0, [1.0; _]);
        }
        let mut slots = [common; SLOTS];
        for image in &example.images {
            let row: &[Eight; SLOTS] = cast_ref(&rows[image.row()].0);
            for (slot, total) in slots.iter_mut().enumerate() {
                *total = plus_product(isa, *total, row[image.source(slot)], [1.0; _]);
            }
        }
        let (sum, mut squared): (Vector, Vector) = (cast(slots), cast(slots));
        for lane in &mut squared {
            *lane = lane.clamp(0.0, TOP).powi(2);
        }

        let bucket = &mut self.buckets[example.bucket];
        let back = bucket.backpropagate(isa, (&squared, &sum), |[value, error]| {
            let miss = (error - (value - example.label).abs()) / UNIT;
            [gradient(value), ERROR_WEIGHT * miss.clamp(-0.5, 0.5)]
        });
        bucket.step(rate * BUCKET_RATE, tied::tie);
        let mut slopes = back.linear;
        for ((slope, &total), activated) in slopes.iter_mut().zip(&sum).zip(back.activated) {
            *slope += if (0.0..TOP).contains(&total) { 2.0 * total * activated } else { 0.0 };
        }

        self.sensitivity.note(&slopes);
        let (size, slopes): (_, [Eight; SLOTS]) = (dot(isa, &slopes, &slopes), cast(slopes));
        // In passes of their own, the square roots are taken side by side.
        let mut steps = [0.0; 16 * GROUPS];
        for (step, image) in steps.iter_mut().zip(&example.images) {
            *step = self.activities[image.row()].note(size);
        }
        for step in &mut steps {
            *step = -rate * ROW_RATE / step.sqrt();
        }
        for (image, &step) in example.images.iter().zip(&steps) {
            let row: &mut [Eight; SLOTS] = cast_mut(&mut rows[image.row()].0);
            for (slot, &slopes) in slopes.iter().enumerate() {
                let weights = &mut row[image.source(slot)];
                let slopes = plus_product(isa, slopes, *weights, [DECAY; _]);
                *weights = plus_product(isa, *weights, slopes, [step; _]);
            }
        }
        let mut total = [0.0; _];
        for slopes in slopes {
            total = plus_product(isa, total, slopes, [1.0; _]);
        }
        for feature in example.invariant {
            let (weights, activity) = &mut self.invariant[feature];
            let step = -rate * INVARIANT_RATE / activity.note(size).sqrt();
            *weights = plus_product(isa, *weights, total, [step; _]);
        }
    }

    fn constrain(&mut self) {
        let rows: &mut [LearningRow] = bytemuck::cast_slice_mut(&mut self.rows);
        for &(index, mirror) in &self.palindromes {
            let row = &mut rows[index].0;
            let image = image_of_row(mirror, row);
            *row = from_fn(|lane| f32::midpoint(row[lane], image[lane]));
        }
        for row in rows {
            row.clip(f32::from(i8::MAX) / ONE);
        }
        // These go to all eight slots, where their rounding errors would add up.
        for (weights, _) in &mut self.invariant {
            *weights = weights.map(|weight| (weight * ONE).round() / ONE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Weight decay leaves the most used rows small, so no row is too small to matter.
    #[test]
    fn a_row_of_small_weights_is_kept() {
        let mut stored = Stored::blank(1, 0, 0);
        stored.rows[0] = from_fn(|lane| lane as i8 % 3 - 1);
        let pair = TiedPair { first: 0, second: 1, mirror: 1 };
        let learner = SymmetricLearner::resume(&stored, &[pair]).unwrap();
        assert_eq!(learner.quantised().rows, stored.rows);
    }
}
