//! Knowing an input under any of its names.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::platform::follow_links;
use crate::record::match_line::GAMES_FILE;

/// Whether two paths lead to one plain file, or will once it is made.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.exists() {
        handle(one).is_some_and(|one| Some(one) == handle(other))
    } else {
        follow_links(one).is_ok_and(|one| Some(one) == follow_links(other).ok())
    }
}

/// Only of a plain file, since opening a pipe would wait for its other end.
pub(super) fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub(super) fn is_file(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|it| it.is_file())
}

/// `input`, and the files that make one whole with it: the rest of a match, or WTHOR's names.
pub(super) fn files_of(input: &Path) -> Vec<PathBuf> {
    let games = if input.is_dir() { input.join(GAMES_FILE) } else { input.to_owned() };
    let has_extension = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
    };
    let mut files = Vec::new();
    if games.ends_with(GAMES_FILE) {
        files.extend(["match.json", "openings.jsonl"].map(|name| games.with_file_name(name)));
    } else if has_extension(&games, "wtb") {
        let beside = fs::read_dir(games.with_file_name(".")).into_iter().flatten().flatten();
        let is_list = |path: &PathBuf| has_extension(path, "jou") || has_extension(path, "trn");
        files.extend(beside.map(|it| it.path()).filter(is_list));
    }
    files.push(games);
    files
}
