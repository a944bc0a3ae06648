//! What a person may type during a game.

use anyhow::{Result, anyhow};
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::combinator::{cut, eof, rest, value, verify};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::text::excerpt;

#[derive(Clone, Copy)]
pub enum Command<'a> {
    /// Anything that is no command.
    Move(&'a str),
    /// The legal moves that start with this text.
    Moves(&'a str),
    Hint,
    /// Every move's score.
    Values,
    Threats,
    /// Switches the remarks on each move on or off, or else to the other state.
    Coach(Option<bool>),
    Undo,
    Redo,
    Resign,
    /// The engine plays this turn.
    Go,
    Board,
    History,
    Level(&'a str),
    Save(&'a str),
    Help,
    Quit,
    Nothing,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (_, command) = command(line).map_err(|_| {
            anyhow!("cannot do {}: `help` shows what each command takes", excerpt(line))
        })?;
        Ok(command)
    }
}

fn command(line: &str) -> IResult<&str, Command<'_>, ()> {
    let alone = |names, command| value(command, (word(names), cut(eof)));
    let followed = |names| preceded(word(names), rest);
    let switch = alt((
        value(Some(true), word(&["on"])),
        value(Some(false), word(&["off"])),
        value(None, eof),
    ));
    alt((
        value(Command::Nothing, eof),
        followed(&["moves", "legal"]).map(Command::Moves),
        alone(&["hint"], Command::Hint),
        alone(&["values", "scores"], Command::Values),
        alone(&["threats"], Command::Threats),
        preceded(word(&["coach"]), cut(terminated(switch, eof))).map(Command::Coach),
        alone(&["undo", "back"], Command::Undo),
        alone(&["redo"], Command::Redo),
        alone(&["resign"], Command::Resign),
        alone(&["go"], Command::Go),
        alone(&["board"], Command::Board),
        alone(&["history"], Command::History),
        followed(&["level"]).map(Command::Level),
        followed(&["save"]).map(|name: &str| Command::Save(name.trim_matches('"'))),
        value(Command::Help, word(&["help", "?", "rules"])),
        value(Command::Quit, word(&["quit", "exit", "q"])),
        rest.map(Command::Move),
    ))
    .parse(line)
}

/// One of `names` as a whole word, in any case, and the spaces after it.
fn word<'a>(names: &'static [&str]) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let word = verify(take_till(char::is_whitespace), |word: &str| {
        names.iter().any(|name| name.eq_ignore_ascii_case(word))
    });
    terminated(word, take_while(char::is_whitespace))
}
