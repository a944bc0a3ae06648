//! Writing a file whole or not at all.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::record::match_line::GAMES_FILE;
use crate::record::{Decision, Record, is_bare_pgn};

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

/// The file that a game in play is saved in. It is only saved over while that loses nothing.
#[derive(Default)]
pub struct GameFile {
    path: Option<PathBuf>,
    /// The file as it was last read or written.
    content: Vec<u8>,
    /// Whether it has more in it than a saved game keeps.
    is_annotated: bool,
}

impl GameFile {
    /// The file that `record` has just been read from.
    pub fn resumed(path: &Path, record: &Record) -> Self {
        let content = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
        let is_bare =
            is_bare_pgn(&content) && record.result() == Decision::played_out(&record.game);
        Self { path: Some(path.to_owned()), content, is_annotated: !is_bare }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn save(&mut self, path: &Path, text: &str) -> Result<()> {
        if path.exists() {
            let refusal = |why| format!("{} {why}: choose another name", path.display());
            let is_ours = handle(path).is_some_and(|it| self.path().and_then(handle) == Some(it));
            ensure!(is_ours, refusal("exists and holds something else"));
            ensure!(fs::read(path)? == self.content, refusal("has been changed by something else"));
            ensure!(
                !self.is_annotated,
                refusal("has comments, variations or a result that would be lost")
            );
        }
        write(path, text)?;
        *self = Self { path: Some(path.to_owned()), content: text.into(), is_annotated: false };
        Ok(())
    }
}
