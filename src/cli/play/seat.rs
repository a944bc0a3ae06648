//! Who plays each seat.

use anyhow::{Result, bail};

use super::Args;
use crate::engine::{Level, Variant};
use crate::record::{Record, player_tag, seat_called};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Person,
    Engine(Level),
}

impl Seat {
    /// A saved game has tags such as `[BlackType "program"]` and `[BlackLevel "3"]`.
    pub fn saved_in(record: &Record, seat: usize) -> Option<Self> {
        let tag =
            |suffix| record.tag(&format!("{}{suffix}", player_tag(record.game.variant(), seat)));
        if tag("Type")?.eq_ignore_ascii_case("human") {
            return Some(Self::Person);
        }
        Some(Self::Engine(tag("Level").and_then(|level| level.parse().ok()).unwrap_or_default()))
    }

    pub fn save_in(self, record: &mut Record, seat: usize) {
        let tag = player_tag(record.game.variant(), seat);
        let (kind, level) = match self {
            Self::Person => ("human", String::new()),
            Self::Engine(level) => ("program", level.to_string()),
        };
        if record.tag(tag).is_none_or(|name| name == "Octello") {
            record.tags.set(tag, if self == Self::Person { "" } else { "Octello" });
        }
        record.tags.set(&format!("{tag}Type"), kind);
        record.tags.set(&format!("{tag}Level"), &level);
    }

    pub fn level(self) -> Option<Level> {
        if let Self::Engine(level) = self { Some(level) } else { None }
    }
}

/// Who sits where, in one line.
pub fn introduce(seats: &[Seat], variant: Variant) -> String {
    let firsts = seats.iter().enumerate().filter(|&(index, who)| !seats[..index].contains(who));
    let sentences = firsts.map(|(_, who)| {
        let same = (0..seats.len()).filter(|&seat| seats[seat] == *who);
        let names: Vec<_> = same.map(|seat| variant.seat_name(seat)).collect();
        let who = who.level().map_or("you".to_owned(), |it| format!("Octello, level {it}"));
        format!("{}: {who}.", names.join(", "))
    });
    sentences.collect::<Vec<_>>().join(" ")
}

/// The options decide who sits where, and failing them the saved game.
pub fn choose(args: &Args, record: &Record) -> Result<Vec<Seat>> {
    let variant = record.game.variant();
    let count = variant.seats();
    let saved: Vec<_> = (0..count).map(|seat| Seat::saved_in(record, seat)).collect();
    let saved_level = saved.iter().flatten().find_map(|seat| seat.level());
    let engine = Seat::Engine(args.level.or(saved_level).unwrap_or_default());

    let mut seats = vec![engine; count];
    if args.human.is_empty() && saved.iter().all(Option::is_some) {
        let is_kept = |seat: &Seat| *seat == Seat::Person || args.level.is_none();
        return Ok(saved.into_iter().map(|seat| seat.filter(is_kept).unwrap_or(engine)).collect());
    }
    if args.human.is_empty() {
        seats[record.game.seat()] = Seat::Person;
    }
    for name in args.human.iter().map(|name| name.trim().to_lowercase()) {
        match (name.as_str(), seat_called(variant, &name)) {
            (_, Some(seat)) => seats[seat] = Seat::Person,
            ("all" | "both", _) => seats.fill(Seat::Person),
            ("none", _) => {}
            _ => bail!("--human: {variant} has no seat {name:?}: use 1 to {count}, all or none"),
        }
    }
    Ok(seats)
}
