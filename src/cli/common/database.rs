//! Any number of game files, and the games in them that pass a filter.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;

use super::faults::Faults;
use super::filter::Filter;
use super::show;
use super::source::{self, Entries, Entry, Games};
use super::transposition::ply_of;
use crate::engine::{Game, Position, Variant};
use crate::record::Record;
use crate::review::words::counted;

#[derive(clap::Args, Clone)]
#[command(mut_arg("input", |arg| arg.index(1).required(true).value_name("FILE")))]
pub struct Database {
    #[command(flatten)]
    pub games: Games,
    /// More files. The numbers of the games run on from one to the next
    #[arg(index = 2, value_name = "FILE")]
    pub more: Vec<OsString>,
    #[command(flatten)]
    pub filter: Filter,
}

/// The games that pass. After the last, it warns of what has kept games out.
pub struct Chosen {
    entries: Entries,
    /// A game that was read ahead, to learn the variant.
    first: Option<Entry>,
    filter: Filter,
    rule: Rule,
    /// The flags that no game has satisfied, once there has been a game.
    unmatched: Option<Vec<&'static str>>,
    has_passed: bool,
    other_variants: usize,
}

/// What is asked of a game's moves.
enum Rule {
    Nothing,
    Reaches(Position),
    IsOf(Variant),
}

impl Database {
    pub fn inputs(&self) -> impl Iterator<Item = &OsStr> {
        self.games.input.iter().chain(&self.more).map(OsString::as_os_str)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs().filter_map(source::path_of)
    }

    pub fn may_have(&self, is_wanted: fn(Variant) -> bool) -> bool {
        self.games.may_have(&self.more, is_wanted)
    }

    pub fn open(&self) -> Result<Chosen> {
        let mut chosen = self.chosen()?;
        if self.filter.has_position() {
            chosen.rule = Rule::Reaches(self.position(&mut chosen)?.position());
        }
        Ok(chosen)
    }

    /// The filter's position, and the games of its variant that pass the rest of the filter.
    pub fn explore(&self) -> Result<(Game, Chosen)> {
        let mut chosen = self.chosen()?;
        let position = self.position(&mut chosen)?;
        chosen.rule = Rule::IsOf(position.variant());
        Ok((position, chosen))
    }

    /// The games of one variant that pass the filter's tags.
    pub fn of_variant(&self, variant: Variant) -> Result<Chosen> {
        Ok(Chosen { rule: Rule::IsOf(variant), ..self.chosen()? })
    }

    fn chosen(&self) -> Result<Chosen> {
        Ok(Chosen {
            entries: self.games.open_with(&self.more)?,
            first: None,
            filter: self.filter.clone(),
            rule: Rule::Nothing,
            unmatched: None,
            has_passed: false,
            other_variants: 0,
        })
    }

    fn position(&self, chosen: &mut Chosen) -> Result<Game> {
        chosen.first = chosen.entries.next();
        let of_first = chosen.first.as_ref().map(|entry| entry.record.game.variant());
        self.filter.position(self.games.variant.or(of_first).unwrap_or_default())
    }
}

impl Chosen {
    pub fn faults(&self) -> Faults {
        self.entries.faults()
    }

    /// Allows games to be cut short `moves` after the point where they could reach `position`.
    pub fn need_only(&mut self, position: &Game, moves: usize) {
        if let Some((start, now)) = Game::new(position.variant()).empties().zip(position.empties())
        {
            self.entries.need_only((start.saturating_sub(now) as usize).saturating_add(moves));
        }
    }

    fn admit(&mut self, record: &Record) -> bool {
        let mut tests = self.filter.tests(record).to_vec();
        match &self.rule {
            // Variants that differ only in the house draws have one name.
            Rule::IsOf(variant) if *variant != record.game.variant() => {
                if variant.to_string() != record.game.variant().to_string() {
                    self.other_variants += 1;
                    return false;
                }
            }
            Rule::Reaches(position) => tests.push(("the position", reaches(record, position))),
            Rule::IsOf(_) | Rule::Nothing => {}
        }
        let unmatched = self.unmatched.get_or_insert_with(|| tests.iter().map(|it| it.0).collect());
        unmatched.retain(|&flag| tests.contains(&(flag, false)));
        let passes = tests.iter().all(|&(_, passes)| passes);
        self.has_passed |= passes;
        passes
    }

    fn warn(&mut self) {
        let unmatched = self.unmatched.take();
        unmatched.iter().flatten().for_each(|it| show::warn(&format!("{it} matches no game")));
        match (&self.rule, std::mem::take(&mut self.other_variants)) {
            (Rule::IsOf(_), 0) => {}
            (Rule::IsOf(variant), count) => {
                let games = counted(count, "game");
                show::warn(&format!(
                    "left out {games} that are not of {variant}: --variant chooses"
                ));
            }
            _ if !self.has_passed && unmatched.is_some_and(|flags| flags.is_empty()) => {
                show::warn("no game passes all the filters");
            }
            _ => {}
        }
    }
}

impl Iterator for Chosen {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while let Some(entry) = self.first.take().or_else(|| self.entries.next()) {
            if self.admit(&entry.record) {
                return Some(entry);
            }
        }
        self.warn();
        None
    }
}

/// Whether the game or one of its variations does.
fn reaches(record: &Record, position: &Position) -> bool {
    let has_it = |game: &Game| ply_of(game, position).is_some();
    has_it(&record.game) || record.is_annotated() && record.lines().any(|line| has_it(&line))
}
