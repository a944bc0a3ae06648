//! A user's book on disk. It is only ever added to, and replaced whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{BookError, Fault, Format};
use crate::book::reversi::Book;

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
        (_, format) => Err(Fault::Foreign(format.name()).in_file(path)),
    }
}

/// Adds to `book` whatever others have saved at `path`, backs its values up, and saves it there.
pub fn save(book: &mut Book, path: &Path) -> Result<(), BookError> {
    let unsaved = |error| Fault::Unsaved(error).in_file(path);
    // Replacing a link itself would leave the file behind it out of date.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // The book's own file cannot carry the lock, since it is replaced.
    let lock =
        File::options().create(true).write(true).truncate(false).open(beside(&target, "lock"));
    let lock = lock.map_err(unsaved)?;
    lock.lock().map_err(unsaved)?;

    match load(path)? {
        Some(saved) if saved.game != book.game && saved.len() > 0 => {
            return Err(Fault::WrongSize(saved.game.width(), book.game.width()).in_file(path));
        }
        Some(saved) => book.merge(&saved),
        None => book.back_up(),
    }
    // The lock makes one name enough, and the next save clears away what a kill left behind.
    let draft = beside(&target, "draft");
    let replaced = replace(book, &draft, &target);
    let _ = fs::remove_file(&draft);
    replaced.map_err(unsaved)
}

fn replace(book: &Book, draft: &Path, target: &Path) -> io::Result<()> {
    let permissions = fs::metadata(target).ok().map(|file| file.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let _ = fs::remove_file(draft);
    let file = File::create_new(draft)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Format::Octello.write(book, &file)?;
    file.sync_all()?;
    drop(file);
    fs::rename(draft, target)
}

/// A hidden file that belongs to the book.
fn beside(book: &Path, purpose: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(book.file_name().unwrap_or_default());
    name.push(format!(".{purpose}"));
    book.with_file_name(name)
}
