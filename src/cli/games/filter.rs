//! Choosing games by player, colour, event and year.

use anyhow::{Result, anyhow};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::cli::common::selection::Selection;
use crate::engine::Variant;
use crate::record::{Record, player_tag};
use crate::text::excerpt;

#[derive(clap::Args)]
pub struct Filter {
    /// Only the games of players who have these words in their names
    #[arg(long, value_name = "NAME", value_parser = Words::parse)]
    player: Option<Words>,
    /// Only where that player has this colour or seat: black, white, or 1 to 4
    #[arg(long, alias = "color", alias = "seat", requires = "player")]
    colour: Option<String>,
    /// Only the games of events that have these words in their names
    #[arg(long, value_name = "NAME", value_parser = Words::parse)]
    event: Option<Words>,
    /// Only the games of these years, such as 2024, 2015-2019 or 2020-
    #[arg(long, allow_hyphen_values = true)]
    year: Option<Selection>,
}

impl Filter {
    /// The tags in which to look for the player.
    pub fn player_tags(&self, variant: Variant) -> Result<Vec<&'static str>> {
        let tags = (0..variant.seats()).map(|seat| player_tag(variant, seat));
        let Some(colour) = &self.colour else { return Ok(tags.collect()) };
        let is_named = |(number, tag): &(usize, &str)| {
            tag.eq_ignore_ascii_case(colour) || number.to_string() == *colour
        };
        let (_, tag) = (1..).zip(tags).find(is_named).ok_or_else(|| {
            anyhow!("--colour: {variant} has no colour or seat {:?}", excerpt(colour))
        })?;
        Ok(vec![tag])
    }

    /// If the game passes, the names in it that `--player` matches.
    pub fn apply<'a>(&self, record: &'a Record, player_tags: &[&str]) -> Option<Vec<&'a str>> {
        let is_in = |words: &Words| record.tag("Event").is_some_and(|event| words.are_in(event));
        let is_of = |years: &Selection| record.year().is_some_and(|it| years.contains(it.into()));
        if !(self.event.as_ref().is_none_or(is_in) && self.year.as_ref().is_none_or(is_of)) {
            return None;
        }
        let Some(player) = &self.player else { return Some(Vec::new()) };
        let names = player_tags.iter().filter_map(|tag| record.tag(tag));
        Some(names.filter(|name| player.are_in(name)).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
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
