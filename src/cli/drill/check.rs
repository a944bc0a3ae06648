//! `drill --check`: a repertoire's moves that lose, the replies that it lacks, and where games left it.

use std::cmp::Reverse;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::Args;
use super::repertoire::{Fork, Repertoire};
use crate::cli::common::database::Database;
use crate::cli::common::filter::Filter;
use crate::cli::common::judges::Judges;
use crate::cli::common::move_tree::MoveTree;
use crate::cli::common::show::{self, STRONG};
use crate::cli::common::source::{Entry, Games};
use crate::cli::common::transposition::{Key, after, image};
use crate::engine::json::units;
use crate::engine::view::{merged, names};
use crate::engine::{Book, Game, Move};
use crate::record::{move_count, position_at, turn_at};
use crate::reversi::natural;
use crate::review::words::{counted, line_text};
use crate::review::{Fault, Settings, are_equivalent};

/// A reply is common if this percentage of the games that reach its position have it.
const COMMON: usize = 5;
/// Without games: if it is this near to the book's best, in hundredths, or this likely to be played.
const NEAR_BEST: i32 = 200;
const NATURAL: f64 = 0.2;
/// The most games whose departures are written for people.
const MOST_GAMES: usize = 50;

/// Something to say about a move.
struct Finding {
    text: String,
    json: Value,
}

impl Finding {
    /// `details` are the fields beyond the position and the move.
    fn new(game: &Game, turn: &Move, remark: &str, details: Value) -> Self {
        let text =
            format!("{} {}. {turn} {remark}", line_text(&game.moves()), move_count(game) + 1);
        let json = json!({
            "position": game.position(),
            "line": names(game.moves()),
            "move": turn.to_string(),
        });
        Self { text: text.trim_start().to_owned(), json: merged(json, details) }
    }
}

pub fn run(args: &Args, judges: &mut Judges, settings: &Settings) -> Result<ExitCode> {
    let (files, against) = databases(args);
    let (repertoire, faults) = Repertoire::read(&files, &args.database.filter)?;
    let mut status = faults.status();
    let (mut played, mut departures) = (MoveTree::default(), Vec::new());
    if let Some(against) = &against {
        let mut chosen = against.open()?;
        departures.extend(chosen.by_ref().map(|entry| follow(&repertoire, &entry, &mut played)));
        if chosen.faults().any() {
            status = ExitCode::FAILURE;
        }
    }
    let replies = repertoire.forks.iter().filter(|fork| !fork.is_own);
    let mut gaps: Vec<_> = match against {
        Some(_) => replies.flat_map(|fork| played_gaps(fork, &played)).collect(),
        None => replies.flat_map(|fork| likely_gaps(fork, &settings.book)).collect(),
    };
    gaps.sort_by_key(|gap| Reverse(gap.json["games"].as_u64()));

    let mut out = anstream::stdout();
    let losses = losses(args, &repertoire, judges, settings)?;
    write(&mut out, args, "loss", "Your moves that lose", &losses)?;
    write(&mut out, args, "gap", "Replies that it lacks", &gaps)?;
    if departures.len() > MOST_GAMES && !args.json {
        let games = counted(departures.len(), "game");
        writeln!(out, "To see where each of the {games} left it, choose at most {MOST_GAMES}.")?;
    } else if against.is_some() {
        write(&mut out, args, "departure", "Where the games left it", &departures)?;
    }
    Ok(status)
}

/// The repertoire's files and those of `--against`. The filters go to the latter, if there are any.
fn databases(args: &Args) -> (Database, Option<Database>) {
    let Database { games, more, filter } = args.database.clone();
    let Some((first, others)) = args.against.split_first() else {
        return (args.database.clone(), None);
    };
    let against = Games { input: Some(first.clone()), ..games.clone() };
    let files = Database { games: Games { game: None, ..games }, more, filter: Filter::default() };
    (files, Some(Database { games: against, more: others.to_vec(), filter }))
}

fn write(
    out: &mut impl Write,
    args: &Args,
    kind: &str,
    heading: &str,
    findings: &[Finding],
) -> Result<()> {
    if args.json {
        let with_kind = |finding: &Finding| merged(json!({ "kind": kind }), finding.json.clone());
        return findings.iter().try_for_each(|it| show::write_json(out, &with_kind(it)));
    }
    writeln!(
        out,
        "{STRONG}{heading}:{STRONG:#}{}",
        if findings.is_empty() { " none" } else { "" }
    )?;
    Ok(findings.iter().try_for_each(|finding| writeln!(out, "  {}", finding.text))?)
}

fn losses(
    args: &Args,
    repertoire: &Repertoire,
    judges: &mut Judges,
    settings: &Settings,
) -> Result<Vec<Finding>> {
    let own = repertoire.forks.iter().filter(|fork| fork.is_own);
    let moves = own.flat_map(|fork| fork.moves.iter().map(|(turn, _)| (&fork.game, turn)));
    let verdicts =
        judges.last_moves(moves.clone().map(|(game, turn)| after(game, turn)), settings)?;
    let findings = moves.zip(verdicts).filter_map(|((game, turn), verdict)| {
        let verdict = verdict.filter(|it| args.is_mistake(it, Fault::Inaccuracy))?;
        let remark = format!("{} (best {}, {})", verdict.cost(), verdict.best, verdict.basis());
        let details = json!({ "loss": units(verdict.loss()), "best": verdict.best.to_string() });
        Some(Finding::new(game, turn, &remark, details))
    });
    Ok(findings.collect())
}

/// Counts a game's replies in the repertoire's positions, and says where it last was in one.
fn follow(
    repertoire: &Repertoire,
    Entry { record, number, .. }: &Entry,
    played: &mut MoveTree,
) -> Finding {
    let (game, mut last) = (&record.game, None);
    for ply in 0..game.ply() {
        if let Some(fork) = repertoire.fork(Key::at(game, ply)) {
            played.add(record, ply, 1, fork.game.team());
            last = Some((ply, fork));
        }
    }
    let Some((ply, fork)) = last else {
        let json = json!({ "game": number, "position": null, "move": null });
        return Finding { text: format!("game {number}: was never in it"), json };
    };
    let (position, turn) = (position_at(game, ply), turn_at(game, ply));
    let in_game = |(turn, _): &(Move, _)| image(turn, &fork.game.position(), &position);
    let known = names(fork.moves.iter().map(in_game));
    let (by, remark) = if fork.has(&image(&turn, &position, &fork.game.position())) {
        (None, "is the last move that both have".to_owned())
    } else {
        let by = if fork.is_own { "player" } else { "opponent" };
        (Some(by), format!("by the {by}, where it has {}", known.join(" or ")))
    };
    let mut before = game.clone();
    before.truncate(ply);
    let details = json!({ "game": number, "by": by, "answers": known });
    let finding = Finding::new(&before, &turn, &remark, details);
    Finding { text: format!("game {number}: {}", finding.text), ..finding }
}

fn played_gaps(fork: &Fork, played: &MoveTree) -> Vec<Finding> {
    let branches = played.branches(&fork.game.position());
    let all: usize = branches.iter().map(|branch| branch.results.games).sum();
    let gaps =
        branches.iter().filter(|it| 100 * it.results.games >= COMMON * all && !fork.has(&it.turn));
    gaps.map(|it| {
        let remark = format!("in {} of {}", it.results.games, counted(all, "game"));
        Finding::new(&fork.game, &it.turn, &remark, json!({ "games": it.results.games, "of": all }))
    })
    .collect()
}

fn likely_gaps(fork: &Fork, book: &Book) -> Vec<Finding> {
    let (game, lines) = (&fork.game, book.playable_lines(&fork.game));
    let sound = lines.iter().filter(|it| lines[0].score.value() - it.score.value() <= NEAR_BEST);
    let sound = sound.filter_map(|line| Some((line.moves.first()?.clone(), "sound")));
    let chances = match game {
        Game::Reversi(history) => natural::chances(history.position()),
        Game::Octi(_) => Vec::new(),
    };
    let natural =
        chances.into_iter().filter(|it| it.1 >= NATURAL).map(|it| (it.0.into(), "natural"));
    let mut gaps: Vec<(Move, _)> = Vec::new();
    for (turn, reason) in sound.chain(natural) {
        if !fork.has(&turn) && !gaps.iter().any(|(other, _)| are_equivalent(game, other, &turn)) {
            gaps.push((turn, reason));
        }
    }
    let finding = |(turn, reason)| {
        Finding::new(game, &turn, &format!("is {reason}"), json!({ "reason": reason }))
    };
    gaps.into_iter().map(finding).collect()
}
