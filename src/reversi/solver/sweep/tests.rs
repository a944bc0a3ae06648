//! Sweeps against the middle tier. Alpha is next to the score, so that doubts and twins abound.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::game::solver::SharedSearch;
use crate::isa::{Isa, Portable, VectorPath, with_isa};
use crate::memory::Memory;
use crate::reversi::board::Board;
use crate::reversi::evaluation::{Evaluator, Model};
use crate::reversi::size::{Eight, Six, Size};
use crate::reversi::solver::deep::{ProofContext, Prover};
use crate::reversi::solver::middle::Endgame;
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

/// The bound for each alpha and deficit in turn, and the nodes for all. They share their tables,
/// so a wrong entry spoils a later bound.
fn sweeps<S: Size>(isa: impl Isa, board: Board<S>, questions: &[(i32, i32)]) -> (Vec<i32>, u64) {
    let variant = Variant { size: S::SIZE, opening: Opening::Crossed };
    let evaluator = Evaluator::new(variant, isa, Model::built_in::<S>());
    let (mut memory, search) = (Memory::new(1 << 16).unwrap(), NodeCount::default());
    let context = ProofContext { evaluator, table: SolverTable::new(&mut memory), search: &search };
    let (crew, mut endgame) = (Crew::new(1), Endgame::new(isa));
    let mut prover = Prover::new(&context, &crew, 0, &mut endgame);
    let sweep = |&(alpha, deficit)| prover.sweep(board, alpha, deficit).unwrap();
    let bounds = questions.iter().map(sweep).collect();
    prover.report_nodes();
    (bounds, search.0.load(Ordering::Relaxed))
}

fn check<S: Size>() {
    let mut random = StdRng::seed_from_u64(1);
    for empties in [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].repeat(25) {
        let board = random_board::<S>(empties, &mut random);
        let score = score(board);
        // Under the greater deficit, no guess is checked by the evaluation.
        let questions = [(9, 800), (-1, 9000), (1, 9000), (-1, 800), (1, 800), (-7, 9000)]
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
