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

#[cfg(feature = "train")]
static LINEAR: [OnceLock<super::Linear>; 3] = [const { OnceLock::new() }; 3];

pub struct Model {
    pub patterns: Patterns,
    pub network: &'static Network,
    /// If set, it stands in for the network.
    #[cfg(feature = "train")]
    pub linear: Option<&'static super::Linear>,
}

impl Model {
    pub fn built_in<S: Size>() -> &'static Self {
        static MODELS: [OnceLock<Model>; 3] = [const { OnceLock::new() }; 3];
        MODELS[S::INDEX].get_or_init(|| {
            let patterns = Patterns::new::<S>();
            Self {
                network: WEIGHTS[S::INDEX].network(patterns.shape()),
                patterns,
                #[cfg(feature = "train")]
                linear: LINEAR[S::INDEX].get(),
            }
        })
    }

    /// Puts other weights in place of the built-in ones, and says whether they fit.
    #[cfg(feature = "train")]
    pub fn replace<S: Size>(packed: &[u8]) -> bool {
        let shape = Patterns::new::<S>().shape();
        match super::Linear::unpack(shape, packed) {
            Some(linear) => LINEAR[S::INDEX].set(linear).is_ok(),
            None => WEIGHTS[S::INDEX].replace(shape, packed),
        }
    }
}
