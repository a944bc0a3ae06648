//! Portable Game Notation: tags in brackets, then numbered moves. It holds both games.

use std::fmt::Write;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while1};
use nom::character::complete::{char, multispace0, one_of, space0};
use nom::combinator::{not, recognize, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::decision::Ending;
use super::input::{Input, decode};
use super::replay::Replay;
use super::{Cause, Decision, MAX_RECORD_BYTES, Record, Tags, line, move_list, player_tag};
use crate::engine::{Game, Variant};
use crate::text::excerpt;

const LINE_WIDTH: usize = 79;

/// Whether `line` starts with a tag.
pub fn opens(line: &str) -> bool {
    tag_name(line).is_ok()
}

/// Takes the text of one game. The next starts with a tag that follows moves or repeats.
pub fn take(input: &mut Input) -> Result<String, Cause> {
    let mut text = input.take_line()?;
    let first_tag = tag_name(&text).map(|(_, name)| name.to_owned()).unwrap_or_default();
    let (mut in_moves, mut in_comment) = (false, false);
    loop {
        if input.skip_space()?.is_none() {
            return Ok(text);
        }
        let after_gap = input.follows_gap();
        let next = decode(input.peek_line()?);
        match tag_name(&next) {
            Ok((_, name)) if name.eq_ignore_ascii_case(&first_tag) => return Ok(text),
            Ok(_) if in_moves && !in_comment => return Ok(text),
            Ok(_) => {}
            Err(_) if in_moves && !in_comment && after_gap && line::is_prose(&next) => {
                return Ok(text);
            }
            Err(_) => {
                in_moves |= !next.starts_with('%');
                let brace = memchr::memrchr2(b'{', b'}', next.as_bytes());
                in_comment = brace.map_or(in_comment, |at| next.as_bytes()[at] == b'{');
            }
        }
        text.push('\n');
        text.push_str(&next);
        input.skip_line()?;
        if text.len() > MAX_RECORD_BYTES {
            return Err(Cause::TooLong);
        }
    }
}

pub fn read(mut text: &str, hint: Option<Variant>) -> Result<Record, Cause> {
    let mut tags = Tags::default();
    while let Ok((rest, (name, value))) = tag_pair(text) {
        tags.set(name, &value);
        text = rest;
    }
    if text.trim_start().starts_with('[') {
        return Err(Cause::unexpected(text.trim_start(), "a tag such as [Black \"name\"]"));
    }
    let moves = without_annotations(text)?;
    let named = tags.take("Variant").map(|name| variant(&name)).transpose()?;
    tags.take("SetUp");
    let replay = match (tags.take("FEN"), named) {
        (Some(position), Some(variant)) => Replay::at(variant, &position)?.extended(&moves)?,
        (Some(position), None) => line::set_up(&position, &moves, hint)?,
        (None, _) => line::from_start(&moves, named.or(hint))?,
    };

    let last_word = moves.split_whitespace().next_back().unwrap_or_default();
    let stated = Decision::parse(tags.take("Result").as_deref().unwrap_or(last_word));
    let termination = tags.get("Termination").unwrap_or_default();
    let ending = Ending::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(termination));
    let has_discs = matches!(replay.game, Game::Reversi(_));
    let stated = stated.map(|it| Decision { ending, discs: it.discs.filter(|_| has_discs), ..it });
    Ok(Record { tags, stated, ..Record::new(replay.game) })
}

fn variant(name: &str) -> Result<Variant, Cause> {
    if name.eq_ignore_ascii_case("standard") {
        return Ok(Variant::default());
    }
    name.parse().map_err(|_| Cause::Unsupported(format!("the variant \"{}\"", excerpt(name))))
}

fn tag_name(text: &str) -> IResult<&str, &str, ()> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    delimited((multispace0, char('['), space0), name, (space0, one_of("\"“"))).parse(text)
}

fn tag_pair(text: &str) -> IResult<&str, (&str, String), ()> {
    // A word processor's quote ends a value only if no plain one does.
    (tag_name, alt((|text| tag_value(text, '"'), |text| tag_value(text, '”')))).parse(text)
}

fn tag_value(text: &str, quote: char) -> IResult<&str, String, ()> {
    let close = || (char(quote), space0, char(']'));
    let piece = alt((
        is_not("\"”\\\n"),
        value("\\", tag("\\\\")),
        value("\"", tag("\\\"")),
        // Careless writers leave quotes and backslashes bare.
        preceded(not(close()), recognize(one_of("\"”\\"))),
    ));
    let content = fold_many0(piece, String::new, |content, piece| content + piece);
    terminated(content, close()).parse(text)
}

/// The main line alone: no comments, variations or marks of praise and blame.
fn without_annotations(mut text: &str) -> Result<String, Cause> {
    let mut moves = String::with_capacity(text.len());
    let mut depth = 0_usize;
    while let Some(at) =
        text.bytes().position(|byte| matches!(byte, b'{' | b';' | b'%' | b'$' | b'(' | b')' | b'?'))
    {
        if depth == 0 {
            moves.extend([&text[..at], " "]);
        }
        let rest = &text[at + 1..];
        text = match text.as_bytes()[at] {
            b'{' => {
                rest.split_once('}')
                    .ok_or_else(|| Cause::malformed("a comment has no closing \"}\""))?
                    .1
            }
            b';' | b'%' => rest.split_once('\n').unwrap_or_default().1,
            b'$' => rest.trim_start_matches(|c: char| c.is_ascii_digit()),
            mark => {
                depth =
                    (depth + usize::from(mark == b'(')).saturating_sub(usize::from(mark == b')'));
                rest
            }
        };
    }
    if depth > 0 {
        Err(Cause::malformed("a variation has no closing \")\""))
    } else {
        Ok(moves + text)
    }
}

pub fn write(record: &Record) -> String {
    let game = &record.game;
    let variant = game.variant();
    let decision = record.decision();
    let result = decision.map_or_else(|| "*".to_owned(), |decision| decision.to_string());

    let mut text = String::with_capacity(512);
    let mut write_tag = |name: &str, value: &str| {
        text.extend(["[", name, " \""]);
        for c in value.chars() {
            if matches!(c, '\\' | '"') {
                text.push('\\');
            }
            text.push(c);
        }
        text.push_str("\"]\n");
    };
    let mut others = record.tags.clone();
    let mut players: Vec<_> = (0..variant.seats()).map(|seat| player_tag(variant, seat)).collect();
    players.sort_unstable();
    for name in ["Event", "Site", "Date", "Round"].into_iter().chain(players) {
        let unknown = if name == "Date" { "????.??.??" } else { "?" };
        write_tag(name, others.take(name).as_deref().unwrap_or(unknown));
    }
    write_tag("Result", &result);
    if variant != Variant::default() {
        write_tag("Variant", &variant.to_string());
    }
    if !game.has_usual_start() {
        write_tag("SetUp", "1");
        write_tag("FEN", &game.start_position());
    }
    if let Some(ending) = decision.and_then(|decision| decision.ending) {
        others.set("Termination", ending.name());
    }
    for (name, value) in others.iter() {
        write_tag(name, value);
    }

    text.push('\n');
    write_moves(&mut text, game, &result);
    text.push_str("\n\n");
    text
}

/// Numbers each round of turns, and wraps the lines.
fn write_moves(text: &mut String, game: &Game, result: &str) {
    let seats = game.variant().seats();
    let mut line_start = text.len();
    let mut push = |word: &str| {
        if text.len() - line_start + word.len() >= LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        } else if text.len() > line_start {
            text.push(' ');
        }
        text.push_str(word);
    };
    let mut word = String::new();
    for (index, turn) in game.moves().iter().enumerate() {
        word.clear();
        if index % seats == 0 {
            let _ = write!(word, "{}. ", index / seats + 1);
        }
        move_list::push(&mut word, turn);
        push(&word);
    }
    push(result);
}
