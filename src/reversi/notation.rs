//! Reading moves, board strings and both dialects of FEN.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1};
use nom::character::complete::{anychar, char, digit1, multispace1, satisfy, u8 as number};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::multi::{fold_many_m_n, many_m_n, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{BoardSize, Colour, Move, MoveError, PositionError, Square};
use crate::game::UnknownSquare;
use crate::text::excerpt;

/// Discs and a side to move, not yet checked against a variant.
///
/// ```
/// use octello::reversi::{BoardSize, Setup};
///
/// let setup: Setup = "6/6/2ox2/2xo2/6/6 x".parse()?;
/// assert_eq!(setup.size(), BoardSize::Six);
/// # Ok::<(), octello::reversi::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    size: BoardSize,
    /// By row, then column.
    discs: [[Option<Colour>; 10]; 10],
    mover: Colour,
}

impl Setup {
    /// A board with whatever `disc` gives for each square.
    pub fn new(size: BoardSize, mover: Colour, disc: impl Fn(Square) -> Option<Colour>) -> Self {
        let mut discs = [[None; 10]; 10];
        for square in size.squares() {
            discs[usize::from(square.row())][usize::from(square.column())] = disc(square);
        }
        Self { size, discs, mover }
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// The disc on a square, if there is one.
    pub fn disc(&self, square: Square) -> Option<Colour> {
        self.discs[usize::from(square.row())][usize::from(square.column())]
    }
}

impl FromStr for Setup {
    type Err = PositionError;

    /// Reads a board string, or a FEN as UGI engines or Edax write it.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains('/') { fen(text.trim()) } else { board_string(text) }
    }
}

fn colour(symbol: char) -> Option<Colour> {
    match symbol {
        'X' | 'x' | '*' | 'B' | 'b' => Some(Colour::Black),
        'O' | 'o' | 'W' | 'w' => Some(Colour::White),
        _ => None,
    }
}

fn board_string(text: &str) -> Result<Setup, PositionError> {
    let mut cells = Vec::new();
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        if colour(symbol).is_none() && !matches!(symbol, '-' | '.') {
            return Err(PositionError::BadSquare(symbol));
        }
        cells.push(colour(symbol));
    }
    let width = cells.len().isqrt();
    let size = BoardSize::from_width(width)
        .filter(|_| cells.len() <= width * width + 1)
        .ok_or(PositionError::BadLength(cells.len()))?;
    let mover = cells.get(width * width).copied().flatten().ok_or(PositionError::BadMover)?;
    Ok(Setup::new(size, mover, |square| cells[square.index(width as u32) as usize]))
}

/// Edax's dialect writes its discs as pawns, and the last row first.
fn fen(text: &str) -> Result<Setup, PositionError> {
    let word = || take_till1(char::is_whitespace);
    let counters = (multispace1, digit1);
    let unused_fields = (many_m_n(0, 2, (multispace1, char('-'))), many_m_n(0, 2, counters));
    let (_, (mut rows, mover, _)) = all_consuming((
        separated_list1(char('/'), fen_row),
        opt(preceded(multispace1, word())),
        unused_fields,
    ))
    .parse(text)
    .map_err(|error| match error {
        nom::Err::Error(at) | nom::Err::Failure(at) => excerpt(at.input),
        nom::Err::Incomplete(_) => String::new(),
    })
    .map_err(PositionError::MalformedFen)?;

    let size = size_of_rows(&rows)?;
    let mover = mover.and_then(|word| colour(word.parse().ok()?)).ok_or(PositionError::BadMover)?;
    if text.contains(['p', 'P']) {
        rows.reverse();
    }
    Ok(Setup::new(size, mover, |at| rows[usize::from(at.row())][usize::from(at.column())]))
}

pub(super) fn size_of_rows(rows: &[Vec<Option<Colour>>]) -> Result<BoardSize, PositionError> {
    let size = BoardSize::from_width(rows.len()).ok_or(PositionError::BadRowCount(rows.len()))?;
    match rows.iter().position(|row| row.len() != rows.len()) {
        Some(index) => Err(PositionError::BadRow(index + 1, size.width())),
        None => Ok(size),
    }
}

pub(super) fn fen_row(text: &str) -> IResult<&str, Vec<Option<Colour>>> {
    let disc = map_opt(anychar, |symbol| match symbol {
        'p' => Some(Colour::Black),
        'P' => Some(Colour::White),
        _ => colour(symbol),
    });
    let run = alt((disc.map(|colour| (Some(colour), 1)), number.map(|length| (None, length))));
    fold_many_m_n(1, 20, run, Vec::new, |mut row, (cell, length)| {
        row.extend(std::iter::repeat_n(cell, usize::from(length)));
        row
    })
    .parse(text)
}

pub(super) fn square(text: &str) -> IResult<&str, Square> {
    map_opt((satisfy(|c| c.is_ascii_alphabetic()), number), |(letter, row)| {
        Square::new(letter.to_ascii_lowercase() as u8 - b'a', row.checked_sub(1)?)
    })
    .parse(text)
}

impl Move {
    /// Reads the move at the start of `text`, for parsers of move lists.
    pub(crate) fn parser(text: &str) -> IResult<&str, Self> {
        let pass = ["pass", "pa", "ps", "--", "0000", "@@@@"].map(tag_no_case);
        alt((square.map(Self::Place), value(Self::Pass, alt(pass)))).parse(text)
    }
}

impl FromStr for Square {
    type Err = UnknownSquare;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match square(text) {
            Ok(("", square)) => Ok(square),
            _ => Err(UnknownSquare::new(text, "j10")),
        }
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::parser(text) {
            Ok(("", turn)) => Ok(turn),
            _ => Err(MoveError::Malformed(excerpt(text))),
        }
    }
}
