//! The games that `octello match` stores.

use std::time::{Duration, UNIX_EPOCH};

use super::decision::{Decision, Ending};
use super::error::Cause;
use super::game_record::Record;
use super::match_line::{Evaluation, GameResult, MatchLine, RESIGNATION, TIME_FORFEIT, from_json};
use super::move_list::Step;
use super::note::Note;
use super::replay::Replay;
use super::tags::{Tags, player_tag};
use crate::engine::Variant;
use crate::game::{MAX_GAME_LENGTH, Team};

pub fn read(text: &str) -> Result<Record, Cause> {
    // A turn has five values and at most one object. Each takes far more memory than its text.
    if text.matches(',').count() + 5 * text.matches(['{', '[']).count() > 11 * MAX_GAME_LENGTH {
        return Err(Cause::malformed("this has more values than a game of a match can"));
    }
    let line: MatchLine = from_json(text.as_bytes())
        .map_err(|error| Cause::Malformed(format!("this is not a game of a match: {error}")))?;
    let variant: Variant = line.variant.parse().map_err(Cause::malformed)?;
    let mut replay = match &line.opening.position {
        Some(position) => Replay::at(variant, position)?,
        None => Replay::new(variant),
    };
    replay.game.set_house_draws(line.house_draws);
    for turn in line.opening.moves.iter().chain(&line.moves) {
        replay.step(Step::Text(turn))?;
    }
    let mut record = Record::new(replay.game);
    let was_cut_short = record.game.outcome().is_none();
    record.tags = tags(&line, variant, was_cut_short);
    record.notes = notes(&line, was_cut_short);
    record.stated = Some(decision(&line, variant));
    Ok(record)
}

fn tags(line: &MatchLine, variant: Variant, was_cut_short: bool) -> Tags {
    /// The first moment that a year of four digits cannot hold.
    const YEAR_10000_MS: u64 = 253_402_300_800_000;
    let mut tags = Tags::default();
    tags.set("Round", &line.game.to_string());
    if let Some(millis) = line.started_ms.filter(|&millis| millis < YEAR_10000_MS) {
        let moment = UNIX_EPOCH + Duration::from_millis(millis);
        tags.set("Date", &humantime::format_rfc3339_seconds(moment).to_string());
    }
    for seat in 0..variant.seats() {
        let (player, side) = (player_tag(variant, seat), Team::of_seat(seat).index());
        tags.set(player, &line.players[side]);
        if let Some(controls) = &line.time_controls {
            let whose = if controls[0] == controls[1] { "" } else { player };
            tags.set(&format!("{whose}TimeControl"), &controls[side]);
        }
    }
    // The writer names the other endings. The rules' own need no tag.
    if was_cut_short && ending(line).is_none() {
        tags.set("Termination", "adjudication");
    }
    tags
}

/// The mover's report on each move, and marks where the opening and the game ended.
fn notes(line: &MatchLine, was_cut_short: bool) -> Vec<Note> {
    let mut notes = vec![Note::default(); line.opening.moves.len()];
    if let Some(last) = notes.last_mut() {
        last.comment = "end of opening".into();
    }
    notes.extend((0..line.moves.len()).map(|index| {
        let depth = line.depths.get(index).copied().flatten().map(|depth| format!("depth {depth}"));
        // A forced pass takes no time.
        let time = line.times_ms.get(index).filter(|&&millis| millis > 0.0);
        let time = time.map(|millis| format!("{:.3}s", millis / 1000.0));
        let work = line.nodes.get(index).copied().flatten().map(|count| format!("{count} nodes"));
        Note {
            score: line.scores.get(index).copied().flatten().map(Evaluation::score),
            comment: [depth, time, work].into_iter().flatten().collect::<Vec<_>>().join(" "),
            ..Note::default()
        }
    }));
    if let Some(last) = notes.last_mut().filter(|_| was_cut_short) {
        let blame = line.fault.as_ref().map(|it| format!(" by {}: {}", it.player, it.detail));
        let comma = if last.comment.is_empty() { "" } else { ", " };
        last.comment.extend([comma, &line.reason, &blame.unwrap_or_default()]);
    }
    notes
}

fn ending(line: &MatchLine) -> Option<Ending> {
    match line.reason.as_str() {
        RESIGNATION => Some(Ending::Resignation),
        TIME_FORFEIT => Some(Ending::Time),
        _ => line.fault.as_ref().map(|_| Ending::Forfeit),
    }
}

fn decision(line: &MatchLine, variant: Variant) -> Decision {
    let winner = match line.result {
        GameResult::FirstWins => Some(Team::First),
        GameResult::SecondWins => Some(Team::Second),
        GameResult::Draw => None,
    };
    let decision = Decision { ending: ending(line), ..Decision::for_team(winner, variant) };
    decision.won_by(line.margin.filter(|_| line.adjudicated), variant)
}
