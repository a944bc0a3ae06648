//! The games of the servers Othello Quest and `PlayStrategy`.

use super::members::Json;
use crate::game::Team;
use crate::record::decision::{Decision, Ending};
use crate::record::error::Cause;
use crate::record::game_record::Record;
use crate::record::move_list::Step;
use crate::record::replay::{self, Replay};
use crate::record::tags::player_tag;
use crate::reversi::Opening;

pub fn quest(game: Json) -> Result<Record, Cause> {
    let course = game.get(&["position"]);
    let size = replay::board_size(course.get(&["size"]).text().as_deref().unwrap_or("8"))?;
    let mut replay = Replay::from_opening(size, Opening::Crossed);
    // These are the moves that an XOT game is dealt.
    replay.extend(&course.get(&["startPos"]).text().unwrap_or_default())?;
    let (events, mut status) = (course.get(&["moves"]), None);
    if !events.0.starts_with('[') || events.items().any(|it| !it.0.starts_with('{')) {
        return Err(Cause::malformed("this JSON is not a game: its position has no list of moves"));
    }
    for event in events.items() {
        if let Some(turn) = event.get(&["m"]).text() {
            replay.step(Step::of_word(if turn == "-" { "pass" } else { &turn }))?;
        }
        status = event.get(&["s"]).text().filter(|it| it.contains(':')).or(status);
    }
    let mut record = Record::from(replay);
    for (seat, player) in game.get(&["players"]).items().take(2).enumerate() {
        add_player(&mut record, seat, player);
    }
    // The status is such as `SCORE:14`, or `LOSE:RESIGN` for the side to move.
    if let Some((fate @ ("WIN" | "LOSE"), reason)) = status.unwrap_or_default().split_once(':') {
        let mover = record.game.team();
        cut_short(&mut record, if fate == "WIN" { mover } else { !mover }, reason);
    }
    Ok(record)
}

/// Adds what `PlayStrategy` says beside the moves.
pub fn add_play_strategy(record: &mut Record, game: Json) {
    let text = |name| game.get(&[name]).text().unwrap_or_default();
    for (seat, name) in ["p1", "p2"].into_iter().enumerate() {
        add_player(record, seat, game.get(&["players"]).get(&[name]));
        if text("winner") == name {
            cut_short(record, Team::of_seat(seat), &text("status"));
        }
    }
}

fn add_player(record: &mut Record, seat: usize, player: Json) {
    let tag = player_tag(record.game.variant(), seat);
    let name = [player, player.get(&["user"])].into_iter().find_map(|it| it.get(&["name"]).text());
    record.tags.set(tag, &name.unwrap_or_default());
    if let Some(rating) =
        player.get(&["oldR", "rating"]).text().and_then(|it| it.parse::<f64>().ok())
    {
        record.tags.set(&format!("{tag}Elo"), &format!("{rating:.0}"));
    }
}

fn cut_short(record: &mut Record, winner: Team, reason: &str) {
    let decision = Decision::for_team(Some(winner), record.game.variant());
    record.stated =
        Ending::described_by(reason).map(|it| Decision { ending: Some(it), ..decision });
}
