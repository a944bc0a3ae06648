//! `query threats`: what each seat could capture or take if it were to move.

use serde_json::{Value, json};

use super::Game;
use super::view::{merged, octi_turn};
use crate::game::{History, TooManyTurns};
use crate::octi::{Attack, Position, Target, Variant};

impl Game {
    /// The pods and bases that each seat could take in one turn, as the protocol's `query threats`
    /// gives them. Reversi has none.
    ///
    /// ```
    /// let position = "c3:1,e5:1n,e6:2,g7:2 4/1/24/0,4/1/25/0 2";
    /// let threats = octello::Game::from_position("octi".parse()?, position)?.threats()?;
    /// assert_eq!(threats["threats"][0]["turn"], "e5-e7x");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are too many routes to try.
    pub fn threats(&self) -> Result<Value, TooManyTurns> {
        let history = match self {
            Self::Reversi(_) => return Ok(json!({ "threats": [] })),
            Self::Octi(history) => history,
        };
        let describe = |(position, Attack { target, turn })| {
            let (kind, square) = match target {
                Target::Win => ("win", None),
                Target::Base(square) => ("base", Some(square.to_string())),
                Target::Pods(square) => ("capture", Some(square.to_string())),
            };
            let turn = octi_turn(*history.rules(), &position, &turn);
            merged(turn, json!({ "kind": kind, "target": square }))
        };
        Ok(
            json!({ "threats": of_each_seat(history)?.into_iter().map(describe).collect::<Vec<_>>() }),
        )
    }
}

/// Each attack beside the position with its seat to move, in the order of play.
pub fn of_each_seat(history: &History<Variant>) -> Result<Vec<(Position, Attack)>, TooManyTurns> {
    let (now, mut all) = (history.position(), Vec::new());
    let seats = (0..now.hands().len()).map(|later| (now.seat() + later) % now.hands().len());
    for seat in seats.filter(|&seat| !now.hands()[seat].is_out && history.outcome().is_none()) {
        let position = now.with_mover(seat);
        all.extend(history.rules().attacks(&position)?.into_iter().map(|it| (position, it)));
    }
    Ok(all)
}
