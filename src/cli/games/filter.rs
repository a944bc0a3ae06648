//! Choosing games by player, colour, event and year.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::cli::common::selection::Selection;
use crate::engine::Game;
use crate::record::{Record, player_tag, seat_called};
use crate::text::excerpt;

const FLAGS: [&str; 3] = ["--player", "--event", "--year"];

#[derive(clap::Args)]
pub struct Filter {
    /// Only the games of players who have these words in their names
    #[arg(long, value_name = "NAME", value_parser = Words::parse)]
    player: Option<Words>,
    /// Only where that player has this colour or seat: black, white, or 1 to 4 [default: the one to move]
    #[arg(long, alias = "color", alias = "seat", requires = "player")]
    colour: Option<String>,
    /// Only the games of events that have these words in their names
    #[arg(long, value_name = "NAME", value_parser = Words::parse)]
    event: Option<Words>,
    /// Only the games of these years, such as 2024, 2015-2019 or 2020-
    #[arg(long, allow_hyphen_values = true)]
    year: Option<Selection>,
}

/// A filter at work, and what it has matched so far.
pub struct Matches<'a> {
    filter: &'a Filter,
    /// The tag of each seat's player.
    tags: Vec<&'static str>,
    /// The seat that the player must have.
    pub seat: usize,
    /// The games that passed, by the name that `--player` matched.
    pub players: BTreeMap<String, usize>,
    /// The games that would have passed with the player in another seat.
    pub other_seats: usize,
    /// The flags that no game has satisfied.
    pub unmatched: Vec<&'static str>,
}

impl<'a> Matches<'a> {
    /// Without `--colour` the player has the move in `position`, so that the moves are theirs.
    pub fn new(filter: &'a Filter, position: &Game) -> Result<Self> {
        let variant = position.variant();
        let tags: Vec<_> = (0..variant.seats()).map(|seat| player_tag(variant, seat)).collect();
        let seat = filter.colour.as_ref().map_or(Ok(position.seat()), |colour| {
            seat_called(variant, colour).ok_or_else(|| {
                anyhow!("--colour: {variant} has no colour or seat {:?}", excerpt(colour))
            })
        })?;
        let Filter { player, event, year, .. } = filter;
        let given = [player.is_some(), event.is_some(), year.is_some()];
        let unmatched = FLAGS.into_iter().zip(given).filter(|it| it.1).map(|it| it.0).collect();
        Ok(Self { filter, tags, seat, players: BTreeMap::new(), other_seats: 0, unmatched })
    }

    /// Whether the game passes the filter.
    pub fn admit(&mut self, record: &Record) -> bool {
        let Filter { player, event, year, .. } = self.filter;
        let value = |tag, words: &Words| record.tag(tag).filter(|value| words.are_in(value));
        let is_seated = |words| self.tags.iter().any(|tag| value(tag, words).is_some());
        let is_of = |years: &Selection| record.year().is_some_and(|it| years.contains(it.into()));
        let tests = [
            player.as_ref().is_none_or(is_seated),
            event.as_ref().is_none_or(|words| value("Event", words).is_some()),
            year.as_ref().is_none_or(is_of),
        ];
        self.unmatched.retain(|flag| FLAGS.iter().zip(tests).any(|it| it == (flag, false)));
        let passes = !tests.contains(&false);
        let Some(player) = player.as_ref().filter(|_| passes) else { return passes };
        let name = value(self.tags[self.seat], player);
        match name {
            Some(name) => *self.players.entry(name.to_owned()).or_default() += 1,
            None => self.other_seats += 1,
        }
        name.is_some()
    }
}

/// Words without their case and accents. Files differ in those, and in the order of names.
#[derive(Clone)]
struct Words(Vec<String>);

impl Words {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let words: Vec<_> = split(&fold(text)).map(str::to_owned).collect();
        if words.is_empty() { Err("give at least one word") } else { Ok(Self(words)) }
    }

    fn are_in(&self, text: &str) -> bool {
        let text = fold(text);
        self.0.iter().all(|wanted| split(&text).any(|word| word == wanted))
    }
}

fn fold(text: &str) -> String {
    text.nfkd().filter(|&c| !is_combining_mark(c)).collect::<String>().to_lowercase()
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
