//! The weights of one game, as a value.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::Variant;
use crate::network::Network;
use crate::network::file::{self, WeightsError};
use crate::octi::evaluation::weights as octi_weights;
use crate::reversi::evaluation::{BUILT_IN, Model};
use crate::reversi::size::{Size, with_size};
use crate::reversi::{BoardSize, Opening};
use crate::text::excerpt;
use crate::{octi, reversi};

/// The evaluation of one board size of Reversi, or of one game of Octi. Clones share their memory.
///
/// ```
/// use octello::engine::{Engine, Options, Weights};
///
/// let file = std::fs::read("src/reversi/evaluation/6x6.weights")?;
/// let weights = Weights::from_bytes(&file)?;
/// assert!(weights.serves("reversi-6".parse()?) && !weights.serves("othello".parse()?));
/// Engine::new(Options::default())?.set_weights(weights);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Weights(Kind);

#[derive(Clone)]
enum Kind {
    Reversi(BoardSize, Arc<Model>),
    Octi(octi::Variant, Arc<Network>),
}

impl Weights {
    /// Reads a weights file, which says what game it is for.
    ///
    /// # Errors
    /// If it is damaged, from a later release, or no weights file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        #[derive(Deserialize)]
        struct Named {
            game: String,
        }
        if let (Some(Named { game }), _) = file::split(file)? {
            let unknown = |_| WeightsError::Header(format!("{:?} is no game", excerpt(&game)));
            return Self::read(game.parse().map_err(unknown)?, file);
        }
        // With no header, only its length tells the game.
        let sizes = BoardSize::ALL.map(|size| reversi::Variant { size, opening: Opening::Crossed });
        let games = octi::Variant::all().filter(|it| it.with_any_modifiers().next() == Some(*it));
        let mut variants = sizes.into_iter().map(Variant::Reversi).chain(games.map(Variant::Octi));
        variants.find_map(|it| Self::read(it, file).ok()).ok_or(WeightsError::Unrecognised)
    }

    fn read(variant: Variant, file: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self(match variant {
            Variant::Reversi(reversi::Variant { size, .. }) => {
                Kind::Reversi(size, Arc::new(with_size!(size, |S| Model::read::<S>(file))?))
            }
            Variant::Octi(game) => Kind::Octi(game, Arc::new(octi_weights::read(game, file)?)),
        }))
    }

    /// Whether these are weights for a variant.
    pub fn serves(&self, variant: Variant) -> bool {
        Self::file_name(self.variant()) == Self::file_name(variant)
    }

    /// The name of the built-in file that serves a variant, such as `8x8.weights`.
    pub(crate) fn file_name(variant: Variant) -> &'static str {
        built_in_file(variant).0
    }

    fn variant(&self) -> Variant {
        match self.0 {
            Kind::Reversi(size, _) => {
                Variant::Reversi(reversi::Variant { size, opening: Opening::Crossed })
            }
            Kind::Octi(game, _) => Variant::Octi(game),
        }
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({})", self.variant())
    }
}

fn built_in_file(variant: Variant) -> (&'static str, Option<&'static [u8]>) {
    match variant {
        Variant::Reversi(variant) => with_size!(variant.size, |S| BUILT_IN[S::INDEX]),
        Variant::Octi(variant) => octi_weights::built_in_file(variant),
    }
}

/// The weights that one engine has been given. The built-in ones serve all other games.
#[derive(Clone, Default)]
pub struct WeightsInUse(Vec<Weights>);

impl WeightsInUse {
    pub fn insert(&mut self, weights: Weights) {
        self.0.retain(|other| !other.serves(weights.variant()));
        self.0.push(weights);
    }

    pub fn covers(&self, variant: Variant) -> bool {
        built_in_file(variant).1.is_some() || self.0.iter().any(|it| it.serves(variant))
    }

    pub fn reversi<S: Size>(&self) -> &Arc<Model> {
        let given = self.0.iter().find_map(|weights| match &weights.0 {
            Kind::Reversi(size, model) if *size == S::SIZE => Some(model),
            _ => None,
        });
        given.unwrap_or_else(|| Model::built_in::<S>())
    }

    pub fn octi(&self, variant: octi::Variant) -> &Arc<Network> {
        let given = self.0.iter().find_map(|weights| match &weights.0 {
            Kind::Octi(_, network) if weights.serves(Variant::Octi(variant)) => Some(network),
            _ => None,
        });
        given.unwrap_or_else(|| octi_weights::built_in(variant))
    }
}
