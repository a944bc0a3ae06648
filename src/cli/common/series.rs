//! Where the pictures or pages of one run go: `game.svg`, then `game-2.svg` and so on.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::save::{self, Draft};
use super::{show, source};

pub struct Series<'a> {
    target: Option<&'a Path>,
    extension: &'static str,
    inputs: Vec<OsString>,
    has_begun: bool,
}

impl<'a> Series<'a> {
    pub fn new<'b>(
        target: Option<&'a Path>,
        extension: &'static str,
        inputs: impl IntoIterator<Item = &'b OsString>,
    ) -> Result<Self> {
        let inputs: Vec<_> = inputs.into_iter().cloned().collect();
        if let Some(target) = target {
            check_target(&inputs, target)?;
            let given = target.extension().map(|it| it.to_string_lossy().to_lowercase());
            // Some write .htm for .html.
            if let Some(given) = given.filter(|given| given != extension && given != "htm") {
                let (name, format) = (target.display(), extension.to_uppercase());
                show::warn(&format!("{name} will hold {format}, not {}", given.to_uppercase()));
            }
        }
        Ok(Self { target, extension, inputs, has_begun: false })
    }

    /// Every file but the first has `label` in its name.
    pub fn add(&mut self, label: &str, content: impl FnOnce() -> String) -> Result<()> {
        let Some(target) = self.target else { return Ok(()) };
        if !std::mem::replace(&mut self.has_begun, true) {
            return save::write(target, &content());
        }
        let mut name = target.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{label}.{}", self.extension));
        let later = target.with_file_name(name);
        check_target(&self.inputs, &later)?;
        save::write(&later, &content())
    }
}

/// Fails now, and not after a long search, if `target` is an input or cannot be written to.
pub fn check_target(inputs: &[OsString], target: &Path) -> Result<()> {
    save::spare_input(None, target)?;
    for input in inputs {
        save::spare_input(source::path_of(input), target)?;
    }
    Draft::new(target).map(drop)
}
