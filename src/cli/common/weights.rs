//! The flag `--weights`, which only the commands that search take.

use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use anyhow::{Context, Result};

use super::show;
use crate::engine::{Variant, Weights};

#[derive(clap::Args)]
pub struct WeightsFile {
    /// Use these weights in place of the built-in ones for their game
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Kept for every engine of the command, since a pipe can be read only once.
    #[arg(skip)]
    loaded: OnceLock<Weights>,
    #[arg(skip = Once::new())]
    warning: Once,
}

impl WeightsFile {
    pub fn path(&self) -> Option<&Path> {
        self.weights.as_deref()
    }

    pub fn read(&self) -> Result<Option<Weights>> {
        let Some(path) = self.path() else { return Ok(None) };
        if let Some(weights) = self.loaded.get() {
            return Ok(Some(weights.clone()));
        }
        let file =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let weights = Weights::from_bytes(&file).with_context(|| path.display().to_string())?;
        Ok(Some(self.loaded.get_or_init(|| weights).clone()))
    }

    /// Says, once, that the weights which were read are for another game.
    pub fn check(&self, variant: Variant) {
        if self.loaded.get().is_some_and(|weights| !weights.serves(variant)) {
            let message = format!("--weights are not for {variant}, which gets the built-in ones");
            self.warning.call_once(|| show::warn(&message));
        }
    }
}
