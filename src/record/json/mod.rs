//! Games in JSON: Octello's matches, Othello Quest's and Egaroucid's games, and lists from scripts.

mod egaroucid;
mod quest;

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::one_of;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map, Value};

use super::input::{Input, decode, is_line_end, normalise};
use super::tags::tag_called;
use super::{Cause, Record, Tags, guess, match_file, move_list, plain};
use crate::engine::Variant;

/// How each line of a match's `games.jsonl` starts.
const MATCH_LINE: &[u8] = b"{\"format\":";

/// Whether the text at `input` is brackets and then a string. PGN's tags and comments are not.
pub fn opens(input: &mut Input) -> Result<bool, Cause> {
    let is_bracket = |byte: u8| byte.is_ascii_whitespace() || matches!(byte, b'[' | b'{');
    let start = input.peek(|bytes| Some(bytes.iter().position(|&byte| !is_bracket(byte))? + 1))?;
    let brackets = (one_of::<_, _, ()>("[{"), take_while(is_bracket)).parse(start);
    Ok(start == b"{" || brackets.is_ok_and(|(rest, _)| rest == b"\""))
}

/// The games of the latest JSON value that are still to come.
#[derive(Default)]
pub struct Games {
    /// The next one is last.
    values: Vec<Value>,
    match_line: Option<String>,
}

impl Games {
    /// Takes the value that `input` is at.
    pub fn take(&mut self, input: &mut Input) -> Result<(), Cause> {
        let bytes = input.peek(|bytes| {
            // A number that is cut off at one of these would count as malformed, not as unfinished.
            let whole = bytes.iter().rposition(|byte| !b".eE+-".contains(byte))? + 1;
            let mut values = Deserializer::from_slice(&bytes[..whole]).into_iter::<IgnoredAny>();
            match values.next()? {
                Ok(_) => Some(values.byte_offset()),
                Err(error) if error.is_eof() => None,
                Err(_) => Some(bytes.len()),
            }
        })?;
        let (length, text) = (bytes.len(), decode(bytes));
        if bytes.starts_with(MATCH_LINE) && serde_json::from_str::<IgnoredAny>(&text).is_ok() {
            self.match_line = Some(text.into_owned());
        } else {
            match serde_json::from_str(&text) {
                Ok(value) => self.values.push(value),
                Err(error) => return skip_damaged(input, &error),
            }
        }
        input.consume(length);
        Ok(())
    }

    pub fn next(&mut self, variant: Option<Variant>) -> Option<Result<Record, Cause>> {
        if let Some(line) = self.match_line.take() {
            return Some(match_file::read(&line));
        }
        loop {
            match self.values.pop()? {
                Value::Array(items) if !are_moves(&items) => {
                    self.values.extend(items.into_iter().rev());
                }
                Value::Object(mut fields) if fields.get("games").is_some_and(Value::is_array) => {
                    self.values.extend(fields.remove("games"));
                }
                value => return Some(read(&value, variant)),
            }
        }
    }
}

/// A match that is cut short may leave half a line at the end of its file, which is no fault.
fn skip_damaged(input: &mut Input, error: &serde_json::Error) -> Result<(), Cause> {
    let line = input.take_line()?;
    let is_last =
        !input.peek(|bytes| (!bytes.is_empty()).then_some(1))?.iter().any(|&it| is_line_end(it));
    if is_last && line.bytes().zip(MATCH_LINE).all(|(byte, &expected)| byte == expected) {
        return Ok(());
    }
    while let Some(first) = input.skip_space()?
        && (matches!(first, b'"' | b'}' | b']') || input.peek_line()?.trim_ascii() == b"{")
    {
        input.take_line()?;
    }
    Err(Cause::Malformed(format!("the JSON that starts here is damaged: {error}")))
}

fn read(value: &Value, variant: Option<Variant>) -> Result<Record, Cause> {
    let none = Map::new();
    let fields = value.as_object().unwrap_or(&none);
    let mut tags = Tags::default();
    for (name, value) in fields {
        if let Some(tag) = tag_called(name).filter(|_| value.is_string() || value.is_number()) {
            tags.set(tag, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        }
    }
    let mut record = if fields.contains_key("format") {
        return match_file::read(&value.to_string());
    } else if fields.get("position").is_some_and(Value::is_object) {
        return quest::read(&parse(value)?, tags);
    } else if egaroucid::is_game(fields) {
        egaroucid::read(fields)?
    } else {
        from_script(value, variant)?
    };
    record.read_tags(tags);
    Ok(record)
}

fn parse<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Cause> {
    T::deserialize(value)
        .map_err(|error| Cause::Malformed(format!("this JSON is not a game: {error}")))
}

/// Moves as one string or as a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected moves as a string or a list of strings")]
enum Moves {
    Text(String),
    List(Vec<String>),
}

#[derive(Deserialize)]
struct Script {
    #[serde(alias = "transcript")]
    moves: Option<Moves>,
    #[serde(alias = "board", alias = "fen")]
    position: Option<String>,
    #[serde(alias = "turn")]
    side: Option<String>,
    variant: Option<String>,
}

fn from_script(value: &Value, variant: Option<Variant>) -> Result<Record, Cause> {
    let script = match value {
        Value::Object(_) => parse(value)?,
        _ => Script { moves: Some(parse(value)?), position: None, side: None, variant: None },
    };
    let moves = match script.moves {
        Some(Moves::Text(text)) => text,
        Some(Moves::List(list)) => list.join(" "),
        None if script.position.is_some() => String::new(),
        None => {
            return Err(Cause::malformed("this JSON is not a game: it has no moves or position"));
        }
    };
    let variant = script.variant.and_then(|name| name.parse().ok()).or(variant);
    let start = [script.position, script.side].map(Option::unwrap_or_default).join(" ");
    let (position, moves) = match start.trim() {
        "" => plain::split_position(&moves),
        start => (plain::position_in(start).or_else(|| Some(start.to_owned())), &*moves),
    };
    Ok(Record::new(guess::replay(position.as_deref(), &normalise(moves), variant)?.game))
}

/// Whether a list is the moves of one game, and not a list of games.
fn are_moves(items: &[Value]) -> bool {
    let is_octi = items.first().and_then(Value::as_str).is_some_and(move_list::starts_like_octi);
    let is_one_move = |text: &str| {
        if is_octi {
            move_list::octi(text).count() <= 1
        } else {
            move_list::squares(text).count() <= 1 && text.len() < 16
        }
    };
    !items.is_empty() && items.iter().all(|item| item.as_str().is_some_and(is_one_move))
}
