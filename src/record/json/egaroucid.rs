//! The games that Egaroucid saves: one object for each position, named by its count of discs.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::members::Json;
use crate::engine::Game;
use crate::record::error::Cause;
use crate::record::game_record::Record;
use crate::record::move_list::Step;
use crate::record::replay::Replay;
use crate::reversi::{BoardSize, Colour, Move, Setup, Square};

/// Bits and moves both count down from 63 at a1.
#[derive(Deserialize)]
struct Node {
    board_player: u64,
    board_opponent: u64,
    /// 0 is Black.
    player: u8,
    /// The move that led here.
    policy: i32,
}

impl Node {
    fn mover(&self) -> Colour {
        if self.player == 0 { Colour::Black } else { Colour::White }
    }

    fn disc(&self, square: Square) -> Option<Colour> {
        let bit = 1 << (63 - 8 * square.row() - square.column());
        let own = (self.board_player & bit != 0).then_some(self.mover());
        own.or((self.board_opponent & bit != 0).then_some(!self.mover()))
    }

    fn last_move(&self) -> Option<Square> {
        let index = 63_u8.checked_sub(self.policy.try_into().ok()?)?;
        Square::new(index % 8, index / 8)
    }
}

pub fn is_game(game: Json) -> bool {
    game.fields().any(|(_, node)| !node.get(&["board_player"]).0.is_empty())
}

pub fn read(game: Json) -> Result<Record, Cause> {
    let numbered = game.fields().filter_map(|(name, node)| Some((name.parse::<u8>().ok()?, node)));
    let nodes = numbered.map(|(discs, node)| Some((discs, node.parse()?)));
    let nodes: Option<BTreeMap<_, Node>> = nodes.collect();
    let mut nodes = nodes.unwrap_or_default().into_values();
    let first = nodes
        .next()
        .ok_or_else(|| Cause::malformed("the positions of this game are damaged or missing"))?;
    let start = Setup::new(BoardSize::Eight, first.mover(), |square| first.disc(square));
    let mut replay = Replay::from_setup(&start, None)?;
    for node in nodes {
        let Some(square) = node.last_move() else {
            return Err(replay.refuse(Step::Text(&node.policy.to_string()), "no such square"));
        };
        replay.step(Step::Move(Move::Place(square)))?;
        let is_as_played = |square| match &replay.game {
            Game::Reversi(history) => history.position().disc(square) == node.disc(square),
            Game::Octi(_) => false,
        };
        if !BoardSize::Eight.squares().all(is_as_played) {
            return Err(Cause::Unsupported(
                "a board that was edited in the middle of a game".to_owned(),
            ));
        }
    }
    Ok(replay.into())
}
