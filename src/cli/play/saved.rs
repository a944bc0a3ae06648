//! The file that a game in play is saved in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::common::output::{Kind, Rule, is_same_file};
use crate::platform::Draft;
use crate::record::{Decision, Record, is_bare_pgn};

/// It is updated for as long as nothing else has changed it. Any other file is a new output.
pub struct GameFile {
    rule: Rule,
    path: Option<PathBuf>,
    /// The file as it was last read or written.
    content: Vec<u8>,
    /// Whether it has more in it than a saved game keeps.
    is_annotated: bool,
}

impl GameFile {
    pub fn new(rule: Rule) -> Self {
        Self { rule, path: None, content: Vec::new(), is_annotated: false }
    }

    /// Adopts the file that `record` has just been read from.
    pub fn resume(&mut self, path: &Path, record: &Record) {
        self.content = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
        self.is_annotated =
            !is_bare_pgn(&self.content) || record.result() != Decision::played_out(&record.game);
        self.path = Some(path.to_owned());
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn save(&mut self, path: &Path, text: &str) -> Result<()> {
        let refusal = |why| format!("{} {why}: choose another name", path.display());
        if path.exists() && self.path().is_some_and(|ours| is_same_file(ours, path)) {
            ensure!(fs::read(path)? == self.content, refusal("has been changed by something else"));
            ensure!(
                !self.is_annotated,
                refusal("has comments, variations or a result that would be lost")
            );
            Draft::write(path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        } else {
            let output = self.rule.claim(path, Kind::Text)?;
            ensure!(output.is_file(), refusal("is not a plain file"));
            output.write(text)?;
        }
        (self.path, self.content, self.is_annotated) = (Some(path.to_owned()), text.into(), false);
        Ok(())
    }
}
