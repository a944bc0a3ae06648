//! The grammar of a tag: `[Black "Player A"]`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while1};
use nom::character::complete::{char, multispace0, one_of, space0};
use nom::combinator::{not, recognize, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::record::tags::is_name_character;

pub fn name(text: &str) -> IResult<&str, &str, ()> {
    let name = take_while1(is_name_character);
    delimited((multispace0, char('['), space0), name, (space0, one_of("\"“"))).parse(text)
}

pub fn pair(text: &str) -> IResult<&str, (&str, String), ()> {
    // A word processor's quote ends a value only if no plain one does.
    (name, alt((|text| quoted(text, '"'), |text| quoted(text, '”')))).parse(text)
}

fn quoted(text: &str, quote: char) -> IResult<&str, String, ()> {
    let close = || (char(quote), space0, char(']'));
    let piece = alt((
        take_till1(|c| matches!(c, '"' | '”' | '\\' | '\n')),
        value("\\", tag("\\\\")),
        value("\"", tag("\\\"")),
        // Careless writers leave quotes and backslashes bare.
        preceded(not(close()), recognize(one_of("\"”\\"))),
    ));
    let content = fold_many0(piece, String::new, |content, piece| content + piece);
    terminated(content, close()).parse(text)
}
