//! The player of training games, and the judge of their positions.
//!
//! A shallow search takes a few microseconds, far less than the engine takes to set one up. So it
//! calls the bare look-ahead and the solver itself.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::games::Ply;
use super::lookahead::look_ahead;
use crate::engine::{self, Engine, Game, Goal, Limits};
use crate::game::solver::{Proof, SharedSearch, Solver};
use crate::game::tree::Part;
use crate::game::{Rules, Team, Value, value};
use crate::isa::Isa;
use crate::memory::Memory;
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::{Evaluator, Model};
use crate::reversi::node::{Node, Placement};
use crate::reversi::size::Size;
use crate::reversi::solver::{ReversiSolver, SolverTable};
use crate::reversi::{Move, Opening, Position, Square, Variant};
use crate::train::random_moves::RandomMoves;

/// The share of games that start from an empty centre. A third of those have the crossed one.
const EMPTY_CENTRE_SHARE: f64 = 0.12;
/// The share of games whose random opening may last until late, as lines in a search do.
const LATE_START_SHARE: f64 = 0.15;
/// The share of games in which the side that trails plays at random, so that they end in a rout.
const ROUT_SHARE: f64 = 0.03;
const RANDOM_MOVES: RandomMoves =
    RandomMoves { close_chance: 0.03, clear_lead: 600, leader_chance: 0.12 };
/// Beyond this depth the engine's table and pruning pay for its setting up.
const DEEPEST_LOOKAHEAD: u32 = 4;
/// The size of the solver's table.
pub const PROOF_BYTES: usize = 4 << 20;

/// How a position is searched.
#[derive(Clone, Copy)]
pub struct Effort {
    pub depth: u32,
    /// Positions with this many empties or fewer are solved.
    pub exact_empties: u32,
}

pub struct Player<'a, S: Size, I> {
    engine: &'a mut Engine,
    variant: Variant,
    pub evaluator: Evaluator<'a, S, I>,
    solver: ReversiSolver<'a, S, I>,
}

impl<'a, S: Size, I: Isa> Player<'a, S, I> {
    /// `model` is that of the `engine`.
    pub fn new(engine: &'a mut Engine, isa: I, model: &'a Model, proofs: &'a mut Memory) -> Self {
        let variant = Variant { size: S::SIZE, opening: Opening::EmptyCentre };
        let evaluator = Evaluator::new(variant, isa, model);
        let solver = ReversiSolver::new(evaluator, SolverTable::new(proofs), true);
        Self { engine, variant, evaluator, solver }
    }

    /// Plays until the game is over or has `last_empties`. Each move comes with the node before it.
    pub fn play_game(
        &mut self,
        effort: Effort,
        last_empties: u32,
        random: &mut StdRng,
    ) -> (Opening, Vec<(Node<S>, Ply)>) {
        let is_empty = random.random_bool(EMPTY_CENTRE_SHARE);
        let opening = if is_empty { Opening::EmptyCentre } else { Opening::Crossed };
        let is_rout = random.random_bool(ROUT_SHARE);
        let longest = if random.random_bool(LATE_START_SHARE) { S::SQUARES * 2 / 3 } else { 14 };
        let random_until = S::SQUARES - 4 - random.random_range(4..=longest);

        let (evaluator, start) = (self.evaluator, Variant { size: S::SIZE, opening }.start());
        let (mut node, mut plies, mut guess) = (evaluator.node(start.board()), Vec::new(), 0);
        self.engine.new_game();
        while node.board.empties().count() > last_empties
            && (node.moves.any() || evaluator.pass(&node).moves.any())
        {
            let Some(any_square) = node.moves.squares().choose(random) else {
                plies.push((node, Ply { played: Move::Pass, is_random: false, score: None }));
                (node, guess) = (evaluator.pass(&node), -guess);
                continue;
            };
            let (score, best) = self.search(effort, &node, guess);
            let is_opening = node.board.empties().count() > random_until;
            let plays_at_random = if is_rout {
                score < 0
            } else {
                random.random_bool(RANDOM_MOVES.chance(score, is_opening))
            };
            let square = best.filter(|_| !plays_at_random).unwrap_or(any_square);
            let played = Move::Place(Square::from_index(square, S::STRIDE));
            let is_random = Some(square) != best;
            plies.push((node, Ply { played, is_random, score: Some(score as i16) }));
            (node, guess) = (evaluator.play(&node, square), -score);
        }
        (opening, plies)
    }

    /// The score and the best square of a node with a move. A good `guess` speeds a solve.
    pub fn search(&mut self, effort: Effort, node: &Node<S>, guess: Value) -> (Value, Option<u32>) {
        if node.board.empties().count() <= effort.exact_empties {
            return self.solve(node, guess);
        } else if effort.depth <= DEEPEST_LOOKAHEAD {
            let window = (-value::INFINITY, value::INFINITY);
            return look_ahead(self.evaluator, node, window, effort.depth.max(1));
        }
        let position = Position::from_board(self.variant, node.board);
        let limits = Limits::depth(effort.depth).with_goal(Goal::Practice);
        let report = self.engine.analyze(&Game::from(engine::Position::from(position)), &limits);
        let best = match report.best_move() {
            Some(engine::Move::Reversi(Move::Place(square))) => Some(square.index(S::STRIDE)),
            _ => None,
        };
        (report.best().score.value(), best)
    }

    /// MTD(f). The lower bound starts below every score, so that some move must raise it.
    fn solve(&mut self, node: &Node<S>, guess: Value) -> (Value, Option<u32>) {
        const STEP: Value = 200;
        let most = 100 * S::SQUARES as Value;
        let (mut lower, mut upper, mut best) = (-most - STEP, most, None);
        let mut aim = (guess + STEP / 2).div_euclid(STEP) * STEP;
        while lower < upper {
            let beta = aim.clamp(lower + STEP, upper);
            let proof = self.prove(node, beta);
            if proof.bound >= beta {
                (lower, best) = (proof.bound, proof.part.filter(|it| !it.is_free()));
            } else {
                upper = proof.bound;
            }
            aim = proof.bound;
        }
        (lower, best.map(Placement::index))
    }

    /// Settles whether the score reaches `beta`.
    pub fn prove(&mut self, node: &Node<S>, beta: Value) -> Proof<Placement> {
        let proof = self.solver.prove(&(*node, Team::First), beta, &Unlimited);
        proof.expect("nothing stops this search")
    }
}

struct Unlimited;

impl SharedSearch for Unlimited {
    fn threads(&self) -> usize {
        1
    }

    fn proceed(&self, _: u64) -> bool {
        true
    }

    fn hash_move(&self, _: u64) -> Option<u32> {
        None
    }
}

/// Evaluates `$body` with a [`Player`] for an engine and a board size.
macro_rules! with_player {
    ($engine:expr, $size:expr, |$player:ident| $body:expr) => {
        $crate::reversi::size::with_size!($size, |S| {
            use $crate::isa::{VectorPath, with_isa};
            use $crate::train::reversi::player::{PROOF_BYTES, Player};
            let model = $engine.reversi_model::<S>().clone();
            let mut proofs = $crate::memory::Memory::new(PROOF_BYTES)?;
            with_isa!(VectorPath::best(), up to $crate::engine::fastest_path(S::STRIDE == 8), |isa| {
                let $player = &mut Player::<S, _>::new($engine, isa, &model, &mut proofs);
                $body
            })
        })
    };
}
pub(super) use with_player;
