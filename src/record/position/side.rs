//! The side to move, as a sign or in words.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{anychar, char, one_of, satisfy, space0, space1};
use nom::combinator::{map_opt, not, opt, peek, value};
use nom::sequence::{preceded, terminated};

use super::cell::{self, Cell};
use crate::record::move_list::{Parsed, square};
use crate::reversi::Colour;

/// A phrase stands near the start of its line, if it has one.
const REACH: usize = 200;

/// `X`, `●` or `Black`, with any phrase that it starts. Moves may follow with no space.
pub fn bare(text: &str) -> Parsed<'_, Colour> {
    terminated(colour, opt(to_move)).parse(text)
}

/// The side that a phrase anywhere in `text` says is to move.
pub fn phrase(text: &str) -> Option<Colour> {
    let starts = text.char_indices().take(REACH).map(|(at, _)| at);
    let starts = starts.filter(|&at| !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()));
    let mut phrase = alt((terminated(colour, to_move), preceded(whose_turn, colour)));
    starts.into_iter().find_map(|at| phrase.parse(&text[at..]).ok()).map(|(_, colour)| colour)
}

fn colour(text: &str) -> Parsed<'_, Colour> {
    let sign = map_opt(anychar, |symbol| match cell::of(symbol)? {
        Cell::Disc(colour) => Some(colour),
        Cell::Star => Some(Colour::Black),
        Cell::Empty => None,
    });
    let word_ends = alt((value((), peek(square)), not(satisfy(|c| c.is_ascii_alphabetic()))));
    let name = alt((
        value(Colour::Black, tag_no_case("black")),
        value(Colour::White, tag_no_case("white")),
    ));
    terminated(alt((name, preceded(not(square), sign))), word_ends).parse(text)
}

/// What follows the colour in `Black (X) to move`, `White's turn` or `黒番`.
fn to_move(text: &str) -> Parsed<'_, ()> {
    let sign = opt((space0, char('('), anychar, char(')')));
    let verbs = ["to move", "to play", "is to move", "must pass", "turn", "moves next", "on move"];
    let english = (opt((one_of("'’"), one_of("sS"))), space1, alt(verbs.map(tag_no_case)));
    let japanese = (space0, alt(["番", "の番", "の手番", "先"].map(tag_no_case)));
    value((), (sign, alt((value((), english), value((), japanese))))).parse(text)
}

/// What comes before the colour in `To move: X`, `Turn = white` or `手番: 黒`.
fn whose_turn(text: &str) -> Parsed<'_, ()> {
    let names = ["to move", "to play", "turn", "side", "next player", "next", "player", "手番"];
    value((), (alt(names.map(tag_no_case)), space0, one_of(":="), take_while(|c| c == ' ')))
        .parse(text)
}
