//! A Reversi board that is drawn over several lines, and its side to move.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::usize as number;
use nom::combinator::opt;

use super::entry::Entry;
use super::line::{self, Kind};
use super::lines::Lines;
use super::row::{self, Row};
use super::words;
use crate::record::error::Cause;
use crate::record::move_list;
use crate::record::position::cell::{self, Cell};
use crate::record::position::side;
use crate::reversi::{self, BoardSize, Colour};

/// Column letters, frames and counts of discs may stand between a board and its side to move.
const LINES_TO_THE_SIDE: usize = 5;

/// What the words above a board say about it.
#[derive(Clone, Copy, Default)]
pub struct Heading {
    mover: Option<Colour>,
    /// Whether the columns run from right to left, as White sees them.
    is_mirrored: bool,
}

impl Heading {
    pub fn take_in(&mut self, words: &str) {
        self.mover = side::phrase(words).or(self.mover);
        let letters = words.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
        self.is_mirrored |= letters.take(11).collect::<String>().ends_with("fedcba");
    }
}

/// Reads the board that starts with `first`, taking its other lines from `lines`. Ruled lines, and
/// a short row by itself, are words.
pub fn read(first: Row, text: &str, lines: &mut Lines, heading: Heading) -> Kind {
    // A first row with one cell over has `X to move` beside it.
    let width = first.cells.len()
        - usize::from(first.cells.len() % 2 == 1 && !first.tail.trim().is_empty());
    let board = match width {
        16 | 32 | 64 => BoardSize::from_width(8),
        36 | 100 => BoardSize::from_width(width.isqrt()),
        _ => BoardSize::from_width(width),
    };
    let height = board.map_or(10, |board| usize::from(board.width()).pow(2) / width);
    let mut rows = vec![first];
    while rows.len() < height
        && let Some(row) = take_row(lines, &rows)
    {
        rows.push(row);
    }
    let board = board.filter(|_| rows.len() == height);
    let is_ruled = rows.iter().all(Row::is_rule);
    match (board, board.and_then(|_| find_side(&mut rows, width, lines, heading))) {
        (_, None) if is_ruled => Kind::Words(None),
        (Some(board), side) => Kind::of(assemble(rows, board, side, heading)),
        _ if rows.len() == 1 && width < 16 => {
            Kind::Words(Some(words::skipped(text, "a row of a board")))
        }
        _ => {
            let widths: Vec<_> = rows.iter().map(|row| row.cells.len().to_string()).collect();
            let rule = "a board has 6, 8 or 10 rows of as many squares";
            Kind::Damaged(Cause::Malformed(format!(
                "{rule}, but the rows here have {}",
                widths.join(", ")
            )))
        }
    }
}

/// The next row, past any frame, unless the rows so far were only ruled lines above it.
fn take_row(lines: &mut Lines, rows: &[Row]) -> Option<Row> {
    let index = usize::from(lines.get(0).is_some_and(|line| row::is_frame(&line.text)));
    let Kind::Row(row) = &lines.get(index)?.kind else { return None };
    let is_alike = row.number.is_none() && row.cells.len().abs_diff(rows[0].cells.len()) <= 1
        || row.cells.is_empty();
    if rows.len() == 1 && rows[0].is_rule() && !is_alike {
        return None;
    }
    let row = row.clone();
    lines.skip(index + 1);
    Some(row)
}

/// The side to move, with the text that it was found in.
struct Side {
    /// `None` where the text says that the game is over.
    mover: Option<Colour>,
    /// Moves or answers that follow it.
    rest: String,
    caption: String,
}

impl Side {
    fn of(mover: Colour, rest: &str) -> Self {
        Self { mover: Some(mover), rest: rest.to_owned(), caption: String::new() }
    }

    /// `X`, `Black to move` or `X; G8:+18;`, but not `Black resigned`.
    fn bare(text: &str) -> Option<Self> {
        let (rest, mover) = side::bare(text.trim_start_matches([' ', '\t', '|'])).ok()?;
        let first = rest.trim_start().chars().next();
        let has_moves = || {
            move_list::is_wordless(rest)
                && rest.contains(|c: char| c.is_ascii_alphabetic() || c == '#')
        };
        (matches!(first, None | Some(';' | '%')) || has_moves() && first != Some(':'))
            .then(|| Self::of(mover, rest))
    }

    fn phrase(text: &str) -> Option<Self> {
        let mover = side::phrase(text);
        let lower = text.to_ascii_lowercase();
        let is_over = lower.contains("game is over") || lower.contains("game over");
        let side = Self { mover, rest: String::new(), caption: text.to_owned() };
        (mover.is_some() || is_over).then_some(side)
    }
}

/// Looks beside the rows, then below them, then above.
fn find_side(rows: &mut [Row], width: usize, lines: &mut Lines, heading: Heading) -> Option<Side> {
    let (mut beside, last) = (None, rows.len() - 1);
    for (index, row) in rows.iter_mut().enumerate() {
        let sign = match row.cells.get(width..) {
            Some([Cell::Disc(Colour::White)]) => "O",
            Some([Cell::Disc(Colour::Black) | Cell::Star]) => "X",
            _ => "",
        };
        let tail = format!("{sign}{}", row.tail);
        let found = Side::bare(&tail).filter(|_| index == last).or_else(|| Side::phrase(&tail));
        if found.is_some() && !sign.is_empty() {
            row.cells.pop();
        }
        beside = beside.or(found);
    }
    if beside.is_some() {
        return beside;
    }
    for index in 0..LINES_TO_THE_SIDE {
        let Some(line) = lines.get(index) else { break };
        let (is_words, follows_gap) = (line.kind.is_words(), line.follows_gap);
        let (bare, phrase) =
            (Side::bare(&line.text), Side::phrase(&line.text).filter(|_| is_words));
        let is_sign = bare.is_some() && phrase.is_none();
        if let Some(side) = bare.or(phrase) {
            // Where phrases stand above their boards, this one may be the next board's.
            let heads_next = (1..=3)
                .any(|it| matches!(lines.get(index + it).map(|it| &it.kind), Some(Kind::Row(_))));
            if heading.mover.is_some() && !is_sign && (follows_gap || heads_next) {
                break;
            }
            lines.skip(index + 1);
            return Some(side);
        }
        if !is_words {
            break;
        }
    }
    heading.mover.map(|mover| Side::of(mover, ""))
}

fn assemble(
    mut rows: Vec<Row>,
    board: BoardSize,
    side: Option<Side>,
    heading: Heading,
) -> Result<Entry, Cause> {
    let width = usize::from(board.width()).pow(2) / rows.len();
    if let Some(index) = rows.iter().position(|row| row.cells.len() != width) {
        let row = index + 1;
        return Err(Cause::Malformed(format!("row {row} of the board is not {width} squares")));
    }
    let numbers: Vec<_> = rows.iter().filter_map(|row| row.number).collect();
    if numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] == pair[1] + 1) {
        rows.reverse();
    } else if numbers.windows(2).any(|pair| pair[0] + 1 != pair[1]) {
        return Err(Cause::malformed("the rows of the board are not numbered in order"));
    }
    if heading.is_mirrored {
        for row in &mut rows {
            row.cells.reverse();
        }
    }
    let cells: Vec<_> = rows.into_iter().flat_map(|row| row.cells).collect();
    let side = side.ok_or_else(|| Cause::malformed(reversi::PositionError::BadMover))?;
    check_count(&cells, &side.caption)?;
    // Nobody is to move in a finished game, so suppose that nobody passed.
    let empties = cells.iter().filter(|&&cell| cell == Cell::Empty).count();
    let mover =
        side.mover.unwrap_or(if empties.is_multiple_of(2) { Colour::Black } else { Colour::White });
    let position = cell::position(&cells, board, mover);
    Ok(Entry { is_drawn: true, ..line::starting_at(position, &side.rest) })
}

/// Octello's caption counts the discs, which shows when a board has lost its colours in copying.
fn check_count(cells: &[Cell], caption: &str) -> Result<(), Cause> {
    let count = |name, sign| (tag::<_, _, ()>(name), opt(tag(sign)), number);
    match (count("Black ", "(X) "), count(", White ", "(O) ")).parse(caption) {
        Ok((_, (_, (.., white @ 1..)))) if !cells.contains(&Cell::Disc(Colour::White)) => {
            Err(Cause::Malformed(format!(
                "the caption counts {white} white discs, but the board shows none"
            )))
        }
        _ => Ok(()),
    }
}
