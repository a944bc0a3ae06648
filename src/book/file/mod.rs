//! Book files: ours, Edax's, Egaroucid's and plain text, told apart by content.

mod edax;
mod egaroucid;
mod error;
mod loader;
mod native;
pub mod store;
#[cfg(feature = "files")]
mod text;

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

pub use error::{BookError, Failure};

use self::loader::BUFFER;
use super::reversi::Book;

/// A kind of book file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Octello,
    /// With the settings of the file that the book was read from, if it was one of these.
    Edax(Option<edax::Settings>),
    Egaroucid,
    #[cfg(feature = "files")]
    Text,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Octello => "octello",
            Self::Edax(_) => "edax",
            Self::Egaroucid => "egaroucid",
            #[cfg(feature = "files")]
            Self::Text => "text",
        }
    }

    pub fn write(self, book: &Book, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(BUFFER, out);
        match self {
            Self::Octello => native::write(book, &mut out),
            Self::Edax(settings) => edax::write(book, settings, &mut out),
            Self::Egaroucid => Err(io::Error::other("Egaroucid imports books in Edax's format")),
            #[cfg(feature = "files")]
            Self::Text => text::write(book, &mut out),
        }?;
        out.flush()
    }
}

/// Enough of a file to tell its format.
const HEAD: u64 = 16;

/// Reads a book as a stream, and keeps no more of it than its first `plies` moves.
pub fn read(mut source: impl Read, plies: Option<u32>) -> Result<(Book, Format), Failure> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut head)?;
    let input = &mut BufReader::with_capacity(BUFFER, head.as_slice().chain(source));
    // The positions one move further hold the values of the last positions' best moves.
    let last_ply = plies.map_or(u32::MAX, |plies| plies.saturating_add(1));
    let (book, format) = match &head[..] {
        [] => return Err(Failure::Empty),
        head if head.starts_with(native::MAGIC) => {
            (native::read(input, last_ply)?, Format::Octello)
        }
        head if head.starts_with(edax::MAGIC) => {
            let (book, settings) = edax::read(input, last_ply)?;
            (book, Format::Edax(Some(settings)))
        }
        head if head.starts_with(egaroucid::MAGIC) => {
            (egaroucid::read(input, last_ply)?, Format::Egaroucid)
        }
        #[cfg(feature = "files")]
        _ => (text::read(input, last_ply)?, Format::Text),
        #[cfg(not(feature = "files"))]
        _ => return Err(Failure::Unknown),
    };
    Ok((plies.map(|plies| book.cut(plies)).unwrap_or(book), format))
}

pub fn open(path: &Path, plies: Option<u32>) -> Result<(Book, Format), BookError> {
    let file = File::open(path).map_err(Failure::Io);
    file.and_then(|file| read(file, plies)).map_err(|fault| fault.in_file(path))
}
