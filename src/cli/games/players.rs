//! The names that `--player` matched. A surname may match several people, which the user must see.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::cli::common::filter::Filter;
use crate::record::Record;
use crate::review::words::counted;
use crate::text::printable;

const MOST_SHOWN: usize = 8;

/// The games of each name.
#[derive(Default)]
pub struct Players(BTreeMap<String, usize>);

impl Players {
    pub fn add(&mut self, filter: &Filter, record: &Record, seat: usize) {
        if let Some(name) = filter.name_in(record, seat) {
            *self.0.entry(name.to_owned()).or_default() += 1;
        }
    }

    pub fn names(&self) -> Vec<&String> {
        self.0.keys().collect()
    }

    /// `seat` is the one that they had, if all had the same.
    pub fn write(&self, out: &mut impl Write, seat: Option<&str>) -> io::Result<()> {
        let seat = seat.map(|seat| format!(" as {seat}")).unwrap_or_default();
        let mut players: Vec<_> = self.0.iter().collect();
        players.sort_by_key(|&(_, &games)| Reverse(games));
        for &(name, &games) in players.iter().take(MOST_SHOWN) {
            writeln!(out, "Player: {} ({}{seat})", printable(name), counted(games, "game"))?;
        }
        if players.len() > MOST_SHOWN {
            writeln!(out, "and {} more: give more of the name", players.len() - MOST_SHOWN)?;
        }
        Ok(())
    }
}
