use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::Rules;
use crate::isa::{Portable, VectorPath, compiled, with_isa};
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::{Evaluator, Model};
use crate::reversi::size::{Eight, Six};
use crate::reversi::{Opening, Variant};

fn variant<S: Size>() -> Variant {
    Variant { size: S::SIZE, opening: Opening::Crossed }
}

/// The boards of some random games, until a side has to pass.
fn boards<S: Size>() -> Vec<Board<S>> {
    let (mut random, mut boards) = (StdRng::seed_from_u64(1), Vec::new());
    for _ in 0..20 {
        let mut board = variant::<S>().start().board::<S>();
        while let Some(square) = board.moves(Portable).squares().choose(&mut random) {
            boards.push(board);
            board = board.play(Portable, square);
        }
    }
    boards
}

fn ranks<S: Size>(isa: impl Isa, board: Board<S>) -> Vec<(u32, i32)> {
    let mut ranks = Vec::new();
    compiled!(isa, || rank(isa, board, board.moves(isa), |square, odds| ranks
        .push((square, odds))));
    ranks
}

fn check_paths<S: Size>() {
    for board in boards::<S>() {
        let portable = ranks(Portable, board);
        assert!(portable.iter().map(|it| it.0).eq(board.moves(Portable).squares()));
        for path in VectorPath::available() {
            assert_eq!(with_isa!(path, |isa| ranks(isa, board)), portable, "{path}");
        }
    }
}

#[test]
fn every_path_ranks_every_move_alike() {
    check_paths::<Six>();
    check_paths::<Eight>();
}

fn check_symmetry<S: Size>() {
    for board in boards::<S>() {
        for symmetry in 1..8 {
            let image = |(square, odds)| (S::reflect(square, symmetry), odds);
            let mut images: Vec<_> = ranks(Portable, board).into_iter().map(image).collect();
            images.sort_unstable();
            assert_eq!(ranks(Portable, board.image(symmetry)), images, "{board:?}");
        }
    }
}

#[test]
fn a_move_ranks_as_its_images_do() {
    check_symmetry::<Six>();
    check_symmetry::<Eight>();
}

fn check_foresight<S: Size>() {
    let evaluator = Evaluator::<S, _>::new(variant::<S>(), Portable, Model::built_in::<S>());
    let is_foreseen = |&board: &Board<S>| {
        let (node, ranks) = (evaluator.node(board), ranks(Portable, board));
        let after = |it: &&(u32, i32)| evaluator.evaluate(&evaluator.play(&node, it.0)).value;
        ranks.iter().max_by_key(|it| it.1) == ranks.iter().min_by_key(after)
    };
    let boards = boards::<S>();
    let foreseen = boards.iter().copied().filter(is_foreseen).count();
    assert!(2 * foreseen > boards.len(), "{foreseen} of {}", boards.len());
}

#[test]
fn the_first_move_is_mostly_the_one_that_evaluates_best() {
    check_foresight::<Six>();
    check_foresight::<Eight>();
}
