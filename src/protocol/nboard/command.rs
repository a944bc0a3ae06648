//! `NBoard`'s grammar.

use anyhow::Result;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till};
use nom::character::complete::{char, space1};
use nom::combinator::{opt, peek, value};
use nom::sequence::preceded;

use crate::protocol::grammar::{Parsed, expect, keyword, number, parse_line, remainder, word};

#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    SetDepth(u32),
    SetGame(&'a str),
    /// What a drawn book line is worth to Black, in discs.
    SetContempt(f64),
    /// Any other `set`: one of our own options, or something to ignore.
    Set(&'a str, &'a str),
    Move {
        text: &'a str,
        time: &'a str,
    },
    Go,
    Hint(usize),
    Analyze,
    Learn,
    Ping(i64),
    Quit,
    /// The greeting, or a command that we do not know.
    Ignored,
}

/// Whether a line was meant as a move, even if it cannot be read.
pub fn is_move(line: &str) -> bool {
    keyword("move").parse(line).is_ok()
}

/// Names in a game may be in any encoding, so bytes that are not UTF-8 are no fault here.
pub fn parse(line: &str) -> Result<Command<'_>> {
    parse_line(command, line)
}

fn command(input: &str) -> Parsed<'_, Command<'_>> {
    let hint_count = preceded(peek(word), number("a number of moves from 1", 1..));
    alt((
        preceded(keyword("set"), set),
        preceded(keyword("move"), played),
        preceded(keyword("hint"), opt(hint_count)).map(|count| Command::Hint(count.unwrap_or(1))),
        preceded(keyword("ping"), number("a number", ..)).map(Command::Ping),
        value(Command::Go, (keyword("go"), remainder)),
        value(Command::Analyze, keyword("analyze")),
        value(Command::Learn, keyword("learn")),
        value(Command::Quit, keyword("quit")),
        value(Command::Ignored, remainder),
    ))
    .parse(input)
}

fn set(input: &str) -> Parsed<'_, Command<'_>> {
    alt((
        preceded(keyword("depth"), number("a depth from 1", 1..)).map(Command::SetDepth),
        preceded(keyword("game"), remainder).map(Command::SetGame),
        preceded(keyword("contempt"), number("a number of discs", -1e6..=1e6))
            .map(Command::SetContempt),
        (word, remainder).map(|(name, value)| Command::Set(name, value)),
    ))
    .parse(input)
}

/// `MOVE[/EVALUATION[/TIME]]`. Nothing after the move can spoil it.
fn played(input: &str) -> Parsed<'_, Command<'_>> {
    let text = expect("a move", preceded(space1, is_not("/ \t")));
    let time = preceded((char('/'), take_till(|c| c == '/'), char('/')), remainder);
    (text, opt(time), remainder)
        .map(|(text, time, _)| Command::Move { text, time: time.unwrap_or_default() })
        .parse(input)
}
