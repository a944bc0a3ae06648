//! The readers of training's files, without the fits that follow them.

use std::path::Path;

use super::{octi, reversi};
use crate::engine::Weights;

/// Reads the games in `folder` as each game would, and `bytes` as a weights file.
pub fn read_training_files(folder: &Path, bytes: &[u8]) {
    let folders = [folder.to_owned()];
    let _ = reversi::read_games(&folders);
    let _ = octi::read_games(&folders);
    let _ = Weights::from_bytes(bytes);
}
