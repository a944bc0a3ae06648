//! The lower tiers against minimax, on boards filled at random. Those with few discs of one colour
//! have the passes and early endings that real games seldom reach.

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use super::middle::Endgame;
use crate::isa::{Portable, VectorPath, with_isa};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::{Eight, Six, Size};

fn minimax<S: Size>(board: Board<S>) -> i32 {
    let best = |board: Board<S>| {
        board.moves(Portable).squares().map(|square| -minimax(board.play(Portable, square))).max()
    };
    best(board).or_else(|| Some(-best(board.pass())?)).unwrap_or(board.final_score())
}

pub fn random_board<S: Size>(empties: usize, random: &mut StdRng) -> Board<S> {
    let empties = S::all().squares().choose_multiple(random, empties);
    let (share, is_halved) = (random.random_range(-0.1..1.1_f64).clamp(0.0, 1.0), random.random());
    let mut board = Board { own: Bits::NONE, enemy: Bits::NONE };
    for square in S::all().squares().filter(|square| !empties.contains(square)) {
        // Halves of one colour each give close games that end early.
        let is_own =
            if is_halved { square < S::WIDTH / 2 * S::STRIDE } else { random.random_bool(share) };
        *if is_own { &mut board.own } else { &mut board.enemy } |= S::Bits::bit(square);
    }
    board
}

fn check<S: Size>() {
    let mut random = StdRng::seed_from_u64(1);
    let mut ways: Vec<_> = VectorPath::available().map(|path| (path, false)).collect();
    ways.push((VectorPath::best(), true));
    for empties in [1, 2, 3, 3, 3, 3, 4, 4, 5, 7].repeat(100) {
        let board = random_board::<S>(empties, &mut random);
        let score = minimax(board);
        let answers = ways.iter().map(|&(path, has_cheap_lanes)| {
            with_isa!(path, |isa| {
                let mut endgame = Endgame::new(isa);
                endgame.has_cheap_lanes = has_cheap_lanes;
                ([-3, -1, 1, 3].map(|step| endgame.solve(board, score + step)), endgame.nodes)
            })
        });
        let answers: Vec<_> = answers.collect();
        let ([low, from_below, from_above, high], _) = answers[0];
        assert_eq!((from_below, from_above), (score, score), "{board:?}");
        assert!((score - 2..=score).contains(&low) && (score..=score + 2).contains(&high));
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{board:?}: {answers:?}");
    }
}

#[test]
fn every_path_gives_the_same_true_bounds_in_the_same_nodes() {
    check::<Six>();
    check::<Eight>();
}

#[test]
fn a_full_count_has_every_position_that_a_failed_test_visits() {
    // The mover can take each of a1, b1 and c1, and cannot reach 63.
    let board = Board::<Eight> { own: 0x07 << 16, enemy: !(0x07 | 0x07 << 16) };
    let count = |counts_all_nodes| {
        let mut endgame = Endgame::new(Portable);
        endgame.counts_all_nodes = counts_all_nodes;
        endgame.solve(board, 63);
        endgame.nodes
    };
    // The root, its three moves, and the one reply that refutes each.
    assert_eq!((count(false), count(true)), (1, 7));
}
