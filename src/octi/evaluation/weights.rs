//! Octi's weights files. Each serves one game with any modifiers.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::inputs::shape;
use crate::network::file::{self, WeightsError, built_in};
use crate::network::{Network, Shape};
use crate::octi::variant::Variant;

/// In the order of [`Game`](crate::octi::variant::Game).
const BUILT_IN: [(&str, Option<&[u8]>); 4] = [
    built_in!("full.weights"),
    built_in!("fast.weights"),
    built_in!("kids.weights"),
    built_in!("four.weights"),
];

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    game: String,
    #[serde(flatten)]
    pub shape: Shape,
}

impl Header {
    pub fn of(variant: Variant) -> Self {
        let plain = variant.with_any_modifiers().next().unwrap_or(variant);
        Self { game: plain.to_string(), shape: shape(variant.game) }
    }
}

/// The name of a game's built-in file, and its bytes if this build has them.
pub fn built_in_file(variant: Variant) -> (&'static str, Option<&'static [u8]>) {
    BUILT_IN[variant.game as usize]
}

/// The built-in network, unpacked when it is first needed.
pub fn built_in(variant: Variant) -> &'static Arc<Network> {
    static NETWORKS: [OnceLock<Arc<Network>>; 4] = [const { OnceLock::new() }; 4];
    NETWORKS[variant.game as usize].get_or_init(|| {
        let network = match built_in_file(variant).1 {
            Some(file) => read(variant, file),
            None => Network::blank(shape(variant.game)),
        };
        Arc::new(network.expect("the built-in weights are sound"))
    })
}

pub fn read(variant: Variant, file: &[u8]) -> Result<Network, WeightsError> {
    let ((header, packed), wanted) = (file::split::<Header>(file)?, Header::of(variant));
    if header.is_some_and(|header| header != wanted) {
        return Err(WeightsError::Header(format!("it describes no network of {}", wanted.game)));
    }
    Network::unpack(wanted.shape, packed)
}
