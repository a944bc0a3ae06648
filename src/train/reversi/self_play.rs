//! Playing Reversi against itself, with exact endings.
//!
//! A shallow search takes a few microseconds, far less than the engine takes to set one up. So
//! shallow games are played by the bare look-ahead and the solver's last tiers.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::games::{self, PlayedGame, Ply};
use crate::engine::{self, Engine, Game, Goal, Limits};
use crate::game::{Rules, Value, value};
use crate::isa::{Isa, VectorPath, with_isa};
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::Node;
use crate::reversi::size::{Size, with_size};
use crate::reversi::solver::{Endgame, MIDDLE_EMPTIES};
use crate::reversi::{BoardSize, Move, Opening, Position, Square, Variant};
use crate::train::GAMES_PER_BATCH;
use crate::train::random_moves::RandomMoves;

/// The share of games that start from an empty centre. A third of those have the crossed one.
const EMPTY_CENTRE_SHARE: f64 = 0.12;
/// The share of games whose random opening may last until late, as lines in a search do.
const LATE_START_SHARE: f64 = 0.15;
const RANDOM_MOVES: RandomMoves = RandomMoves { clear_lead: 600, leader_chance: 0.12 };
/// Beyond this depth the engine's table and pruning pay for its setting up.
const DEEPEST_LOOKAHEAD: u32 = 4;

/// How the games are played.
#[derive(Clone, Copy)]
pub struct SelfPlay {
    pub size: BoardSize,
    pub depth: u32,
    /// Positions with this many empties or fewer are solved.
    pub exact_empties: u32,
}

impl crate::train::SelfPlay for SelfPlay {
    fn play(&self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<Vec<u8>> {
        let games: Vec<_> = with_size!(self.size, |S| {
            let model = engine.reversi_model::<S>().clone();
            with_isa!(VectorPath::best(), up to engine::fastest_path(S::STRIDE == 8), |isa| {
                let mut player = Player { plan: *self, engine, endgame: Endgame::<S, _>::new(isa) };
                let game = |_| {
                    let is_empty = random.random_bool(EMPTY_CENTRE_SHARE);
                    let opening = if is_empty { Opening::EmptyCentre } else { Opening::Crossed };
                    let variant = Variant { size: self.size, opening };
                    player.play_game(variant, Evaluator::new(variant, isa, &model), random)
                };
                (0..GAMES_PER_BATCH).map(game).collect()
            })
        });
        Ok(games::encode(self.size, &games))
    }
}

struct Player<'a, S: Size, I> {
    plan: SelfPlay,
    engine: &'a mut Engine,
    endgame: Endgame<S, I>,
}

impl<S: Size, I: Isa> Player<'_, S, I> {
    fn play_game(
        &mut self,
        variant: Variant,
        evaluator: Evaluator<S, I>,
        random: &mut StdRng,
    ) -> PlayedGame {
        let longest = if random.random_bool(LATE_START_SHARE) { S::SQUARES * 2 / 3 } else { 14 };
        let random_until = S::SQUARES - 4 - random.random_range(4..=longest);
        let (mut node, mut plies, mut guess) =
            (evaluator.node(variant.start().board()), Vec::new(), 0);
        self.engine.new_game();
        while node.moves.any() || evaluator.pass(&node).moves.any() {
            let Some(any_square) = node.moves.squares().choose(random) else {
                plies.push(Ply { played: Move::Pass, is_random: false, score: None });
                (node, guess) = (evaluator.pass(&node), -guess);
                continue;
            };
            let (score, best) = self.search(variant, evaluator, &node, guess);
            let is_opening = node.board.empties().count() > random_until;
            let plays_at_random = random.random_bool(RANDOM_MOVES.chance(score, is_opening));
            let square = best.filter(|_| !plays_at_random).unwrap_or(any_square);
            let played = Move::Place(Square::from_index(square, S::STRIDE));
            plies.push(Ply { played, is_random: Some(square) != best, score: Some(score as i16) });
            (node, guess) = (evaluator.play(&node, square), -score);
        }
        PlayedGame { opening: variant.opening, plies }
    }

    /// The score and the best square. A good `guess` at the score speeds a solve.
    fn search(
        &mut self,
        variant: Variant,
        evaluator: Evaluator<S, I>,
        node: &Node<S>,
        guess: Value,
    ) -> (Value, Option<u32>) {
        let (SelfPlay { depth, exact_empties, .. }, empties) =
            (self.plan, node.board.empties().count());
        if empties <= exact_empties.min(MIDDLE_EMPTIES) {
            return self.solve(evaluator, node, guess);
        } else if empties > exact_empties && depth <= DEEPEST_LOOKAHEAD {
            let window = (-value::INFINITY, value::INFINITY);
            return evaluator.look_ahead(node, window, depth.max(1), &mut 0);
        }
        let game = Game::from(engine::Position::from(Position::from_board(variant, node.board)));
        let goal = if empties <= exact_empties { Goal::Solve } else { Goal::Practice };
        let limits = Limits { depth: Some(depth), goal, ..Limits::default() };
        let report = self.engine.analyze(&game, &limits);
        let best = match report.best_move() {
            Some(engine::Move::Reversi(Move::Place(square))) => Some(square.index(S::STRIDE)),
            _ => None,
        };
        (report.best().score.value(), best)
    }

    /// MTD(f), and then the first move that keeps the score.
    fn solve(
        &mut self,
        evaluator: Evaluator<S, I>,
        node: &Node<S>,
        guess: Value,
    ) -> (Value, Option<u32>) {
        let (mut lower, mut upper) = (-(S::SQUARES as i32), S::SQUARES as i32);
        let mut bound = guess / 200 * 2;
        while lower < upper {
            let aim = bound.clamp(lower + 2, upper);
            bound = self.endgame.solve(node.board, aim - 1);
            *if bound >= aim { &mut lower } else { &mut upper } = bound;
        }
        let keeps = |&square: &u32| {
            -self.endgame.solve(node.board.play(evaluator.isa, square), 1 - lower) >= lower
        };
        (100 * lower, node.moves.squares().find(keeps))
    }
}
