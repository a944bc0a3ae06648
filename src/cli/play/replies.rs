//! `play --replies`: the engine's seats move as people did in some games.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::seat::Seat;
use crate::cli::common::database::Database;
use crate::cli::common::filter::Tags;
use crate::cli::common::move_tree::MoveTree;
use crate::cli::common::source::{self, Games};
use crate::engine::{Game, Move};
use crate::record::position_at;
use crate::review::words::counted;

/// Later moves are seldom reached, and would fill the memory.
const MOST_PLIES: usize = 40;

#[derive(clap::Args)]
#[command(next_help_heading = "Replies from games")]
#[command(group(ArgGroup::new("whose").args(["player", "event", "year"]).multiple(true).requires("replies")))]
#[group(id = "from_games")]
pub struct Args {
    /// Let the engine's seats move as in these games, as often as there, for up to 40 moves
    #[arg(long, value_name = "FILE", num_args = 1..)]
    replies: Vec<OsString>,
    #[command(flatten)]
    tags: Tags,
}

#[derive(Default)]
pub struct Replies(MoveTree);

impl Args {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.replies.iter().filter_map(|input| source::path_of(input))
    }

    /// The moves that were made in the engine's seats, in games of the same variant.
    pub fn read(&self, game: &Game, seats: &[Seat]) -> Result<Replies> {
        let Some((first, more)) = self.replies.split_first() else { return Ok(Replies::default()) };
        ensure!(self.replies.iter().all(|it| it != "-"), "stdin is for your moves: name a file");
        let games = Games { input: Some(first.clone()), ..Games::default() };
        let database = Database { games, more: more.to_vec(), filter: self.tags.clone().into() };
        let (mut tree, mut chosen) = (MoveTree::default(), database.of_variant(game.variant())?);
        chosen.need_only(&Game::new(game.variant()), MOST_PLIES);
        for record in chosen.map(|entry| entry.record) {
            let wanted = database.filter.seats(&record);
            for ply in 0..record.game.ply().min(MOST_PLIES) {
                let mover = Game::from(position_at(&record.game, ply));
                if wanted.contains(&mover.seat()) && seats[mover.seat()] != Seat::Person {
                    tree.add(&record, ply, 1, mover.team());
                }
            }
        }
        ensure!(tree.counts().next().is_some(), "--replies has no move for the engine's seats");
        Ok(Replies(tree))
    }
}

impl Replies {
    /// A move that was played here, and how often, such as `as in 3 of 4 games`.
    pub fn choose(&self, game: &Game, seed: u64) -> Option<(Move, String)> {
        let branches = self.0.branches(&game.position());
        let all = counted(branches.iter().map(|it| it.results.games).sum(), "game");
        let random = &mut StdRng::seed_from_u64(seed);
        let branch = branches.choose_weighted(random, |it| it.results.games).ok()?;
        Some((branch.turn.clone(), format!("as in {} of {all}", branch.results.games)))
    }
}
