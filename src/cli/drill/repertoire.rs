//! A repertoire: the positions in the variations of some games, and the moves given in each.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::exercise::{Exercise, Task};
use crate::cli::common::database::Database;
use crate::cli::common::faults::Faults;
use crate::cli::common::filter::Filter;
use crate::cli::common::source::Entry;
use crate::cli::common::transposition::{Key, image, ply_of};
use crate::engine::{Game, Move, Position};
use crate::game::Team;
use crate::record::{Node, Variation};
use crate::review::are_equivalent;

const MOST_POSITIONS: usize = 100_000;
const LONGEST_LINE: usize = 200;
/// PGN's glyphs for `?` and `??`.
const BAD_MOVE_GLYPHS: [u8; 2] = [2, 4];

/// Transpositions and symmetries are merged.
#[derive(Default)]
pub struct Repertoire {
    /// Each line's positions follow one another, main lines first.
    pub forks: Vec<Fork>,
    indices: HashMap<Key, usize>,
}

/// A position in which the repertoire gives one move or more.
pub struct Fork {
    /// The first line that leads to it.
    pub game: Game,
    pub number: usize,
    /// Whether the player is to move.
    pub is_own: bool,
    /// Each with its comment.
    pub moves: Vec<(Move, String)>,
}

/// One game of a repertoire, while it is being read.
struct Chapter {
    number: usize,
    team: Team,
    /// Only what follows this position is wanted.
    start: Option<Position>,
}

impl Repertoire {
    /// The player has the colour that `side` gives.
    pub fn read(database: &Database, side: &Filter) -> Result<(Self, Faults)> {
        let chosen = database.open()?;
        let (mut repertoire, faults) = (Self::default(), chosen.faults());
        for Entry { record, number, .. } in chosen {
            let (filter, variant) = (&database.filter, record.game.variant());
            let team = Team::of_seat(side.seat(variant)?.unwrap_or(0));
            let start = filter.has_position().then(|| filter.position(variant)).transpose()?;
            let chapter = Chapter { number, team, start: start.map(|game| game.position()) };
            let mut game = record.game.clone();
            game.truncate(0);
            repertoire.add_line(&chapter, &mut game, &record.tree())?;
        }
        Ok((repertoire, faults))
    }

    pub fn fork(&self, key: Key) -> Option<&Fork> {
        self.indices.get(&key).map(|&index| &self.forks[index])
    }

    pub fn exercises(self) -> Vec<Exercise> {
        let exercise = |Fork { game, number, moves, .. }| Exercise {
            game,
            number,
            task: Task::Repertoire(moves),
        };
        self.forks.into_iter().filter(|fork| fork.is_own).map(exercise).collect()
    }

    /// Adds a line that begins at `game`, and then its variations. `game` is left as it was.
    fn add_line(&mut self, chapter: &Chapter, game: &mut Game, line: &Variation) -> Result<()> {
        let (start, mut followed) = (game.ply(), Vec::new());
        for node in &line.nodes {
            ensure!(
                game.ply() < LONGEST_LINE,
                "a repertoire's lines may have {LONGEST_LINE} moves"
            );
            followed.push(node);
            // The player's own bad moves are there as warnings.
            let is_marked = node.glyphs.iter().any(|glyph| BAD_MOVE_GLYPHS.contains(glyph));
            if is_marked && game.team() == chapter.team {
                break;
            }
            if !node.turn.is_pass() && chapter.start.is_none_or(|it| ply_of(game, &it).is_some()) {
                self.add_move(chapter, game, node)?;
            }
            game.play(&node.turn)?;
        }
        for (index, node) in followed.into_iter().enumerate().rev() {
            game.truncate(start + index);
            node.variations.iter().try_for_each(|line| self.add_line(chapter, game, line))?;
        }
        Ok(())
    }

    fn add_move(&mut self, chapter: &Chapter, game: &Game, node: &Node) -> Result<()> {
        let index = *self.indices.entry(Key::of(&game.position())).or_insert_with(|| {
            let (number, is_own) = (chapter.number, game.team() == chapter.team);
            self.forks.push(Fork { game: game.clone(), number, is_own, moves: Vec::new() });
            self.forks.len() - 1
        });
        ensure!(index < MOST_POSITIONS, "a repertoire may have {MOST_POSITIONS} positions");
        let fork = &mut self.forks[index];
        let turn = image(&node.turn, &game.position(), &fork.game.position());
        if !fork.has(&turn) {
            fork.moves.push((turn, node.comment.clone()));
        }
        Ok(())
    }
}

impl Fork {
    pub fn has(&self, turn: &Move) -> bool {
        self.moves.iter().any(|(known, _)| are_equivalent(&self.game, known, turn))
    }
}
