//! `games --list`: the games that played on from the position.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::cli::common::source::Entry;
use crate::cli::common::table::{Table, or_blank};
use crate::engine::{Move, Variant};
use crate::record::player_tag;
use crate::review::words::named_seats;

#[derive(Serialize)]
pub struct Listing {
    game: usize,
    file: Option<String>,
    game_in_file: usize,
    /// Black or seat 1 first.
    players: Vec<Option<String>>,
    result: Option<String>,
    event: Option<String>,
    year: Option<u16>,
    r#move: String,
}

impl Listing {
    pub fn new(Entry { number, record, file, number_in_file }: &Entry, turn: &Move) -> Self {
        let tag = |name| record.tag(name).map(str::to_owned);
        Self {
            game: *number,
            file: file.as_deref().map(str::to_owned),
            game_in_file: *number_in_file,
            players: sorted_player_tags(record.game.variant()).map(tag).collect(),
            result: record.result().map(|result| result.to_string()),
            event: tag("Event"),
            year: record.year(),
            r#move: turn.to_string(),
        }
    }
}

pub fn write(
    out: &mut impl Write,
    list: &[Listing],
    variant: Variant,
    has_files: bool,
) -> Result<()> {
    if list.is_empty() {
        return Ok(());
    }
    let headings = ["game", "move"].into_iter().chain(sorted_player_tags(variant));
    let mut table =
        Table::new(headings.chain(["result", "year", "event", "in its file"])).aligned_left();
    for it in list {
        let file = it.file.as_ref().filter(|_| has_files);
        let file = file.map(|file| format!("{file} {}", it.game_in_file));
        let cells = [Some(it.game.to_string()), Some(it.r#move.clone())].into_iter();
        let rest = [it.result.clone(), it.year.map(|it| it.to_string()), it.event.clone(), file];
        table.add(cells.chain(it.players.clone()).chain(rest).map(or_blank));
    }
    Ok(writeln!(out, "\n{table}")?)
}

fn sorted_player_tags(variant: Variant) -> impl Iterator<Item = &'static str> {
    named_seats(variant).into_iter().map(move |seat| player_tag(variant, seat))
}
