//! A position on one line: a board string, a FEN or Octi's four fields.

pub mod cell;
pub mod side;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while_m_n};
use nom::character::complete::{anychar, char, digit1, one_of, space0, space1};
use nom::combinator::{eof, map_opt, not, opt, peek, recognize};
use nom::multi::{count, many_m_n};
use nom::sequence::preceded;

use self::cell::Cell;
pub use self::cell::Position;
use crate::record::move_list::{self, Parsed, square};
use crate::reversi::BoardSize;

/// So many squares in a row are a board, whatever is wrong with it.
const CELLS_TO_TELL_A_BOARD: usize = 20;
/// A position stands after at most this many words.
const LONGEST_LABEL: usize = 24;

impl From<&str> for Position {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), warning: None }
    }
}

/// Only Octi's positions name squares.
pub fn is_octi(position: &str) -> bool {
    position.contains(':')
}

/// The position in `line`, with the label before it and the text after it.
pub fn find(line: &str) -> Option<(&str, Position, &str)> {
    let is_gap = |c: char| c.is_whitespace() || "[(:=,;|\"'`".contains(c);
    let starts_word =
        |&(at, c): &(usize, char)| !is_gap(c) && line[..at].chars().next_back().is_none_or(is_gap);
    // The end of a board string that is too long must not pass for a board. A bullet may stand first.
    let follows_cells = |at: usize| {
        let before = line[..at].split_whitespace().next_back();
        let is_spaced = || line[at..].split_whitespace().next().is_some_and(|word| word.len() < 6);
        before.is_some_and(|word| {
            word.chars().all(|c| cell::of(c).is_some()) && (word.len() > 3 || is_spaced())
        })
    };
    let starts = line.char_indices().filter(starts_word).map(|(at, _)| at).take(LONGEST_LABEL);
    let mut starts = starts.filter(|&at| !follows_cells(at));
    let sound = starts.clone().find_map(|at| Some((at, at_start(&line[at..])?)));
    let (at, (position, rest)) =
        sound.or_else(|| starts.find_map(|at| Some((at, damaged(&line[at..], at == 0)?))))?;
    let label = &line[..at];
    (!label.contains("# ") && !label.contains(" % ")).then_some((label, position, rest))
}

/// The position that `text` starts with, if any, as the games read it, and what follows it.
pub fn split(text: &str) -> (Option<String>, &str) {
    at_start(text).map_or((None, text), |(found, rest)| (Some(found.text), rest))
}

/// A text that should be a position and nothing else, as the games read it.
pub fn respelt(text: &str) -> String {
    let (position, rest) = split(text);
    position.filter(|_| rest.trim().is_empty()).unwrap_or_else(|| text.to_owned())
}

fn at_start(text: &str) -> Option<(Position, &str)> {
    let (rest, position) = alt((usual_board_string, octi, fen, board_string)).parse(text).ok()?;
    Some((position, rest))
}

fn word(text: &str) -> Parsed<'_, &str> {
    take_till1(|c: char| c.is_whitespace() || ";\"[]".contains(c)).parse(text)
}

/// A number or a dash.
fn field(text: &str) -> Parsed<'_, &str> {
    let ends = peek(alt((space1, eof, recognize(one_of(";,\"]")))));
    recognize((space1, alt((digit1, tag("-"))), ends)).parse(text)
}

fn pod(text: &str) -> Parsed<'_, ()> {
    preceded((square, char(':'), one_of("1234")), not(digit1)).parse(text)
}

fn octi(text: &str) -> Parsed<'_, Position> {
    let hands = (peek((digit1, char('/'))), word);
    recognize((peek(pod), word, space1, hands, many_m_n(0, 2, field)))
        .map(Position::from)
        .parse(text)
}

/// Fairy-Stockfish lists the discs in hand after the rows, in brackets.
fn fen(text: &str) -> Parsed<'_, Position> {
    let (rest, rows) = word(text)?;
    let known = rows.chars().filter(|&c| c.is_ascii_digit() || "/xXoOpPbBwW*".contains(c)).count();
    let slashes = rows.matches('/').count();
    let is_fen = slashes >= if rows.contains(char::is_alphabetic) { 3 } else { 5 }
        && 5 * known >= 4 * rows.len()
        && !rows.split('/').all(|row| move_list::square(row).is_ok());
    if !is_fen {
        return Err(nom::Err::Error(()));
    }
    let pocket = opt((char('['), take_till(|c| c == ']'), char(']')));
    let mover = take_till1(|c: char| !c.is_alphanumeric() && c != '*');
    preceded(pocket, recognize((opt((space1, mover)), many_m_n(0, 4, field))))
        .map(|fields: &str| Position { text: format!("{rows}{fields}"), warning: None })
        .parse(rest)
}

/// The spelling that big files have, which needs no respelling.
fn usual_board_string(text: &str) -> Parsed<'_, Position> {
    let squares = take_while_m_n(64, 64, |c| matches!(c, 'X' | 'O' | '-'));
    let ends = peek(alt((eof, tag(";"))));
    recognize((squares, char(' '), one_of("XO"), ends)).map(Position::from).parse(text)
}

fn board_string(text: &str) -> Parsed<'_, Position> {
    if cell_count(text) < 36 {
        return Err(nom::Err::Error(()));
    }
    let of_size = |size: BoardSize| {
        move |text| {
            let cell = preceded(space0, map_opt(anychar, cell::of));
            let mut cells = count(cell, usize::from(size.width()).pow(2));
            let gap = (space0, opt(one_of(",;|")), space0);
            // Where the side stands first it is a word of its own, and the squares are not.
            let side_first = (side::bare, space1, peek(count(map_opt(anychar, cell::of), 6)));
            let (rest, (cells, mover)): (_, (Vec<Cell>, _)) = match opt(side_first).parse(text)? {
                (rest, Some((mover, ..))) => {
                    cells.parse(rest).map(|(rest, cells)| (rest, (cells, mover)))?
                }
                (_, None) => (cells, preceded(gap, side::bare)).parse(text)?,
            };
            no_more_cells(rest)?;
            Ok((rest, cell::position(&cells, size, mover)))
        }
    };
    alt([BoardSize::Ten, BoardSize::Eight, BoardSize::Six].map(of_size)).parse(text)
}

/// The sign of the first move, or a pass, looks like a few more empty squares.
fn no_more_cells(text: &str) -> Parsed<'_, ()> {
    let words = text.split(|c: char| c.is_whitespace() || c == ';');
    let cells: String =
        words.take_while(|word| word.chars().all(|c| cell::of(c).is_some())).collect();
    let is_over = cells.len() <= 3 && cells.chars().all(|c| "-+*".contains(c));
    if is_over { Ok((text, ())) } else { Err(nom::Err::Error(())) }
}

/// How many of a board's symbols `text` starts with, with or without spaces.
fn cell_count(text: &str) -> usize {
    text.chars()
        .filter(|c| !c.is_whitespace())
        .take_while(|&c| cell::of(c).is_some())
        .take(200)
        .count()
}

/// What is meant as a position, though it is none. Rows of a board are left for the reader of drawn boards.
fn damaged(text: &str, is_first: bool) -> Option<(Position, &str)> {
    let first = text.split_whitespace().next()?;
    if is_first && pod(text).is_ok() && first.contains(',') && !first.contains(['+', '-']) {
        return Some((text.into(), ""));
    }
    let board = text.split([';', ']', '"', ',']).next()?.trim_end();
    let length = cell_count(board);
    let cells = || {
        board
            .chars()
            .filter(|c| !c.is_whitespace())
            .take(length.max(first.len()))
            .filter_map(cell::of)
    };
    // One wrong symbol may come early in a board that has no spaces.
    let is_board = (length >= CELLS_TO_TELL_A_BOARD
        || first.len() >= 36 && 10 * cells().count() >= 9 * first.len())
        && cells().any(|cell| matches!(cell, Cell::Disc(_)));
    let is_rows = is_first
        && matches!(length, 32 | 33 | 36 | 64 | 100)
        && squares_before_side(board).is_none();
    (is_board && !is_rows).then(|| (board.into(), ""))
}

/// The count of squares in a board string that is one short, where the side to move would pass for
/// the missing square.
pub fn squares_before_side(text: &str) -> Option<usize> {
    let (board, side) = text.rsplit_once(' ')?;
    let count = cell_count(board);
    let is_spaced = || board.split_whitespace().count() == count;
    (matches!(count, 35 | 63 | 99) && side::bare(side).is_ok() && !is_spaced()).then_some(count)
}
