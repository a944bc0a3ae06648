//! One row of a drawn Reversi board.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{
    anychar, char, digit1, one_of, satisfy, space0, space1, u8 as number,
};
use nom::combinator::{eof, map_opt, not, opt, peek, value, verify};
use nom::multi::many_m_n;
use nom::sequence::{delimited, preceded, terminated};

use super::entry::Expected;
use super::words;
use crate::record::move_list::Parsed;
use crate::record::position::cell::{self, Cell};
use crate::record::position::side;

const NARROWEST: usize = 6;

/// A row with no cells is one that could not be read.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub number: Option<u8>,
    /// The last may be the side to move.
    pub cells: Vec<Cell>,
    /// What follows the cells.
    pub tail: String,
}

impl Row {
    /// Whether this could as well be a line ruled under a title.
    pub fn is_rule(&self) -> bool {
        let is_plain = |cell| self.cells.iter().all(|&it| it == cell);
        self.number.is_none()
            && !self.cells.is_empty()
            && (is_plain(Cell::Empty) || is_plain(Cell::Star))
    }
}

pub fn parse(line: &str) -> Option<Row> {
    if is_frame(line) {
        return None;
    }
    let lead =
        take_while::<_, _, ()>(|c: char| c.is_whitespace() || is_bar(c) || "=>\"'[".contains(c));
    let row_number = terminated(verify(number, |&it| it <= 10), opt((one_of(".:)"), peek(space1))));
    let (text, number) = preceded(lead, opt(row_number)).parse(line).ok()?;
    // The bar that opens a row with no number has gone with the lead.
    let has_bar = line.starts_with(is_bar) && number.is_none();
    let bar = || satisfy(is_bar);
    let boxed = delimited(space0, opt(symbol), (space0, bar())).map(|it| it.unwrap_or(Cell::Empty));
    let opening = verify(opt((space0, bar())), |it| it.is_some() || has_bar);
    let gap = take_while(|c: char| c.is_whitespace() || is_bar(c) || ",\"'\u{fe0f}".contains(c));
    let spaced_value = preceded(space1, value_cell);
    let open = many_m_n(0, 101, alt((spaced_value, preceded(gap, symbol))));
    let (tail, cells) =
        alt((preceded(opening, many_m_n(NARROWEST, 10, boxed)), open)).parse(text).ok()?;

    let has_moves = || number.is_none() && words::find_moves(tail, Expected::Anything).is_ok();
    let is_row = cells.len() >= NARROWEST
        && (!has_moves()
            || cells.len() % 2 == 1 && cells.last() != Some(&Cell::Empty)
            || side::bare(tail.trim_start()).is_ok());
    is_row.then(|| Row { number, cells, tail: tail.to_owned() })
}

/// Whether `line` is a row but for a symbol or two.
pub fn is_damaged(line: &str) -> bool {
    let symbols = line.trim_matches(|c: char| c.is_ascii_digit()).chars();
    let cells: Vec<_> =
        symbols.filter(|&c| !c.is_whitespace() && !is_bar(c)).take(13).map(cell::of).collect();
    let unknown = cells.iter().filter(|cell| cell.is_none()).count();
    let has = |wanted: fn(&Cell) -> bool| cells.iter().flatten().any(wanted);
    (5..=12).contains(&cells.len())
        && 4 * unknown <= cells.len()
        && has(|cell| matches!(cell, Cell::Disc(_)))
        && has(|cell| *cell == Cell::Empty)
}

/// Whether `line` is part of a board's frame, such as `+---+---+` or `|---|---|`.
pub fn is_frame(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '|');
    let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let has_joint = line.contains(['+', '|']) && line.contains("--")
        || line.contains("+-") && line.contains("-+");
    line.chars().all(|c| is_drawing(c) || "+-=|:".contains(c))
        && (has_joint || line.contains(['─', '━', '═']))
}

/// `line` without a terminal's escapes. Octello's board in colour draws both sides with one sign,
/// and tells White's by its ink or by brackets that are hidden in the felt.
pub fn uncoloured(line: &str) -> Cow<'_, str> {
    if !line.contains('\x1b') && !line.contains("(●)") {
        return line.into();
    }
    let (mut plain, mut is_white) = (String::new(), false);
    for piece in line.split("\x1b[") {
        let mut escape =
            terminated(take_while(|c: char| c.is_ascii_digit() || c == ';'), char::<_, ()>('m'));
        let (text, codes) = escape.parse(piece).unwrap_or((piece, ""));
        is_white = codes.contains("38;5;231") || is_white && !codes.contains("38;");
        plain += &text.replace('●', if is_white { "○" } else { "●" });
    }
    plain.replace("(●)", " ○ ").replace("(○)", " ○ ").into()
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// One square. The first letter of a word or of a move is not one.
fn symbol(text: &str) -> Parsed<'_, Cell> {
    let word = verify(take_while_m_n(1, 101, |c: char| c.is_ascii_alphabetic()), |word: &str| {
        !word.chars().all(|c| cell::of(c).is_some())
    });
    let is_move = (one_of("bB"), digit1);
    preceded(not(alt((value((), word), value((), is_move)))), map_opt(anychar, cell::of))
        .parse(text)
}

/// The score of a move, which Octello writes on its empty square.
fn value_cell(text: &str) -> Parsed<'_, Cell> {
    let ends = peek(alt((space1, eof)));
    value(Cell::Empty, (one_of("+-"), digit1, opt((char('.'), digit1)), ends)).parse(text)
}
