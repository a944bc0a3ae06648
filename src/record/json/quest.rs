//! The games of the Othello Quest server.

use serde::Deserialize;

use crate::record::move_list::Step;
use crate::record::replay::{self, Replay};
use crate::record::{Cause, Decision, Ending, Record, Tags};
use crate::reversi::Opening;

#[derive(Deserialize)]
pub struct Game {
    /// Black first.
    #[serde(default)]
    players: Vec<Player>,
    position: Course,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
    #[serde(rename = "oldR")]
    rating: Option<f64>,
}

#[derive(Deserialize)]
struct Course {
    size: Option<u8>,
    /// The moves that an XOT game is dealt.
    #[serde(rename = "startPos")]
    opening: Option<String>,
    moves: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    /// A square, or `-` for a pass.
    #[serde(rename = "m")]
    turn: Option<String>,
    /// Such as `SCORE:14`, or `LOSE:RESIGN` for the side to move.
    #[serde(rename = "s")]
    status: Option<String>,
}

pub fn read(game: &Game, mut tags: Tags) -> Result<Record, Cause> {
    let Course { size, opening, moves } = &game.position;
    let size = replay::board_size(&size.unwrap_or(8).to_string())?;
    let mut replay = Replay::from_opening(size, Opening::Crossed);
    replay.extend(opening.as_deref().unwrap_or_default())?;
    for turn in moves.iter().filter_map(|event| event.turn.as_deref()) {
        replay.step(Step::of_word(if turn == "-" { "pass" } else { turn }))?;
    }
    for (colour, player) in ["Black", "White"].into_iter().zip(&game.players) {
        tags.set(colour, player.name.as_deref().unwrap_or_default());
        if let Some(rating) = player.rating {
            tags.set(&format!("{colour}Elo"), &format!("{rating:.0}"));
        }
    }

    let mut record = Record::new(replay.game);
    record.read_tags(tags);
    let status = moves.iter().rev().find_map(|event| event.status.as_deref()?.split_once(':'));
    if let Some((verdict @ ("WIN" | "LOSE"), reason)) = status {
        let mover = record.game.team();
        let winner = Some(if verdict == "WIN" { mover } else { !mover });
        let decision = Decision::for_team(winner, record.game.variant());
        record.stated =
            Ending::described_by(reason).map(|it| Decision { ending: Some(it), ..decision });
    }
    Ok(record)
}
