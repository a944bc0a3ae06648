//! The Smart Game Format: what its games have in common.

mod octi;
mod reversi;
mod write;

pub use write::write;

use super::tree::{self, find};
use super::{Cause, Record, Tags, player_tag};
use crate::engine::Variant;
use crate::game::Team;
use crate::reversi::Colour;
use crate::text::excerpt;

/// SGF's properties and their PGN tags.
const TAGS: [(&str, &str); 8] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
];

pub fn read(text: &str, hint: Option<Variant>) -> Result<Record, Cause> {
    let properties = tree::main_line(text, true)?;
    let replay = match find(&properties, "GM").unwrap_or("2") {
        "2" => reversi::read(&properties, hint)?,
        "19" => octi::read(&properties)?,
        "1" => return Err(Cause::Unsupported("the game of Go (GM[1])".to_owned())),
        other => return Err(Cause::Unsupported(format!("the game GM[{}]", excerpt(other)))),
    };
    let mut record = Record::new(replay.game);
    let mut tags = Tags::default();
    for (name, tag) in TAGS {
        if let Some(value) = find(&properties, name) {
            tags.set(tag_in(record.game.variant(), tag), &unescape(value));
        }
    }
    let result = find(&properties, "RE").unwrap_or_default();
    tags.set("Result", if result == "0" { "draw" } else { result });
    record.read_tags(tags);
    record.forget_komi(find(&properties, "KM"));
    Ok(record)
}

/// In Octi, SGF calls the first seat Black.
fn tag_in(variant: Variant, tag: &'static str) -> &'static str {
    let colour = match tag {
        "Black" => Colour::Black,
        "White" => Colour::White,
        _ => return tag,
    };
    player_tag(variant, usize::from(variant.colour(Team::First) != colour))
}

fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.chars().peekable();
    while let Some(c) = characters.next() {
        if c != '\\' {
            text.push(c);
        } else if characters.next_if(|c| matches!(c, '\r' | '\n')).is_some() {
            characters.next_if_eq(&'\n');
        } else {
            text.extend(characters.next());
        }
    }
    text
}
