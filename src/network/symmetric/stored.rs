//! A symmetric network with each tied weight once, as it is learnt and stored.
//!
//! Packed, it is one zlib stream: the invariant rows, the output buckets, a byte for the
//! magnitude of each row, and the rows that are not empty, least magnitude first. That order
//! lets each Huffman table serve rows of one magnitude.

use bytemuck::{Pod, Zeroable, cast, pod_collect_to_vec};

use super::group::{CHANNELS, SLOTS, image_of_row, then};
use super::{Bucket, HIDDEN_CHANNELS, Output, SymmetricNetwork};
use crate::memory::huge_pages;
use crate::network::file::WeightsError;
use crate::network::{Row, WIDTH};

/// One weight for each lane of a slot.
pub type Channels<T> = [T; CHANNELS];

/// Two features that a mirror swaps, and which so share a stored row. They may be one feature.
#[derive(Clone, Copy)]
pub struct TiedPair {
    pub first: u32,
    pub second: u32,
    pub mirror: u8,
}

impl TiedPair {
    /// The greatest number of a feature in these pairs.
    pub fn last_feature(pairs: &[Self]) -> u32 {
        pairs.iter().map(|pair| pair.second).max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TiedOutput {
    pub hidden: [i32; HIDDEN_CHANNELS],
    pub squared: Channels<i16>,
    pub linear: Channels<i16>,
    pub bias: i32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TiedBucket {
    /// The weights of the first slot's hidden units. Each other slot has their image.
    pub hidden: [Row; HIDDEN_CHANNELS],
    pub hidden_bias: [i32; HIDDEN_CHANNELS],
    /// The value, and the size of its expected error.
    pub outputs: [TiedOutput; 2],
}

#[derive(Clone)]
pub struct Stored {
    /// One for each [`TiedPair`].
    pub rows: Vec<Row>,
    pub invariant: Vec<Channels<i16>>,
    pub buckets: Vec<TiedBucket>,
}

impl Stored {
    /// One that gives every position zero.
    pub fn blank(rows: usize, invariant: usize, buckets: usize) -> Self {
        Self {
            rows: vec![[0; WIDTH]; rows],
            invariant: vec![[0; CHANNELS]; invariant],
            buckets: vec![Zeroable::zeroed(); buckets],
        }
    }

    /// Fills a blank one of the right shape. Only the `present` rows were packed.
    pub fn unpack(mut self, packed: &[u8], present: &[usize]) -> Result<Self, WeightsError> {
        let (invariant, buckets) =
            (size_of_val(&self.invariant[..]), size_of_val(&self.buckets[..]));
        let start = invariant + buckets + present.len();
        let most = start + size_of_val(&self.rows[..]);
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, most);
        let bytes = bytes.map_err(|_| WeightsError::Damaged)?;
        let (layers, rows) = bytes.split_at_checked(start).ok_or(WeightsError::Damaged)?;
        let order = by_magnitude(&layers[invariant + buckets..]);
        if rows.len() != order.len() * WIDTH {
            return Err(WeightsError::Damaged);
        }
        self.invariant = pod_collect_to_vec(&layers[..invariant]);
        self.buckets = pod_collect_to_vec(&layers[invariant..][..buckets]);
        for (index, &row) in order.into_iter().zip(rows.as_chunks::<WIDTH>().0) {
            self.rows[present[index]] = cast(row);
        }
        Ok(self)
    }

    /// The inverse of [`Self::unpack`].
    #[cfg(any(test, feature = "train"))]
    pub fn pack(&self) -> Vec<u8> {
        use bytemuck::cast_slice;
        use miniz_oxide::deflate::core as deflate;

        let magnitude = |row: &Row| {
            let total: u32 = row.iter().map(|weight| u32::from(weight.unsigned_abs())).sum();
            (2.0 * f64::from(total).ln_1p()).ceil() as u8
        };
        let magnitudes: Vec<_> = self.rows.iter().map(magnitude).collect();
        let rows: Vec<_> = by_magnitude(&magnitudes).iter().map(|&row| self.rows[row]).collect();
        let (invariant, buckets) = (cast_slice(&self.invariant), cast_slice(&self.buckets));
        let bytes = [invariant, buckets, &magnitudes[..], cast_slice(&rows)].concat();

        // Weights do not repeat, so looking for matches would only add to the length.
        let strategy = deflate::CompressionStrategy::HuffmanOnly as i32;
        let flags = deflate::create_comp_flags_from_zip_params(6, 15, strategy);
        let (mut compressor, mut packed) = (deflate::CompressorOxide::new(flags), Vec::new());
        deflate::compress_to_output(&mut compressor, &bytes, deflate::TDEFLFlush::Finish, |out| {
            packed.extend_from_slice(out);
            true
        });
        packed
    }

    /// Writes out every tied weight, so that the evaluation has only quarter turns to apply.
    pub fn expand(&self, tied_pairs: &[TiedPair]) -> Result<SymmetricNetwork, WeightsError> {
        let last_row = TiedPair::last_feature(tied_pairs);
        let mut pages = huge_pages((last_row as usize + 1) * WIDTH)?;
        let rows: &mut [Row] = bytemuck::cast_slice_mut(&mut pages);
        let pairs = tied_pairs.iter().zip(&self.rows).filter(|&(_, row)| *row != [0; WIDTH]);
        for (&TiedPair { first, second, mirror }, &(mut row)) in pairs {
            let mirror = usize::from(mirror);
            if first == second {
                // Its own mirror image, whatever the file holds.
                for slot in (0..SLOTS).step_by(2) {
                    let lanes = slot * CHANNELS..(slot + 1) * CHANNELS;
                    row.copy_within(lanes, then(slot, mirror) * CHANNELS);
                }
            }
            rows[first as usize] = row;
            rows[second as usize] = image_of_row(mirror, &row);
        }
        let buckets = self.buckets.iter().map(TiedBucket::expand).collect();
        Ok(SymmetricNetwork { rows: pages, last_row, invariant: self.invariant.clone(), buckets })
    }
}

/// The rows that are not empty, in their stored order.
fn by_magnitude(magnitudes: &[u8]) -> Vec<usize> {
    let mut order: Vec<_> = (0..magnitudes.len()).filter(|&row| magnitudes[row] > 0).collect();
    order.sort_by_key(|&row| magnitudes[row]);
    order
}

impl TiedBucket {
    fn expand(&self) -> Bucket {
        let mut hidden = [[[0; 4]; _]; _];
        for slot in 0..SLOTS {
            for (channel, weights) in self.hidden.iter().enumerate() {
                let image = image_of_row(slot, weights);
                for (group, &weights) in hidden.iter_mut().zip(image.as_chunks().0) {
                    group[slot * HIDDEN_CHANNELS + channel] = weights;
                }
            }
        }
        let outputs = self.outputs.map(|output| Output {
            hidden: cast([output.hidden; SLOTS]),
            squared: cast([output.squared; SLOTS]),
            linear: cast([output.linear; SLOTS]),
            bias: [output.bias; _],
        });
        Bucket { hidden, hidden_bias: cast([self.hidden_bias; SLOTS]), outputs }
    }
}
