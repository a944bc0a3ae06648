//! Writing a file whole or not at all.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::record::match_line::GAMES_FILE;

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

/// Refuses a `target` that is being read, under any name. With no `input`, that is stdin.
pub fn spare_input(input: Option<&Path>, target: &Path) -> Result<()> {
    let is_input = handle(target).is_some_and(|target| match input {
        Some(input) => files_read_for(input).iter().any(|it| handle(it).as_ref() == Some(&target)),
        None => Handle::stdin().is_ok_and(|stdin| stdin == target),
    });
    ensure!(!is_input, "{} is the input: choose another file to write", target.display());
    Ok(())
}

/// Opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// `input`, and the files that make one whole with it: the rest of a match, or WTHOR's names.
fn files_read_for(input: &Path) -> Vec<PathBuf> {
    let games = if input.is_dir() { input.join(GAMES_FILE) } else { input.to_owned() };
    let has_extension = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
    };
    let mut files = Vec::new();
    if games.ends_with(GAMES_FILE) {
        files.extend(["match.json", "openings.jsonl"].map(|name| games.with_file_name(name)));
    } else if has_extension(&games, "wtb") {
        let beside = fs::read_dir(games.with_file_name("."))
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path());
        files
            .extend(beside.filter(|path| has_extension(path, "jou") || has_extension(path, "trn")));
    }
    files.push(games);
    files
}
