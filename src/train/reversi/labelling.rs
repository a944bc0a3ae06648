//! Labelling the positions that a search must tell apart: the siblings along quick games.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::rngs::StdRng;

use super::labels::{self, Sample};
use super::player::{Effort, Player, with_player};
use crate::engine::Engine;
use crate::isa::Isa;
use crate::reversi::BoardSize;
use crate::reversi::bits::Bits;
use crate::reversi::node::Node;
use crate::reversi::size::Size;
use crate::train::{GAMES_PER_BATCH, LABELS_EXTENSION, SelfPlay};

/// The lines of a search are not well played, so these games need not be.
const QUICK: Effort = Effort { depth: 2, exact_empties: 0 };
/// How many of the best-looking moves are labelled. So is one of the others.
const BEST_SIBLINGS: usize = 2;

pub struct Labelling {
    pub size: BoardSize,
    pub empties: RangeInclusive<u32>,
    pub effort: Effort,
}

impl SelfPlay for Labelling {
    fn extension(&self) -> &'static str {
        LABELS_EXTENSION
    }

    fn play(&self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<Vec<u8>> {
        Ok(with_player!(engine, self.size, |player| {
            let games: Vec<_> = (0..GAMES_PER_BATCH).map(|_| self.game(player, random)).collect();
            labels::encode(&games)
        }))
    }
}

impl Labelling {
    fn game<S: Size, I: Isa>(
        &self,
        player: &mut Player<S, I>,
        random: &mut StdRng,
    ) -> Vec<Sample<S>> {
        let mut samples = Vec::new();
        for (parent, _) in player.play_game(QUICK, *self.empties.start(), random).1 {
            let empties = parent.board.empties().count() - 1;
            if !self.empties.contains(&empties) || !random.random_bool(self.chance(empties)) {
                continue;
            }
            for child in siblings(player, &parent, random) {
                let mut score = player.evaluator.evaluate(&child).value;
                if empties <= self.effort.exact_empties {
                    let depth = empties.saturating_sub(8).min(4);
                    score = player.search(Effort { depth, ..QUICK }, &child, score).0;
                }
                let label = player.search(self.effort, &child, score).0 as f32;
                samples.push(Sample { board: child.board, label });
            }
        }
        samples
    }

    /// A solve costs nearly twice as much with each empty, so this gives each about the same time.
    fn chance(&self, empties: u32) -> f64 {
        let is_solved = empties <= self.effort.exact_empties;
        if is_solved { 0.5_f64.powi((empties - self.empties.start()) as i32) } else { 1.0 }
    }
}

/// Some children of a node, each with a mover who has a move: the network knows no others.
fn siblings<S: Size, I: Isa>(
    player: &Player<S, I>,
    parent: &Node<S>,
    random: &mut StdRng,
) -> Vec<Node<S>> {
    let evaluator = player.evaluator;
    let mut children: Vec<_> =
        parent.moves.squares().map(|it| evaluator.play(parent, it)).collect();
    children.sort_by_cached_key(|child| evaluator.evaluate(child).value);
    if children.len() > BEST_SIBLINGS {
        let other = random.random_range(BEST_SIBLINGS..children.len());
        children.swap(BEST_SIBLINGS, other);
        children.truncate(BEST_SIBLINGS + 1);
    }
    let with_a_move =
        |child: Node<S>| [child, evaluator.pass(&child)].into_iter().find(|node| node.moves.any());
    children.into_iter().filter_map(with_a_move).collect()
}
