//! Lists of moves as people write them, split into words.

use nom::branch::alt;
use nom::bytes::complete::{
    tag, tag_no_case, take, take_till, take_while, take_while_m_n, take_while1,
};
use nom::character::complete::{alphanumeric0, char, digit1, one_of, satisfy};
use nom::combinator::{eof, map_opt, not, opt, peek, recognize, rest, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::engine;
use crate::reversi::{Move, Square};

pub type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// One move of a list, not yet checked against a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// A move of Reversi.
    Move(Move),
    /// Fairy-Stockfish's `P@e3`, whose rows count from the bottom.
    Drop(Square),
    /// `b2b2`, which is a pass to Fairy-Stockfish, and a slip where no pass is due.
    Twice(Square),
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
            // This is a quick test, as big files have millions of moves.
            let may_be_fairy = matches!(text.as_bytes(), [b'P' | b'p', ..])
                || matches!(text.as_bytes(), [a, _, b, ..] | [a, _, b'0', b, ..] if a == b);
            let fairy = may_be_fairy.then(|| fairy_move(text).ok()).flatten();
            if let Some((rest, step)) =
                fairy.or_else(|| reversi_move.map(Step::Move).parse(text).ok())
            {
                text = rest;
                return Some(step);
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

pub fn any_move(text: &str) -> Parsed<'_, Move> {
    Move::parser(text).map_err(|error| error.map(|_| ()))
}

/// A row's digits are greedy, but `a10000` is a1 and a pass.
fn reversi_move(text: &str) -> Parsed<'_, Move> {
    let before_pass = |length: usize| terminated(take(length), peek((tag("0000"), not(char('0')))));
    any_move(text)
        .or_else(|_| alt((before_pass(2), before_pass(3))).map_res(str::parse).parse(text))
}

/// Fairy-Stockfish's pass is `b2b2`, or `Pb2` in PGN.
fn fairy_move(text: &str) -> Parsed<'_, Step<'_>> {
    let twice = verify((square, square), |(from, to)| from == to).map(|(at, _)| Step::Twice(at));
    let pass = alt((twice, value(Step::Move(Move::Pass), (char('P'), square))));
    let drop = preceded(tag_no_case("P@"), square).map(Step::Drop);
    alt((drop, terminated(pass, not(satisfy(char::is_alphanumeric))))).parse(text)
}

/// Whether `list` is in Fairy-Stockfish's notation.
pub fn has_drops(list: &str) -> bool {
    list.contains("P@") || list.contains("p@")
}

pub fn square(text: &str) -> Parsed<'_, Square> {
    let place = |turn| match turn {
        Move::Place(square) => Some(square),
        Move::Pass => None,
    };
    map_opt(any_move, place).parse(text)
}

/// Whether `text` has only what a list of Reversi's moves may have.
pub fn is_wordless(text: &str) -> bool {
    !reversi(text).any(|step| matches!(step, Step::Text(_)))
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
pub fn octi(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().take_while(|word| !word.starts_with(['#', '%']));
    words
        .map(|word| move_number(word).map_or(word, |(rest, _)| rest))
        .map(|word| word.trim_matches([',', ';', '"', '\'', '[', ']', '|']))
        .filter(|&word| !(matches!(word, "" | "..." | "moves") || is_result(word)))
}

/// Whether `word` gives a result without counting discs.
pub fn is_result(word: &str) -> bool {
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
    let is_entry = |word: &&str| digit_square(word).is_ok_and(|(rest, _)| rest.is_empty());
    octi(text).find(|word| !is_entry(word)).is_some_and(adds_to_octi)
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
    let has_many_squares = || squares(word).count() > 2 && !word.contains('-');
    adds_to_octi(word) || is_turn && !is_wordless(word) && !has_many_squares()
}

/// Where each square that `text` names starts, in or out of words.
pub fn squares(text: &str) -> impl Iterator<Item = usize> {
    let could_start = |&(_, byte): &(usize, u8)| matches!(byte.to_ascii_lowercase(), b'a'..=b'j');
    let starts = text.bytes().enumerate().filter(could_start).map(|(at, _)| at);
    starts.filter(|&at| square(&text[at..]).is_ok())
}
