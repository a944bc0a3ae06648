//! All that one weights file holds: patterns, network, calibration and ProbCut's parameters.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::headerless::Headerless;
use super::layout::{self, DISC_PATTERNS, Layout};
use super::patterns::{Mobility, PatternNumbers, Patterns};
use crate::game::Value;
use crate::game::tree::Evaluation;
use crate::isa::Isa;
use crate::network::file::{self, WeightsError, built_in};
use crate::network::symmetric::{Stored, SymmetricNetwork, TiedPair};
use crate::network::{HIDDEN, WIDTH};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::probcut::{ProbCutTable, SIGMA_TERMS, USUAL_VOLATILITY};
use crate::reversi::size::Size;
use crate::reversi::{Opening, Variant};

/// The weights files for 6x6, 8x8 and 10x10.
pub const BUILT_IN: [(&str, Option<&[u8]>); 3] =
    [built_in!("6x6.weights"), built_in!("8x8.weights"), built_in!("10x10.weights")];

/// The fraction bits of a stretch.
pub const STRETCH_SHIFT: u32 = 10;
/// One unit of volatility, in hundredths of a disc of expected error.
const VOLATILITY_UNIT: Value = 5;
/// No position is trusted to be quieter than this.
const LEAST_VOLATILITY: Value = 10;

/// What the header of a weights file says of a Reversi network.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    game: String,
    width: usize,
    hidden: usize,
    pub patterns: [String; DISC_PATTERNS],
    /// A file with none is read as having the usual ones, with rows of zero.
    pub mobility_patterns: Option<[String; 4]>,
    /// With fewer empties than this, the patterns pick from a second set of rows.
    #[serde(default)]
    pub ending_empties: u32,
    /// How many numbers of empties share an output bucket.
    #[serde(default = "four")]
    bucket_empties: NonZeroUsize,
    #[serde(flatten)]
    pub calibration: Calibration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
}

/// What went into the weights, summed over the fits that led to them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Training {
    /// The steps of descent: a position counts once for each epoch.
    pub samples: u64,
    /// The processor time that making the positions took, as far as the fits were told.
    pub core_seconds: u64,
    /// The last fit's mean error on its held-out positions, in discs.
    pub held_out_error: f32,
}

/// As in version 1.
fn four() -> NonZeroUsize {
    NonZeroUsize::MIN.saturating_add(3)
}

/// A network fitted to single positions hedges its values and misjudges the worth of having the
/// move, and a search over many of them shows both. This undoes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Calibration {
    /// By number of empties, what a value is multiplied by.
    pub stretch: Vec<i16>,
    /// By number of empties, the mover's bonus in hundredths of a disc.
    pub tempo: Vec<i16>,
    /// The weights of [`sigma_terms`](crate::reversi::probcut::sigma_terms).
    pub probcut_sigma: [f32; SIGMA_TERMS],
}

impl Header {
    /// The usual patterns, not yet calibrated.
    pub fn usual<S: Size>() -> Self {
        let calibration = Calibration {
            stretch: vec![1 << STRETCH_SHIFT; S::SQUARES as usize + 1],
            tempo: vec![0; S::SQUARES as usize + 1],
            probcut_sigma: [400.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        };
        Self {
            game: game::<S>(),
            width: WIDTH,
            hidden: HIDDEN,
            patterns: layout::usual(S::SIZE),
            mobility_patterns: Some(layout::usual_mobility()),
            ending_empties: 0,
            bucket_empties: NonZeroUsize::MIN,
            calibration,
            training: None,
        }
    }

    /// The weights file, with this network.
    #[cfg(any(test, feature = "train"))]
    pub fn file(&self, stored: &Stored) -> serde_json::Result<Vec<u8>> {
        let mut stored = stored.clone();
        self.relate_ending(&mut stored, i8::wrapping_sub);
        file::join(2, self, &stored.pack())
    }

    /// A file has each row of the ending as its difference from the earlier one, which packs better.
    fn relate_ending(&self, stored: &mut Stored, combine: impl Fn(i8, i8) -> i8) {
        if self.ending_empties > 0 {
            let weights = stored.rows.as_flattened_mut();
            let (early, late) = weights.split_at_mut(weights.len() / 2);
            for (late, &mut early) in late.iter_mut().zip(early) {
                *late = combine(*late, early);
            }
        }
    }

    /// The layout that it describes, with weights of zero.
    pub fn blank<S: Size>(&self) -> Result<(Layout, Stored), WeightsError> {
        let Calibration { stretch, tempo, .. } = &self.calibration;
        let phases = S::SQUARES as usize + 1;
        let layout = if self.game != game::<S>() {
            Err(format!("it is not for {}", game::<S>()))
        } else if (self.width, self.hidden) != (WIDTH, HIDDEN) {
            Err(format!("the network must be {WIDTH} wide, with {HIDDEN} hidden units"))
        } else if (stretch.len(), tempo.len()) != (phases, phases) {
            Err(format!("the stretch and the tempo need {phases} numbers each"))
        } else {
            let mobility = self.mobility_patterns.clone().unwrap_or_else(layout::usual_mobility);
            Layout::new(S::SIZE, (&self.patterns, &mobility), self.ending_empties)
        };
        let layout = layout.map_err(WeightsError::Header)?;
        let (invariant, buckets) =
            (Patterns::invariant_features::<S>(), phases.div_ceil(self.bucket_empties.get()));
        let stored = Stored::blank(layout.tied_pairs.len(), invariant, buckets);
        Ok((layout, stored))
    }

    /// The network that follows it in a file, with an output bucket for each number of empties.
    pub fn unpack<S: Size>(&self, packed: &[u8]) -> Result<(Layout, Stored), WeightsError> {
        let (layout, blank) = self.blank::<S>()?;
        let is_stored = |&(_, pair): &(_, &TiedPair)| {
            self.mobility_patterns.is_some() || !layout.sees_mobility(pair.first)
        };
        let rows = layout.tied_pairs.iter().enumerate().filter(is_stored).map(|(row, _)| row);
        let mut stored = blank.unpack(packed, &rows.collect::<Vec<_>>())?;
        self.relate_ending(&mut stored, i8::wrapping_add);
        let bucket = |empties| stored.buckets[empties / self.bucket_empties];
        stored.buckets = (0..=S::SQUARES as usize).map(bucket).collect();
        Ok((layout, stored))
    }
}

fn game<S: Size>() -> String {
    Variant { size: S::SIZE, opening: Opening::Crossed }.to_string()
}

enum AnyNetwork {
    Symmetric(SymmetricNetwork),
    Headerless(Headerless),
}

pub struct Model {
    pub patterns: Patterns,
    network: AnyNetwork,
    calibration: Calibration,
    pub probcuts: ProbCutTable,
}

impl Model {
    /// The built-in model, unpacked when it is first needed.
    pub fn built_in<S: Size>() -> &'static Arc<Self> {
        static MODELS: [OnceLock<Arc<Model>>; 3] = [const { OnceLock::new() }; 3];
        MODELS[S::INDEX].get_or_init(|| {
            let model = BUILT_IN[S::INDEX].1.map_or_else(Self::blank::<S>, Self::read::<S>);
            Arc::new(model.expect("the built-in weights are sound"))
        })
    }

    pub fn read<S: Size>(file: &[u8]) -> Result<Self, WeightsError> {
        let (header, packed) = file::split::<Header>(file)?;
        let Some(header) = header else {
            let network = AnyNetwork::Headerless(Headerless::unpack::<S>(packed)?);
            return Ok(Self::calibrated::<S>(
                Patterns::none(),
                network,
                Headerless::calibration::<S>(),
            ));
        };
        let (layout, stored) = header.unpack::<S>(packed)?;
        Self::new::<S>(&layout, &stored, header.calibration)
    }

    fn blank<S: Size>() -> Result<Self, WeightsError> {
        let header = Header::usual::<S>();
        let (layout, blank) = header.blank::<S>()?;
        Self::new::<S>(&layout, &blank, header.calibration)
    }

    fn new<S: Size>(
        layout: &Layout,
        stored: &Stored,
        calibration: Calibration,
    ) -> Result<Self, WeightsError> {
        let network = AnyNetwork::Symmetric(stored.expand(&layout.tied_pairs)?);
        Ok(Self::calibrated::<S>(Patterns::new::<S>(layout), network, calibration))
    }

    fn calibrated<S: Size>(
        patterns: Patterns,
        network: AnyNetwork,
        calibration: Calibration,
    ) -> Self {
        let probcuts = ProbCutTable::new::<S>(&calibration.probcut_sigma);
        Self { patterns, network, calibration, probcuts }
    }

    #[inline(always)]
    pub fn prefetch(&self, isa: impl Isa, numbers: &PatternNumbers, empties: u32) {
        if let AnyNetwork::Symmetric(network) = &self.network {
            for group in self.patterns.disc_groups(isa, numbers, empties) {
                network.prefetch(group);
            }
        }
    }

    /// The likely final score for a mover who has a move, in hundredths of a disc.
    #[inline(always)]
    pub fn evaluate<S: Size>(
        &self,
        isa: impl Isa,
        board: Board<S>,
        numbers: &PatternNumbers,
        mobility: Mobility<S>,
    ) -> Evaluation {
        let empties = board.empties().count();
        let (value, volatility) = match &self.network {
            AnyNetwork::Symmetric(network) => {
                let features = self.patterns.features(isa, numbers, mobility, empties);
                let (value, error) = network.evaluate(isa, &features);
                (value, (error / VOLATILITY_UNIT).clamp(LEAST_VOLATILITY, u8::MAX.into()) as u8)
            }
            AnyNetwork::Headerless(network) => {
                (network.evaluate(board, mobility), USUAL_VOLATILITY)
            }
        };
        let (empties, most) = (empties as usize, 100 * S::SQUARES as Value - 1);
        let stretched =
            value.wrapping_mul(self.calibration.stretch[empties].into()) >> STRETCH_SHIFT;
        let value = (stretched + Value::from(self.calibration.tempo[empties])).clamp(-most, most);
        Evaluation { value, volatility }
    }
}
