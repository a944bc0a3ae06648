//! Weights that are part of the program, unpacked when they are first needed.

use std::sync::OnceLock;

use super::{Network, Shape};

pub struct BuiltIn {
    packed: &'static [u8],
    network: OnceLock<Network>,
}

impl BuiltIn {
    pub const fn new(packed: &'static [u8]) -> Self {
        Self { packed, network: OnceLock::new() }
    }

    pub fn network(&self, shape: Shape) -> &Network {
        self.network.get_or_init(|| {
            Network::unpack(shape, self.packed).expect("the built-in weights fit their inputs")
        })
    }

    /// Puts other weights in their place before the first search, and says whether they fit.
    #[cfg(feature = "train")]
    pub fn replace(&self, shape: Shape, packed: &[u8]) -> bool {
        Network::unpack(shape, packed).is_ok_and(|network| self.network.set(network).is_ok())
    }
}
