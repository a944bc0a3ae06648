//! Sweeps against the middle tier. Alpha is next to the score, so that guesses fail and boards recur.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::tree::Id;
use crate::game::solver::SharedSearch;
use crate::isa::{Isa, Portable, VectorPath, with_isa};
use crate::memory::Memory;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::{Evaluator, Model};
use crate::reversi::size::{Eight, Six, Size};
use crate::reversi::solver::deep::{ProofContext, Prover};
use crate::reversi::solver::middle::Endgame;
use crate::reversi::solver::parameters::{RECORDED_EMPTIES, TRANSPOSITION_EMPTIES};
use crate::reversi::solver::split::Crew;
use crate::reversi::solver::table::SolverTable;
use crate::reversi::solver::tests::random_board;
use crate::reversi::{Opening, Variant};

#[derive(Default)]
struct NodeCount(AtomicU64);

impl SharedSearch for NodeCount {
    fn threads(&self) -> usize {
        1
    }

    fn proceed(&self, nodes: u64) -> bool {
        self.0.fetch_add(nodes, Ordering::Relaxed);
        true
    }

    fn hash_move(&self, _: u64) -> Option<u32> {
        None
    }
}

fn score<S: Size>(board: Board<S>) -> i32 {
    let (mut endgame, mut lower) = (Endgame::new(Portable), -(S::SQUARES as i32));
    loop {
        match endgame.solve(board, lower + 1) {
            bound if bound > lower => lower = bound,
            _ => return lower,
        }
    }
}

/// A wrong step seldom changes the result, so each step of the last sweep is checked: that the
/// guesses which still stand beat `alpha`, and that what it recorded is true.
fn check_proof<S: Size>(endgame: &Endgame<S, impl Isa>, alpha: i32) {
    let (sweep, mut judge) = (endgame.spare_sweeps.last().unwrap(), Endgame::new(Portable));
    for (empties, level) in (0..).zip(&sweep.levels).skip(TRANSPOSITION_EMPTIES.count() as usize) {
        for index in 0..level.length {
            let (board, guess) = (level.get(index).board::<S>(), level.get(index).squares);
            if guess.any() && !sweep.is_taken_over(Id { index, empties }) {
                let child = board.play(Portable, guess.first());
                assert!(-judge.solve(child, -alpha) > alpha, "{board:?}");
            }
            if RECORDED_EMPTIES.contains(&empties) {
                let entry = endgame.table.probe(board, empties);
                assert!(i32::from(entry.lower) <= score(board), "{board:?}");
            }
        }
    }
}

/// The bound for each alpha and deficit in turn, and the nodes for all. They share their tables,
/// so a wrong entry spoils a later bound.
fn sweeps<S: Size>(isa: impl Isa, board: Board<S>, questions: &[(i32, i32)]) -> (Vec<i32>, u64) {
    let variant = Variant { size: S::SIZE, opening: Opening::Crossed };
    let evaluator = Evaluator::new(variant, isa, Model::built_in::<S>());
    let (mut memory, search) = (Memory::new(1 << 16).unwrap(), NodeCount::default());
    let context = ProofContext { evaluator, table: SolverTable::new(&mut memory), search: &search };
    let (crew, mut endgame) = (Crew::new(1), Endgame::new(isa));
    let mut prover = Prover::new(&context, &crew, 0, &mut endgame);
    let sweep = |&(alpha, deficit)| {
        let bound = prover.sweep(board, alpha, deficit).unwrap();
        if bound < alpha {
            check_proof(prover.endgame, -alpha);
        }
        bound
    };
    let bounds = questions.iter().map(sweep).collect();
    prover.report_nodes();
    (bounds, search.0.load(Ordering::Relaxed))
}

fn check<S: Size>() {
    let mut random = StdRng::seed_from_u64(1);
    for empties in [[2, 3].repeat(20), (4..=12).collect()].concat().repeat(30) {
        let board = random_board::<S>(empties, &mut random);
        let score = score(board);
        // Under the greater deficit, no guess is checked by the evaluation.
        let questions = [(9, 800), (3, 9000), (-1, 9000), (1, 9000), (-1, 800), (1, 800)]
            .map(|(step, deficit)| (score + step, deficit));
        let expected = questions.map(|(alpha, _)| alpha + (score - alpha).signum());
        let answer = |path: VectorPath| with_isa!(path, |isa| sweeps(isa, board, &questions));
        let answers: Vec<_> = VectorPath::available().map(answer).collect();
        assert_eq!(answers[0].0, expected, "{board:?}");
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{board:?}: {answers:?}");
    }
}

#[test]
fn every_path_gives_the_true_bounds_in_the_same_nodes() {
    check::<Six>();
    check::<Eight>();
}
