//! Lists of moves as people write them, split into words.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take, take_till, take_while_m_n};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{eof, not, peek, rest, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::engine;
use crate::reversi::Move;

type Parsed<'a, T> = IResult<&'a str, T>;

/// One move of a list, not yet checked against a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// A move of Reversi.
    Move(Move),
    /// Left for the game's own notation to read or refuse.
    Text(&'a str),
}

/// The moves of a Reversi transcript. Move numbers, signs and results are skipped.
pub fn reversi(mut text: &str) -> impl Iterator<Item = Step<'_>> {
    std::iter::from_fn(move || {
        loop {
            // Most filler is move numbers, and trying each as a move would be slow.
            text = text.trim_start_matches([' ', '\n', '.']);
            if text.starts_with(|c| matches!(c, '1'..='9')) {
                text = text.trim_start_matches(|c: char| c.is_ascii_digit());
                continue;
            }
            if let Ok((rest, turn)) = reversi_move(text) {
                text = rest;
                return Some(Step::Move(turn));
            }
            if let Ok((rest, ())) = filler(text) {
                text = rest;
                continue;
            }
            let word = text.split_whitespace().next()?;
            text = "";
            return Some(Step::Text(word));
        }
    })
}

/// A row's digits are greedy, but `a10000` is a1 and a pass.
fn reversi_move(text: &str) -> Parsed<'_, Move> {
    let before_pass = |length: usize| terminated(take(length), peek((tag("0000"), not(char('0')))));
    Move::parser(text)
        .or_else(|_| alt((before_pass(2), before_pass(3))).map_res(str::parse).parse(text))
}

fn square(text: &str) -> Parsed<'_, Move> {
    verify(Move::parser, |&turn| turn != Move::Pass).parse(text)
}

impl<'a> Step<'a> {
    /// A word that should be one move of Reversi.
    pub fn of_word(word: &'a str) -> Self {
        word.trim().parse().map_or(Self::Text(word), Self::Move)
    }
}

fn filler(text: &str) -> Parsed<'_, ()> {
    let mark = satisfy(|c| c.is_whitespace() || ",;.:+-*/|)!?=\"'\u{2013}\u{2026}".contains(c));
    let comment = (char('{'), take_till(|c| c == '}'), char('}'));
    let remark = (one_of("#%"), rest);
    let word = alt((digit1, tag_no_case("moves")));
    alt((value((), mark), value((), word), value((), comment), value((), remark))).parse(text)
}

/// The turns of an Octi game. They have no spaces in them.
pub fn octi(text: &str) -> impl Iterator<Item = Step<'_>> {
    let words = text.split_whitespace().take_while(|word| !word.starts_with(['#', '%']));
    words
        .map(|word| move_number(word).map_or(word, |(rest, _)| rest))
        .map(|word| word.trim_end_matches([',', ';']))
        .filter(|word| !matches!(*word, "" | "..." | "*" | "1-0" | "0-1" | "1/2-1/2" | "moves"))
        .map(Step::Text)
}

/// Appends a move. Plain squares go round `Display`, which is slow for two characters.
pub fn push(text: &mut String, turn: &engine::Move) {
    match turn {
        engine::Move::Reversi(Move::Place(square)) if square.row() < 9 => {
            text.push(char::from(b'a' + square.column()));
            text.push(char::from(b'1' + square.row()));
        }
        _ => text.push_str(&turn.to_string()),
    }
}

/// A number such as `12.`, `12...` or `12)`.
pub fn move_number(text: &str) -> Parsed<'_, &str> {
    terminated(digit1, many1_count(one_of(".):"))).parse(text)
}

/// Whether `text` starts with a turn that only Octi has: an entry, a prong, or one in SGF's form.
pub fn starts_like_octi(text: &str) -> bool {
    let Some(Step::Text(word)) = octi(text).next() else { return false };
    let digits = || take_while_m_n(2, 2, |c: char| c.is_ascii_digit());
    let entry = value((), (many1_count(char('@')), square, eof));
    let direction = many1_count(satisfy(|c| c.is_ascii_alphabetic()));
    let place = alt((value((), square), value((), digits())));
    let prong = value((), (place, char('+'), direction, many0_count(one_of("^!")), eof));
    alt((entry, prong)).parse(word).is_ok()
}

/// The most squares that follow one another anywhere in `text`, with only filler between them.
pub fn longest_run(mut text: &str) -> usize {
    let (mut longest, mut run) = (0, 0);
    while let Some(first) = text.chars().next() {
        if let Ok((rest, _)) = square(text) {
            (text, run) = (rest, run + 1);
            longest = longest.max(run);
        } else {
            run = if first.is_alphabetic() { 0 } else { run };
            text = &text[first.len_utf8()..];
        }
    }
    longest
}
