//! The readers of training's files, without the fits that follow them.

use std::path::Path;

use super::{octi, reversi};
use crate::network::{Network, Shape};

/// Reads the games in `folder` as each game would, and `bytes` as a small weights file.
pub fn read_training_files(folder: &Path, bytes: &[u8]) {
    let folders = [folder.to_owned()];
    let _ = reversi::read_games(&folders);
    let _ = octi::read_games(&folders);
    let _ = Network::unpack(Shape { rows: 1, heads: 1, fine_bits: 0 }, bytes);
}
