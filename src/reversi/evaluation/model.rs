//! The patterns and weights of each board size, set up when they are first needed.

use std::sync::OnceLock;

use super::patterns::Patterns;
use crate::network::{BuiltIn, Network};
use crate::reversi::size::Size;

static WEIGHTS: [BuiltIn; 3] = [
    BuiltIn::new(include_bytes!("6x6.weights")),
    BuiltIn::new(include_bytes!("8x8.weights")),
    BuiltIn::new(include_bytes!("10x10.weights")),
];

pub struct Model {
    pub patterns: Patterns,
    pub network: &'static Network,
}

impl Model {
    pub fn built_in<S: Size>() -> &'static Self {
        static MODELS: [OnceLock<Model>; 3] = [const { OnceLock::new() }; 3];
        MODELS[S::INDEX].get_or_init(|| {
            let patterns = Patterns::new::<S>();
            Self { network: WEIGHTS[S::INDEX].network(patterns.shape()), patterns }
        })
    }

    /// Puts other weights in place of the built-in ones, and says whether they fit.
    #[cfg(feature = "train")]
    pub fn replace<S: Size>(packed: &[u8]) -> bool {
        WEIGHTS[S::INDEX].replace(Patterns::new::<S>().shape(), packed)
    }
}
