//! Lists of moves as people write them, split into words.

use nom::branch::alt;
use nom::bytes::complete::{
    tag, tag_no_case, take, take_till, take_while, take_while_m_n, take_while1,
};
use nom::character::complete::{alphanumeric0, char, digit1, one_of, satisfy};
use nom::combinator::{eof, not, opt, peek, recognize, rest, value, verify};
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
                text = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '%');
                continue;
            }
            if let Ok((rest, turn)) = reversi_move(text) {
                text = rest;
                return Some(Step::Move(turn));
            }
            if let Ok((rest, _)) = filler(text) {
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

pub fn square(text: &str) -> Parsed<'_, Move> {
    verify(Move::parser, |&turn| turn != Move::Pass).parse(text)
}

impl<'a> Step<'a> {
    /// A word that should be one move of Reversi.
    pub fn of_word(word: &'a str) -> Self {
        word.trim().parse().map_or(Self::Text(word), Self::Move)
    }
}

/// Punctuation and symbols, which separate moves and words.
fn is_mark(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_whitespace() || b",;.:+-*/|)!?=\"'[]<>`~\x0b".contains(&(c as u8))
    } else {
        !c.is_alphanumeric() && c != char::REPLACEMENT_CHARACTER
    }
}

/// What may stand between moves, other than words: a mark, a number, a comment or a result.
pub fn punctuation(text: &str) -> Parsed<'_, &str> {
    let comment = (char('{'), take_till(|c| c == '}'), char('}'));
    let figures =
        (char('('), take_while(|c: char| c.is_ascii_digit() || is_mark(c) && c != ')'), char(')'));
    let result = (one_of("BW"), char('+'), alphanumeric0);
    alt((
        recognize(satisfy(is_mark)),
        recognize((digit1, opt(char('%')))),
        recognize(comment),
        recognize(figures),
        verify(recognize(result), |result: &str| squares(result).next().is_none()),
    ))
    .parse(text)
}

fn filler(text: &str) -> Parsed<'_, &str> {
    let words = ["moves", "black", "white", "黒", "白", "手目", "パス"].map(tag_no_case);
    alt((punctuation, recognize((one_of("#%"), rest)), alt(words))).parse(text)
}

/// The turns of an Octi game. They have no spaces in them.
pub fn octi(text: &str) -> impl Iterator<Item = Step<'_>> {
    let words = text.split_whitespace().take_while(|word| !word.starts_with(['#', '%']));
    words
        .map(|word| move_number(word).map_or(word, |(rest, _)| rest))
        .map(|word| word.trim_matches([',', ';', '"', '\'', '[', ']', '|']))
        .filter(|&word| !(matches!(word, "" | "..." | "moves") || is_verdict(word)))
        .map(Step::Text)
}

/// Whether `word` gives a result without counting discs.
pub fn is_verdict(word: &str) -> bool {
    let winner = (one_of::<_, _, ()>("BW"), char('+'));
    matches!(word, "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½" | "1\u{2044}2-1\u{2044}2" | "0.5-0.5")
        || (winner, take_while(|c: char| c.is_ascii_alphanumeric() || c == '.'), eof)
            .parse(word)
            .is_ok()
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

/// Whether `text` starts with a turn that can open a game of Octi.
pub fn starts_like_octi(text: &str) -> bool {
    let mut turns = octi(text).skip_while(|turn| matches!(turn, Step::Text(word) if digit_square(word).is_ok_and(|(rest, _)| rest.is_empty())));
    matches!(turns.next(), Some(Step::Text(word)) if adds_to_octi(word))
}

/// Whether `word` enters a pod or adds a prong.
fn adds_to_octi(word: &str) -> bool {
    let entry = value((), (many1_count(char('@')), square, eof));
    let direction = take_while1(|c: char| c.is_ascii_alphabetic());
    let place = alt((value((), square), value((), digit_square)));
    let prong = value((), (place, char('+'), direction, many0_count(one_of("^!")), eof));
    alt((entry, prong)).parse(word).is_ok()
}

/// A square of Octi as SGF writes it.
pub fn digit_square(text: &str) -> Parsed<'_, &str> {
    terminated(take_while_m_n(2, 2, |c| matches!(c, '1'..='9')), not(digit1)).parse(text)
}

/// Whether `word` is a turn of Octi that could be nothing else: it is no list of Reversi's moves,
/// and no score.
pub fn is_octi_only(word: &str) -> bool {
    let pod = take_while(|c: char| c.is_ascii_alphanumeric() || ":.^!".contains(c));
    let place = || alt((recognize(square), digit_square));
    let is_turn =
        (place(), pod, one_of("+-"), satisfy(|c| c.is_ascii_alphanumeric())).parse(word).is_ok();
    let is_reversi = || reversi(word).all(|step| matches!(step, Step::Move(_)));
    let has_many_squares = || squares(word).count() > 2 && !word.contains('-');
    adds_to_octi(word) || is_turn && !is_reversi() && !has_many_squares()
}

/// Where each square that `text` names starts, in or out of words.
pub fn squares(text: &str) -> impl Iterator<Item = usize> {
    let could_start = |&(_, byte): &(usize, u8)| matches!(byte.to_ascii_lowercase(), b'a'..=b'j');
    let starts = text.bytes().enumerate().filter(could_start).map(|(at, _)| at);
    starts.filter(|&at| square(&text[at..]).is_ok())
}
