//! The flag `--weights`, which only the commands that search take.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::Weights;

#[derive(clap::Args)]
pub struct WeightsFile {
    /// Use these weights in place of the built-in ones for their game
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightsFile {
    pub fn path(&self) -> Option<&Path> {
        self.weights.as_deref()
    }

    pub fn read(&self) -> Result<Option<Weights>> {
        let Some(path) = self.path() else { return Ok(None) };
        let file =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Weights::from_bytes(&file).map(Some).with_context(|| path.display().to_string())
    }
}
