//! Whether an annotation can take the place of an earlier one.

use std::path::Path;

use crate::record::{Reader, Record};

/// The games of a file, if `review` annotated them all.
pub fn read(path: &Path) -> Option<Vec<Record>> {
    let is_ours = |record: &Record| record.tag("Annotator") == Some("Octello");
    Reader::open(path, None).ok()?.map(|record| record.ok().filter(is_ours)).collect()
}

pub fn keeps(old: &Path, new: &Path) -> bool {
    read(old)
        .zip(read(new))
        .is_some_and(|(old, new)| old.iter().all(|old| new.iter().any(|new| is_kept(old, new))))
}

fn is_kept(old: &Record, new: &Record) -> bool {
    let mut cut = new.game.clone();
    cut.truncate(old.game.ply());
    (cut.variant(), cut.position(), cut.moves())
        == (old.game.variant(), old.game.position(), old.game.moves())
        && old.tags().all(|(name, value)| name == "Opening" || new.tag(name) == Some(value))
}
