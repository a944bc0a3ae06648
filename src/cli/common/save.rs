//! Writing a file whole or not at all.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A file that replaces `target` only when it is finished.
pub struct Draft {
    pub file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(target: &Path) -> Result<Self> {
        let context = || format!("cannot write {}", target.display());
        // Replacing a link itself would leave the file behind it out of date.
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.to_owned());
        let existing = fs::metadata(&target).ok();
        ensure!(
            existing.as_ref().is_none_or(fs::Metadata::is_file),
            "{}: it is not a plain file",
            context()
        );
        let permissions = existing.map(|it| it.permissions());
        ensure!(
            !permissions.as_ref().is_some_and(fs::Permissions::readonly),
            "{}: it is read-only",
            context()
        );

        let folder =
            target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let file = tempfile::Builder::new()
            .prefix(".octello-")
            .make_in(folder, |path| fs::File::create_new(path))
            .with_context(context)?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions).with_context(context)?;
        }
        Ok(Self { file, target })
    }

    pub fn finish(self) -> Result<()> {
        let context = || format!("cannot write {}", self.target.display());
        self.file.as_file().sync_all().with_context(context)?;
        self.file.persist(&self.target).with_context(context)?;
        Ok(())
    }
}

pub fn write(target: &Path, text: &str) -> Result<()> {
    let mut draft = Draft::new(target)?;
    let written = draft.file.write_all(text.as_bytes());
    written.with_context(|| format!("cannot write {}", target.display()))?;
    draft.finish()
}

/// Refuses a `target` that is the file being read, under any name.
pub fn spare_input(input: Option<&Path>, target: &Path) -> Result<()> {
    let input = input.and_then(|input| fs::canonicalize(input).ok());
    let is_input = input.is_some() && input == fs::canonicalize(target).ok();
    ensure!(!is_input, "{} is the input: choose another file to write", target.display());
    Ok(())
}

/// Where the pictures of one run go: `game.svg`, then `game-2.svg` and so on by game number.
pub struct Pictures<'a> {
    target: Option<&'a Path>,
    has_begun: bool,
}

impl<'a> Pictures<'a> {
    /// Fails now, and not after a long search, if the place cannot be written to.
    pub fn new(target: Option<&'a Path>, input: Option<&Path>) -> Result<Self> {
        if let Some(target) = target {
            spare_input(input, target)?;
            Draft::new(target)?;
        }
        Ok(Self { target, has_begun: false })
    }

    pub fn add(&mut self, number: usize, draw: impl FnOnce() -> String) -> Result<()> {
        let Some(target) = self.target else { return Ok(()) };
        if !std::mem::replace(&mut self.has_begun, true) {
            return write(target, &draw());
        }
        let mut name = target.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.svg"));
        write(&target.with_file_name(name), &draw())
    }
}
