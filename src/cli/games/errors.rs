//! `games --errors`: the moves that cost most, counting every game that played them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::Args;
use super::players::Players;
use crate::cli::common::database::Chosen;
use crate::cli::common::judges::Judges;
use crate::cli::common::show::{self, STRONG};
use crate::cli::common::source::Entry;
use crate::cli::common::table::Table;
use crate::cli::common::transposition::{Key, after, ply_of};
use crate::engine::json::units;
use crate::engine::{Game, Limits, Move, Position};
use crate::record::{position_at, turn_at};
use crate::review::words::counted;
use crate::review::{Settings, Verdict};

/// The most moves that are judged, unless `--min-games` asks for more.
const MOST_JUDGED: usize = 2000;
/// A quick search picks the moves that are worth a long one.
const QUICK_NODES: u64 = 10_000;
const SHORTLIST: usize = 40;
const NODES: u64 = 300_000;
const MOST_SHOWN: usize = 20;
/// Past so many different moves, only repeated ones are kept.
const ALWAYS_KEPT: usize = 100_000;

/// A move in a position, and one game that played it.
struct Played {
    position: Position,
    turn: Move,
    games: usize,
    game: usize,
    /// The moves before it there, not counting passes.
    ply: usize,
}

/// A move is known by the positions before and after it.
#[derive(Default)]
struct Census {
    /// The games of each move, and the latest of them.
    counts: HashMap<(Key, Key), (u32, u32)>,
    /// Most moves of a large database are played once, and will not be judged.
    kept: HashMap<(Key, Key), Played>,
}

impl Census {
    fn add(&mut self, entry: &Entry, from: usize, seats: &[usize], keeps_all: bool) {
        let (game, number) = (&entry.record.game, entry.number as u32);
        let plies = (0..game.ply()).filter(|&ply| !turn_at(game, ply).is_pass());
        for (count, ply) in plies.enumerate().filter(|&(_, ply)| ply >= from) {
            let position = position_at(game, ply);
            if !seats.contains(&Game::from(position).seat()) {
                continue;
            }
            let keeps_all = keeps_all || self.counts.len() < ALWAYS_KEPT;
            let key = (Key::of(&position), Key::at(game, ply + 1));
            let (games, latest) = self.counts.entry(key).or_default();
            *games += u32::from(std::mem::replace(latest, number) != number);
            if keeps_all || *games > 1 {
                let turn = turn_at(game, ply);
                let played = Played { position, turn, games: 0, game: entry.number, ply: count };
                self.kept.entry(key).or_insert(played).games = *games as usize;
            }
        }
    }
}

pub fn run(args: &Args, game: &Game, chosen: Chosen) -> Result<()> {
    let (filter, mut census) = (&args.database.filter, Census::default());
    let (mut players, mut games) = (Players::default(), 0);
    for entry in chosen {
        let record = &entry.record;
        let from =
            if filter.has_position() { ply_of(&record.game, &game.position()) } else { Some(0) };
        let Some(from) = from else { continue };
        let seats = filter.seats(record);
        for &seat in &seats {
            players.add(filter, record, seat);
        }
        census.add(&entry, from, &seats, args.min_games == Some(1));
        games += 1;
    }
    let counts = census.counts.into_values().map(|(games, _)| games as usize);
    let min_games = args.min_games(counts, MOST_JUDGED);
    let mut moves: Vec<_> = census.kept.values().filter(|it| it.games >= min_games).collect();
    moves.sort_by_key(|played| (played.game, played.ply));
    let different_moves = moves.len();

    args.resources.weights.check(game.variant());
    let (mut judges, book) = (Judges::new(&args.resources)?, args.book.open()?);
    let mut settings = Settings { limits: Limits::nodes(QUICK_NODES), book, ..Settings::default() };
    let suspects = costliest(&mut judges, &moves, &settings)?.into_iter().take(SHORTLIST);
    let suspects: Vec<_> = suspects.map(|(played, _)| played).collect();
    settings.limits = args.effort.limits_or_nodes(NODES);
    let mut errors = costliest(&mut judges, &suspects, &settings)?;
    errors.truncate(MOST_SHOWN);

    let mut out = anstream::stdout();
    if args.json {
        return errors
            .iter()
            .try_for_each(|(played, verdict)| write_json(&mut out, played, verdict));
    }
    players.write(&mut out, None)?;
    let (moves, games) = (counted(different_moves, "different move"), counted(games, "game"));
    writeln!(out, "{STRONG}Judged {moves} of {games}{STRONG:#}")?;
    if min_games > 1 {
        writeln!(out, "Moves of fewer than {min_games} games are left out: see --min-games.")?;
    }
    write_table(&mut out, &errors)
}

/// The moves that a review would mark, by their loss in all their games.
fn costliest<'a>(
    judges: &mut Judges,
    moves: &[&'a Played],
    settings: &Settings,
) -> Result<Vec<(&'a Played, Verdict)>> {
    let games = moves.iter().map(|played| after(&played.position.into(), &played.turn));
    let verdicts = moves.iter().zip(judges.last_moves(games, settings)?);
    let mut errors: Vec<_> = verdicts.filter_map(|(&played, it)| Some((played, it?))).collect();
    errors.retain(|(_, verdict)| verdict.fault().is_some());
    errors.sort_by_key(|(played, verdict)| Reverse(total_loss(played, verdict)));
    Ok(errors)
}

/// In hundredths.
fn total_loss(played: &Played, verdict: &Verdict) -> i64 {
    played.games as i64 * i64::from(verdict.loss())
}

fn write_json(out: &mut impl Write, played: &Played, verdict: &Verdict) -> Result<()> {
    let error = json!({
        "position": played.position,
        "games": played.games,
        "move": played.turn.to_string(),
        "loss": units(verdict.loss()),
        "best": verdict.best.to_string(),
        "exact": verdict.is_exact,
        "game": played.game,
        "ply": played.ply,
    });
    show::write_json(out, &error)
}

fn write_table(out: &mut impl Write, errors: &[(&Played, Verdict)]) -> Result<()> {
    let Some((first, verdict)) = errors.first() else {
        return Ok(writeln!(out, "None of them is a mistake.")?);
    };
    let unit = verdict.scale.unit();
    let headings = ["move", "player", "best", "loss", "games", "in all", "game", "ply", "basis"];
    let mut table = Table::new(headings);
    for (played, verdict) in errors {
        table.add([
            format!("{}. {}{}", played.ply + 1, played.turn, verdict.mark()),
            played.position.variant().seat_name(verdict.seat).to_owned(),
            verdict.best.to_string(),
            verdict.loss_text(),
            played.games.to_string(),
            ((total_loss(played, verdict) + 50) / 100).to_string(),
            played.game.to_string(),
            played.ply.to_string(),
            verdict.basis(),
        ]);
    }
    writeln!(out, "{table}\nLosses are in {unit}.")?;
    let (game, ply) = (first.game, first.ply);
    Ok(writeln!(out, "To see the first: octello analyze FILE --game {game} --ply {ply}")?)
}
