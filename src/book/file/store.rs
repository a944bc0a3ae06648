//! A user's book on disk. It is only ever added to, and replaced whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{BookError, Failure, Format};
use crate::book::reversi::Book;
use crate::platform::{Draft, follow_links};

/// Whether there is nothing at `path` to lose: no file, or an empty one.
pub fn is_vacant(path: &Path) -> bool {
    match fs::metadata(path) {
        Ok(file) => file.is_file() && file.len() == 0,
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}

/// The book at `path` that can be added to, if there is one yet.
pub fn load(path: &Path) -> Result<Option<Book>, BookError> {
    if is_vacant(path) {
        return Ok(None);
    }
    match super::open(path, None)? {
        (book, Format::Octello) => Ok(Some(book)),
        (_, format) => Err(Failure::Foreign(format.name()).in_file(path)),
    }
}

/// Adds to `book` whatever others have saved at `path`, backs its values up, and saves it there.
pub fn save(book: &mut Book, path: &Path) -> Result<(), BookError> {
    write(book, path, load)
}

/// The same, in place of a file at `path` that cannot be added to.
pub fn replace(book: &mut Book, path: &Path) -> Result<(), BookError> {
    write(book, path, |path| load(path).or(Ok(None)))
}

fn write(
    book: &mut Book,
    path: &Path,
    load: fn(&Path) -> Result<Option<Book>, BookError>,
) -> Result<(), BookError> {
    let unsaved = |error| Failure::Unsaved(error).in_file(path);
    let target = follow_links(path).map_err(unsaved)?;
    // The book's own file cannot carry the lock, since it is replaced.
    let lock =
        File::options().create(true).write(true).truncate(false).open(beside(&target, "lock"));
    let lock = lock.map_err(unsaved)?;
    // Some network file systems have no locks. The book is still replaced whole there, but of two
    // saves at the same moment only one may count.
    let is_locked = lock.lock().is_ok();

    match load(path)? {
        Some(saved) if saved.game != book.game && saved.len() > 0 => {
            return Err(Failure::WrongSize(saved.game.width(), book.game.width()).in_file(path));
        }
        Some(saved) => book.merge(&[saved]),
        None => book.back_up(),
    }
    let replace = || {
        let draft = if is_locked {
            Draft::named(path, &beside(&target, "draft"))
        } else {
            Draft::new(path)
        }?;
        Format::Octello.write(book, draft.file())?;
        draft.finish()
    };
    replace().map_err(unsaved)
}

/// A hidden file that belongs to the book.
fn beside(book: &Path, purpose: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(book.file_name().unwrap_or_default());
    name.push(format!(".{purpose}"));
    book.with_file_name(name)
}
