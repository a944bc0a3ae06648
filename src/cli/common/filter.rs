//! Choosing games by player, colour, event, year and position.

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::selection::Selection;
use crate::engine::{Game, Variant};
use crate::record::{self, Reader, Record, player_tag, seat_called};

#[derive(clap::Args, Clone, Default)]
pub struct Tags {
    /// Only the games of players who have these words in their names
    #[arg(long, value_name = "NAME", value_parser = Words::parse)]
    player: Option<Words>,
    /// Only the games of events that have these words in their names
    #[arg(long, value_name = "NAME", value_parser = Words::parse)]
    event: Option<Words>,
    /// Only the games of these years, such as 2024, 2015-2019 or 2020-
    #[arg(long, allow_hyphen_values = true)]
    year: Option<Selection>,
}

#[derive(clap::Args, Clone, Default)]
pub struct Filter {
    #[command(flatten)]
    tags: Tags,
    /// Only where that player has this colour or seat: black, white, or 1 to 4
    #[arg(long, alias = "color", alias = "seat", requires = "player", value_parser = colour)]
    colour: Option<String>,
    /// Only the games that reach this position, given as text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Only the games that reach the position after these moves, in any order or reflection
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
}

impl From<Tags> for Filter {
    fn from(tags: Tags) -> Self {
        Self { tags, ..Self::default() }
    }
}

impl Filter {
    pub fn has_player(&self) -> bool {
        self.tags.player.is_some()
    }

    pub fn has_colour(&self) -> bool {
        self.colour.is_some()
    }

    pub fn has_position(&self) -> bool {
        self.position.is_some() || !self.moves.is_empty()
    }

    /// The seat that `--colour` names.
    pub fn seat(&self, variant: Variant) -> Result<Option<usize>> {
        let seat = |colour: &String| {
            seat_called(variant, colour)
                .with_context(|| format!("--colour: {variant} has no colour or seat {colour:?}"))
        };
        self.colour.as_ref().map(seat).transpose()
    }

    /// The position that `--position` and `--moves` give, which is otherwise the start.
    pub fn position(&self, variant: Variant) -> Result<Game> {
        let mut game = match &self.position {
            Some(text) => {
                let mut games = Reader::from_text(text, Some(variant));
                games.next().context("--position is empty")?.context("--position")?.game
            }
            None => Game::new(variant),
        };
        // A game on file may have played on past one.
        game.set_house_draws(false);
        record::with_moves(game, &self.moves.join(" ")).context("--moves")
    }

    /// The name in a seat, if `--player` matches it.
    pub fn name_in<'a>(&self, record: &'a Record, seat: usize) -> Option<&'a str> {
        let words = self.tags.player.as_ref()?;
        record.tag(player_tag(record.game.variant(), seat)).filter(|name| words.are_in(name))
    }

    /// The seats of a game that agree with `--player` and `--colour`.
    pub fn seats(&self, record: &Record) -> Vec<usize> {
        let variant = record.game.variant();
        let has_colour = |&seat: &usize| {
            self.colour.as_ref().is_none_or(|colour| seat_called(variant, colour) == Some(seat))
        };
        let has_player = |&seat: &usize| !self.has_player() || self.name_in(record, seat).is_some();
        (0..variant.seats()).filter(has_colour).filter(has_player).collect()
    }

    /// Each flag that chooses by a game's tags, and whether this game satisfies it.
    pub(super) fn tests(&self, record: &Record) -> [(&'static str, bool); 4] {
        let mut seats = 0..record.game.variant().seats();
        let has_player = !self.has_player() || seats.any(|it| self.name_in(record, it).is_some());
        let is_at = |event: &Words| record.tag("Event").is_some_and(|name| event.are_in(name));
        let is_of = |years: &Selection| record.year().is_some_and(|it| years.contains(it.into()));
        [
            ("--player", has_player),
            ("--colour", !self.has_colour() || has_player && !self.seats(record).is_empty()),
            ("--event", self.tags.event.as_ref().is_none_or(is_at)),
            ("--year", self.tags.year.as_ref().is_none_or(is_of)),
        ]
    }
}

fn colour(text: &str) -> Result<String, &'static str> {
    let is_known = Variant::all().any(|variant| seat_called(variant, text).is_some());
    is_known
        .then(|| text.to_owned())
        .ok_or("that is no colour or seat: give black, white, or 1 to 4")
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
