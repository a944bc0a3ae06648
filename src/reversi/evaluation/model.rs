//! The built-in weights, unpacked when they are first needed.

use std::sync::OnceLock;

use super::patterns::Patterns;
use crate::network::Network;
use crate::reversi::size::Size;

pub struct Model {
    pub patterns: Patterns,
    pub network: Network,
}

/// The weights file and its unpacked form, for 6x6, 8x8 and 10x10.
static MODELS: [(&[u8], OnceLock<Model>); 3] = [
    (include_bytes!("6x6.weights"), OnceLock::new()),
    (include_bytes!("8x8.weights"), OnceLock::new()),
    (include_bytes!("10x10.weights"), OnceLock::new()),
];

impl Model {
    pub fn built_in<S: Size>() -> &'static Self {
        let (packed, model) = &MODELS[S::INDEX];
        model.get_or_init(|| {
            Self::unpack::<S>(packed).expect("the built-in weights fit their patterns")
        })
    }

    /// Puts other weights in place of the built-in ones, before the first search.
    #[cfg(feature = "train")]
    pub fn replace<S: Size>(packed: &[u8]) -> anyhow::Result<()> {
        let (_, model) = &MODELS[S::INDEX];
        model
            .set(Self::unpack::<S>(packed)?)
            .map_err(|_| anyhow::anyhow!("weights are in use already"))
    }

    fn unpack<S: Size>(packed: &[u8]) -> anyhow::Result<Self> {
        let patterns = Patterns::new::<S>();
        Ok(Self { network: Network::unpack(patterns.shape(), packed)?, patterns })
    }
}
