//! The one rule for what an output may replace: never an input, and without `--force` only a file
//! of which nothing is lost. A command claims its outputs before it begins any long work.

mod annotation;
mod inputs;
mod kind;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

pub use self::inputs::is_same_file;
pub use self::kind::Kind;
use crate::platform::Draft;
use crate::record::Reader;

/// Writes games or openings as the commands do, for another front end.
///
/// # Errors
/// `AlreadyExists`, if without `force` something in the file would be lost; or any that writing gives.
pub fn write_text(path: &Path, text: &str, force: bool) -> io::Result<()> {
    let rule = Rule { is_forced: force, inputs: Vec::new() };
    rule.claim(path, Kind::Text).and_then(|output| output.write(text)).map_err(|error| {
        let kind = error.downcast_ref().map_or(io::ErrorKind::Other, io::Error::kind);
        io::Error::new(kind, format!("{error:#}"))
    })
}

/// The flag of every command that writes.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Replace a file even if something in it would be lost, unless it is an input
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// The rule for a command that reads these files or match folders, and perhaps stdin.
    pub fn sparing<P: AsRef<Path>>(self, inputs: impl IntoIterator<Item = P>) -> Rule {
        let inputs = inputs.into_iter().flat_map(|it| inputs::files_of(it.as_ref())).collect();
        Rule { is_forced: self.force, inputs }
    }
}

#[derive(Clone, Default)]
pub struct Rule {
    is_forced: bool,
    inputs: Vec<PathBuf>,
}

impl Rule {
    /// Fails now, and not after the work, if `path` cannot be written or plainly must not be.
    /// `-` is stdout.
    pub fn claim(&self, path: &Path, kind: Kind) -> Result<Output> {
        self.spare_inputs(path)?;
        let context = || format!("cannot write {}", path.display());
        let place = Place::of(path).with_context(context)?;
        let output = Output { path: path.to_owned(), kind, place, is_forced: self.is_forced };
        if output.needs_check() && !kind.could_replace(path).with_context(context)? {
            bail!(output.refusal());
        }
        if place == Place::File && kind != Kind::Log {
            Draft::new(path).with_context(context)?;
        }
        Ok(output)
    }

    /// For an option such as `--output`, which means stdout when it is left out.
    pub fn claim_or_stdout(&self, path: Option<&Path>, kind: Kind) -> Result<Output> {
        self.claim(path.unwrap_or("-".as_ref()), kind)
    }

    /// Opens a log to append to.
    pub fn log(&self, path: &Path) -> Result<File> {
        ensure!(path != "-", "a log needs a file, such as /dev/stderr");
        self.claim(path, Kind::Log)?;
        let file = File::options().create(true).append(true).open(path);
        file.with_context(|| format!("cannot open the log {}", path.display()))
    }

    /// All that a command needs whose job is to update `path`.
    pub fn spare_inputs(&self, path: &Path) -> Result<()> {
        let (name, written) = match path.to_str() {
            Some("-") => ("stdout".as_ref(), Handle::stdout().ok().filter(inputs::is_file)),
            _ => (path, inputs::handle(path)),
        };
        let is_stdin = written.is_some() && written == Handle::stdin().ok();
        let is_input = |input: &PathBuf| match written {
            Some(_) => inputs::handle(input) == written,
            None => is_same_file(input, path),
        };
        ensure!(
            !is_stdin && !self.inputs.iter().any(is_input),
            "{} is the input: choose another file to write",
            name.display()
        );
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Stdout,
    /// A pipe, a device or an open descriptor. It is added to, and never replaced.
    Stream,
    File,
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        let handle = inputs::handle(path);
        let is = |stream: io::Result<Handle>| handle.is_some() && handle == stream.ok();
        if path == "-" || path == "/dev/stdout" || is(Handle::stdout()) {
            return Ok(Self::Stdout);
        }
        let Ok(kind) = fs::metadata(path).map(|it| it.file_type()) else { return Ok(Self::File) };
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_block_device(&kind) {
            return Err(io::Error::other("it is a disk"));
        }
        let is_open = path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd");
        let is_stream = is_open || is(Handle::stderr()) || !(kind.is_file() || kind.is_dir());
        Ok(if is_stream { Self::Stream } else { Self::File })
    }
}

/// A place that a command has claimed.
pub struct Output {
    path: PathBuf,
    kind: Kind,
    place: Place,
    is_forced: bool,
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is written whole or not at all, unlike stdout or a pipe.
    pub fn is_file(&self) -> bool {
        self.place == Place::File
    }

    /// Whether there is a file that only the rule protects.
    fn needs_check(&self) -> bool {
        let has_content = || fs::metadata(&self.path).is_ok_and(|it| it.is_file() && it.len() > 0);
        self.is_file() && !self.is_forced && has_content()
    }

    fn refusal(&self) -> io::Error {
        let (name, loss) = (self.path.display(), self.kind.loss());
        let message = format!("{name} exists, and {loss}: choose another name, or add --force");
        io::Error::new(io::ErrorKind::AlreadyExists, message)
    }

    /// Fails now if an annotation of these games, as they are written without one, would be refused.
    pub fn expect_games(&self, games: impl FnOnce() -> String) -> Result<()> {
        let keeps = || annotation::keeps(&self.path, Reader::from_text(&games(), None));
        ensure!(!self.needs_check() || keeps(), self.refusal());
        Ok(())
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|out| Ok(out.write_all(content.as_ref())?))
    }

    /// `write` gets a buffered writer. If it fails, a file stays as it was.
    pub fn write_with(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let context = || format!("cannot write {}", self.path.display());
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            write(&mut out).and_then(|()| Ok(out.flush()?))
        };
        let draft = match self.place {
            Place::Stdout => return buffered(&mut io::stdout().lock()),
            Place::Stream => {
                let mut stream =
                    File::options().append(true).open(&self.path).with_context(context)?;
                return buffered(&mut stream).with_context(context);
            }
            Place::File => Draft::new(&self.path).with_context(context)?,
        };
        buffered(&mut draft.file()).with_context(context)?;
        if self.needs_check() && !self.kind.keeps(&self.path, draft.path()).with_context(context)? {
            match self.kind {
                Kind::Costly(_) | Kind::Annotation => {
                    bail!("{}. {}", self.refusal(), self.set_aside(&draft)?)
                }
                _ => bail!(self.refusal()),
            }
        }
        draft.finish().with_context(context)
    }

    /// Keeps a refused result under a name that is free, and says where.
    fn set_aside(&self, draft: &Draft) -> Result<String> {
        let numbered = |number| {
            let mut name = self.path.clone().into_os_string();
            name.push(format!(".new{number}"));
            PathBuf::from(name)
        };
        let free = (1..u32::MAX).map(numbered).find(|it| fs::symlink_metadata(it).is_err());
        let free = free.with_context(|| self.refusal())?;
        fs::rename(draft.path(), &free).with_context(|| self.refusal())?;
        Ok(format!("The new one is in {}", free.display()))
    }
}
