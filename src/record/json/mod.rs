//! Games in JSON: Octello's matches, those of servers and of Egaroucid, and lists from scripts.

mod egaroucid;
mod members;
mod servers;

use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use self::members::Json;
use super::error::Cause;
use super::game_record::Record;
use super::input::{Input, normalise};
use super::tags::{Tags, tag_called};
use super::{guess, match_file, move_list, position, replay};
use crate::engine::Variant;

/// How each line of a match's `games.jsonl` starts.
const MATCH_LINE: &str = "{\"format\":";
/// How many times a list called `games` may stand inside another.
const MAX_NESTING: usize = 8;

/// Whether the text at `input` is brackets and then a string. PGN's tags and comments are not.
pub fn opens(input: &mut Input) -> Result<bool, Cause> {
    let is_past = |c: char| !c.is_ascii_whitespace() && !matches!(c, '[' | '{');
    let start =
        input.peek(|text| text.match_indices(is_past).next().map(|(at, c)| at + c.len()))?;
    Ok(start == "{" || start.ends_with('"'))
}

/// The games of the latest JSON value that are still to come.
#[derive(Default)]
pub struct Games {
    text: String,
    /// The parts of the text that are unread. The next one is last.
    lists: Vec<Range<usize>>,
}

impl Games {
    /// Takes the value that `input` is at.
    pub fn take(&mut self, input: &mut Input) -> Result<(), Cause> {
        let text = input.peek(|text| {
            // A number that is cut off at one of these would count as malformed, not as unfinished.
            let whole = text.trim_end_matches(['.', 'e', 'E', '+', '-']);
            let mut values = Deserializer::from_str(whole).into_iter::<IgnoredAny>();
            match values.next()? {
                Ok(_) => Some(values.byte_offset()),
                Err(error) => (!error.is_eof()).then_some(text.len()),
            }
        })?;
        if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
            return skip_damaged(input, &error);
        }
        let length = text.len();
        input.take(length).clone_into(&mut self.text);
        self.lists.push(0..length);
        Ok(())
    }

    pub fn next(&mut self, variant: Option<Variant>) -> Option<Result<Record, Cause>> {
        loop {
            let Range { start, end } = self.lists.pop()?;
            let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ']');
            let mut rest = self.text[start..end].trim_start_matches(is_gap);
            if rest.starts_with('[') && !are_moves(&rest[1..]) {
                self.lists.push(end - rest.len() + 1..end);
            } else if let Some(value) = Json::take(&mut rest) {
                self.lists.push(end - rest.len()..end);
                let games =
                    if value.0.starts_with(MATCH_LINE) { "" } else { value.get(&["games"]).0 };
                if !games.starts_with('[') || self.lists.len() > MAX_NESTING {
                    return Some(read(value, variant));
                }
                let start = games.as_ptr().addr() - self.text.as_ptr().addr();
                self.lists.push(start..start + games.len());
            }
        }
    }
}

/// A match that is cut short may leave half a line at the end of its file, which is no fault.
fn skip_damaged(input: &mut Input, error: &serde_json::Error) -> Result<(), Cause> {
    let is_of_match = input.take_line()?.bytes().zip(MATCH_LINE.bytes()).all(|(a, b)| a == b);
    if is_of_match && input.peek(|text| (!text.is_empty()).then_some(1))?.is_empty() {
        return Ok(());
    }
    while let Some(first) = input.skip_space()?
        && (matches!(first, '"' | '}' | ']') || input.peek_line()?.trim() == "{")
    {
        input.take_line()?;
    }
    Err(Cause::Malformed(format!("the JSON that starts here is damaged: {error}")))
}

fn read(game: Json, variant: Option<Variant>) -> Result<Record, Cause> {
    let mut record = if !game.get(&["format"]).0.is_empty() {
        return match_file::read(game.0);
    } else if game.get(&["position"]).0.starts_with('{') {
        servers::quest(game)?
    } else if egaroucid::is_game(game) {
        egaroucid::read(game)?
    } else {
        from_script(game, variant)?
    };
    if game.get(&["players"]).get(&["p1"]).0.starts_with('{') {
        servers::add_play_strategy(&mut record, game);
    }
    let mut tags = Tags::default();
    for (name, value) in game.fields() {
        // A player or an opening may be an object that has a name.
        let text = || value.text().or_else(|| value.get(&["name"]).text());
        let tag = tag_called(&name).or((name == "opening").then_some("Opening"));
        if let Some((tag, value)) = tag.and_then(|tag| Some((tag, text()?))) {
            tags.set(tag, &value);
        }
    }
    tags.extend(&record.tags);
    record.read_tags(tags);
    Ok(record)
}

fn from_script(game: Json, variant: Option<Variant>) -> Result<Record, Cause> {
    let text = |names| game.get(names).text();
    let position = text(&["position", "board", "fen", "initialFen"]);
    let list = if game.0.starts_with('{') { game.get(&["moves", "transcript"]) } else { game };
    let join = |text: String, turn: Json| Some(text + &turn.parse::<String>()? + " ");
    let moves = match list.0.bytes().next() {
        Some(b'[') => list.items().try_fold(String::new(), join),
        None => position.as_ref().map(|_| String::new()),
        Some(_) => list.parse(),
    };
    let moves = moves.ok_or_else(|| {
        Cause::malformed("this JSON is not a game: it has no position, and no moves as strings")
    })?;
    let variant = text(&["variant"]).and_then(|name| replay::variant_called(&name)).or(variant);
    let start = [position, text(&["side", "turn"])].map(Option::unwrap_or_default).join(" ");
    let (position, moves) = match start.trim() {
        "" => position::split(&moves),
        start => (Some(position::respelt(start)), &*moves),
    };
    guess::replay(position.as_deref(), &normalise(moves), variant).map(Record::from)
}

/// Whether the items of a list are the moves of one game, and not games.
fn are_moves(mut items: &str) -> bool {
    // Skipping any item but a string could take as long as the whole file does.
    let mut strings = std::iter::from_fn(|| {
        let is_string = items.trim_start_matches([',', ' ', '\t', '\n']).starts_with('"');
        is_string.then(|| Json::take(&mut items)?.text())?
    })
    .peekable();
    let Some(is_octi) = strings.peek().map(|it| move_list::starts_like_octi(it)) else {
        return false;
    };
    let is_one_move = |text: String| {
        if is_octi {
            move_list::octi(&text).count() <= 1
        } else {
            text.len() < 16 && move_list::reversi(&text).count() <= 1
        }
    };
    strings.all(is_one_move) && items.trim_start().starts_with(']')
}
