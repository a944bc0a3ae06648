//! Book files: ours, Edax's, Egaroucid's and plain text, told apart by content.

mod edax;
mod egaroucid;
mod error;
mod native;
pub mod store;
#[cfg(feature = "files")]
mod text;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

pub use error::{BookError, Failure};

use super::reversi::{self, Book, Class};
use super::{MOST_EFFORT, Node, PROVED, Search, Symmetric};
use crate::reversi::BoardSize;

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

const BUFFER: usize = 1 << 16;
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

/// A book being read. Every position is checked here, whatever the format.
struct Loader {
    book: Book,
    last_ply: u32,
}

impl Loader {
    fn new(size: BoardSize, last_ply: u32) -> Self {
        Self { book: Book::new(size), last_ply }
    }

    /// Returns whether the position is new.
    fn add(&mut self, class: Class, node: Node) -> Result<bool, Failure> {
        let size = self.book.game;
        let turns = [node.leaf, node.search.map(Search::best)].into_iter().flatten();
        let mut values = turns.clone().map(|turn| turn.value).chain([node.value]);
        if values.any(|value| i32::from(value).abs() > reversi::most(size)) {
            return Err(Failure::Damaged("a value is greater than the board allows"));
        }
        let is_effort =
            if node.is_exact { node.effort == PROVED } else { node.effort <= MOST_EFFORT };
        if !is_effort || turns.clone().any(|turn| turn.effort > MOST_EFFORT) {
            return Err(Failure::Damaged("a number of nodes is impossible"));
        }
        let last = turns.map(|turn| usize::from(turn.index)).max();
        if last.is_some_and(|last| last >= size.move_count(class)) {
            return Err(ILLEGAL_MOVE);
        }
        let count = self.book.len();
        if size.ply(class) > self.last_ply {
            Ok(true)
        } else if self.book.reserve() {
            Ok(self.book.insert(class, node) == count)
        } else {
            Err(Failure::TooLarge)
        }
    }
}

const ILLEGAL_MOVE: Failure = Failure::Damaged("a move is illegal");
const IMPOSSIBLE_BOARD: Failure = Failure::Damaged("a board is impossible");

fn bytes<const N: usize>(input: &mut impl Read) -> Result<[u8; N], Failure> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map_err(Failure::from_decoding)?;
    Ok(bytes)
}

fn expect_end(input: &mut impl BufRead) -> Result<(), Failure> {
    match input.fill_buf().map_err(Failure::from_decoding)? {
        [] => Ok(()),
        _ => Err(Failure::Damaged("there is more in it than its count of positions says")),
    }
}

/// An 8x8 board as Edax and Egaroucid store it: as it is written, and its class.
fn foreign_board(input: &mut impl Read) -> Result<(Class, Class), Failure> {
    let own = u64::from_le_bytes(bytes(input)?).into();
    let enemy = u64::from_le_bytes(bytes(input)?).into();
    Ok((Class { own, enemy }, Class::new(BoardSize::Eight, own, enemy).ok_or(IMPOSSIBLE_BOARD)?))
}

/// Whole discs as a value. One that is out of range stays so.
fn from_discs(discs: impl Into<i16>) -> i16 {
    discs.into().saturating_mul(100)
}
