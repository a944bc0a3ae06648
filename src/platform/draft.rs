//! Writing a file whole or not at all. Every file that Octello replaces is written this way.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::random_seed;

/// A hidden file beside its target, which it replaces only when it is finished. Dropping it
/// removes it. It has no buffer, and does not ask what the target holds.
pub struct Draft {
    file: File,
    name: Name,
    target: PathBuf,
}

impl Draft {
    /// Writes `target` in one go.
    pub fn write(target: &Path, bytes: &[u8]) -> io::Result<()> {
        let draft = Self::new(target)?;
        draft.file().write_all(bytes)?;
        draft.finish()
    }

    pub fn new(target: &Path) -> io::Result<Self> {
        Self::named(target, Path::new(&format!(".octello-{:016x}", random_seed())))
    }

    /// With a name that the caller has locked. It clears away a draft that a kill left there.
    pub fn named(target: &Path, name: &Path) -> io::Result<Self> {
        // Replacing a link itself would leave the file behind it out of date.
        let target = follow_links(target)?;
        let permissions = match fs::metadata(&target) {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(old) => Some(old.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let name = Name::new(target.with_file_name(name));
        let _ = fs::remove_file(&name.0);
        let file = File::create_new(&name.0)?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { file, name, target })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Where what has been written so far can be read.
    pub fn path(&self) -> &Path {
        &self.name.0
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        drop(self.file);
        fs::rename(&self.name.0, &self.target)
    }

    /// Removes every unfinished draft and ends the process, which runs no destructors.
    pub fn discard_all_and_exit(status: u8) -> ! {
        let names = unfinished();
        for name in names.iter() {
            let _ = fs::remove_file(name);
        }
        std::process::exit(status.into())
    }
}

/// The absolute path of the file that `path` leads to, which need not be there yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            match (fs::read_link(&path), path.parent(), path.file_name()) {
                (Ok(next), Some(folder), _) => follow_links(&folder.join(next)),
                (_, Some(folder), Some(name)) if !is_folder => {
                    Ok(fs::canonicalize(folder)?.join(name))
                }
                _ => Err(error),
            }
        }
        found => found,
    }
}

/// The path of a draft, which is removed with this value.
struct Name(PathBuf);

impl Name {
    fn new(path: PathBuf) -> Self {
        unfinished().push(path.clone());
        Self(path)
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        unfinished().retain(|path| *path != self.0);
    }
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}
