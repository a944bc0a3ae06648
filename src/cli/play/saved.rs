//! The file that a game in play is saved in.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::common::output::{Kind, Rule, is_same_file};
use crate::engine::Move;
use crate::platform::Draft;
use crate::record::{Decision, Format, Node, Record};

/// It is updated for as long as that loses nothing. Any other file is a new output.
pub struct GameFile {
    rule: Rule,
    path: Option<PathBuf>,
    /// The file as it was last read or written.
    content: Vec<u8>,
    /// Whether it has more in it than a saved game keeps.
    has_more: bool,
    /// Its moves up to the last that has a comment or a variation.
    annotated: Vec<Move>,
}

impl GameFile {
    pub fn new(rule: Rule) -> Self {
        Self { rule, path: None, content: Vec::new(), has_more: false, annotated: Vec::new() }
    }

    /// Adopts the file that `record` has just been read from.
    pub fn resume(&mut self, path: &Path, record: &Record) -> Result<()> {
        let content = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
        let (old, new) = (String::from_utf8_lossy(&content), Format::Pgn.write(record)?);
        let has_more = !words(&old).is_subset(&words(&new))
            || record.result() != Decision::played_out(&record.game);
        self.adopt(path, content, record);
        self.has_more = has_more;
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn save(&mut self, path: &Path, record: &Record) -> Result<()> {
        let text = Format::Pgn.write(record)?;
        let refusal = |why| format!("{} {why}: choose another name", path.display());
        if path.exists() && self.path().is_some_and(|ours| is_same_file(ours, path)) {
            ensure!(fs::read(path)? == self.content, refusal("has been changed by something else"));
            ensure!(!self.has_more, refusal("has text or a result that would be lost"));
            ensure!(
                record.game.moves().starts_with(&self.annotated),
                refusal("has comments or variations on moves that were taken back")
            );
            Draft::write(path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        } else {
            let output = self.rule.claim(path, Kind::Text)?;
            ensure!(output.is_file(), refusal("is not a plain file"));
            output.write(&text)?;
        }
        self.adopt(path, text.into(), record);
        Ok(())
    }

    fn adopt(&mut self, path: &Path, content: Vec<u8>, record: &Record) {
        let is_bare = |it: &mut Node| {
            it.comment.is_empty() && it.glyphs.is_empty() && it.variations.is_empty()
        };
        let mut nodes = record.tree().nodes;
        while nodes.pop_if(is_bare).is_some() {}
        self.annotated = nodes.into_iter().map(|node| node.turn).collect();
        (self.path, self.content, self.has_more) = (Some(path.to_owned()), content, false);
    }
}

/// The words of a file, less its numbers, which depend on how the moves are laid out.
fn words(text: &str) -> HashSet<String> {
    let words = text.split(|it: char| !it.is_alphanumeric());
    words.filter(|word| word.contains(char::is_alphabetic)).map(str::to_lowercase).collect()
}
