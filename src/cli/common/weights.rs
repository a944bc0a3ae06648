//! The file of `--weights`.

use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::Weights;

pub fn read(path: Option<&Path>) -> Result<Option<Weights>> {
    let Some(path) = path else { return Ok(None) };
    let file = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Weights::from_bytes(&file).map(Some).with_context(|| path.display().to_string())
}
