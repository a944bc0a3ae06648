//! Names, dates and the like. Every format's are kept under their names in PGN.

use crate::engine::Variant;
use crate::game::Team;
use crate::reversi::Colour;

/// Tags past this many are dropped, which keeps looking one up cheap.
const MAX_TAGS: usize = 200;

/// Tags in the order they came. Names ignore case, and a value is one line and never blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a tag. The marks for "unknown", such as `?` and `????.??.??`, clear it.
    pub fn set(&mut self, name: &str, value: &str) {
        self.take(name);
        let is_gap = |c: char| c.is_whitespace() || c.is_control();
        if value.chars().all(|c| is_gap(c) || matches!(c, '?' | '.')) || self.0.len() >= MAX_TAGS {
            return;
        }
        let mut line = String::with_capacity(value.len());
        for word in value.split(is_gap).filter(|word| !word.is_empty()) {
            line.extend([if line.is_empty() { "" } else { " " }, word]);
        }
        self.0.push((name.to_owned(), line));
    }

    pub fn extend(&mut self, others: &Self) {
        others.iter().for_each(|(name, value)| self.set(name, value));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The tag that a heading, a column or a field called `name` gives.
pub fn tag_called(name: &str) -> Option<&'static str> {
    let letters = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    // `blackPlayerName`, `player_black` and `Black` are one.
    let padding = ["username", "fullname", "nickname", "name", "player"];
    let stem = padding.iter().fold(&*letters, |stem, word| stem.trim_end_matches(word));
    Some(match &*stem.replace("player", "") {
        "black" | "blacks" | "noir" | "黒" | "先手" => "Black",
        "white" | "whites" | "blanc" | "白" | "後手" => "White",
        "blackelo" | "blackrating" | "ratingblack" => "BlackElo",
        "whiteelo" | "whiterating" | "ratingwhite" => "WhiteElo",
        "blackscore" | "blackdiscs" | "scoreblack" => "BlackScore",
        "whitescore" | "whitediscs" | "scorewhite" => "WhiteScore",
        "event" | "tournament" | "tournoi" | "大会" => "Event",
        "site" | "place" | "location" | "venue" => "Site",
        "date" | "gamedate" | "year" | "created" | "createdat" | "日付" => "Date",
        "round" => "Round",
        "result" | "gameresult" | "結果" => "Result",
        "notes" | "note" | "memo" | "comment" | "comments" => "Notes",
        _ => return None,
    })
}

/// The tag that names the player in `seat`, counting seats from 0 in playing order.
pub fn player_tag(variant: Variant, seat: usize) -> &'static str {
    match variant {
        Variant::Reversi(rules) if rules.colour(Team::of_seat(seat)) == Colour::Black => "Black",
        Variant::Reversi(_) => "White",
        Variant::Octi(_) => ["Seat1", "Seat2", "Seat3", "Seat4"][seat % 4],
    }
}

/// The seat that a colour or a number from 1 names.
pub fn seat_called(variant: Variant, name: &str) -> Option<usize> {
    (0..variant.seats()).find(|&seat| {
        name == (seat + 1).to_string() || name.eq_ignore_ascii_case(player_tag(variant, seat))
    })
}
