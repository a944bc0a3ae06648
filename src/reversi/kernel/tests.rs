//! Every kernel on every path against a board that walks square by square.

use proptest::prelude::*;

use super::Kernel;
use super::lanes::{Lanes, MOST_LANES, baseline};
use crate::isa::{Isa, Portable, VectorPath, with_isa};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::{Eight, Six, Size, Ten};
use crate::reversi::solver::{exposed, stable_discs};

fn naive_flips<S: Size>(board: Board<S>, square: u32) -> S::Bits {
    let mut flips = S::Bits::NONE;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let (mut column, mut row, mut run) =
            (square % S::STRIDE, square / S::STRIDE, S::Bits::NONE);
        loop {
            (column, row) = (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
            if column >= S::WIDTH
                || row >= S::WIDTH
                || board.empties().has(row * S::STRIDE + column)
            {
                break;
            }
            if board.own.has(row * S::STRIDE + column) {
                flips |= run;
                break;
            }
            run |= S::Bits::bit(row * S::STRIDE + column);
        }
    }
    flips
}

fn board<S: Size>(discs: u128, colours: u128) -> Board<S> {
    let (discs, colours) = (S::Bits::narrow(discs) & S::all(), S::Bits::narrow(colours));
    Board { own: discs & colours, enemy: discs & !colours }
}

fn check<S: Size>(isa: impl Isa, discs: u128, colours: u128) {
    let board = board::<S>(discs, colours);
    let stable = stable_discs::<S>(isa, board.enemy, board.empties());
    assert_eq!(stable & S::corners(), board.enemy & S::corners());
    assert_eq!(stable, stable_discs::<S>(Portable, board.enemy, board.empties()));

    let mut moves = S::Bits::NONE;
    for square in board.empties().squares() {
        let flips = naive_flips(board, square);
        assert_eq!(board.flips(isa, square), flips, "{board:?} at {square}");
        assert!(!(flips & stable).any(), "{board:?} flips a stable disc at {square}");
        if flips.any() {
            moves |= S::Bits::bit(square);
        }
        let last =
            Board::<S> { own: board.own, enemy: S::all() ^ board.own ^ S::Bits::bit(square) };
        let counts = (naive_flips(last, square).count(), naive_flips(last.pass(), square).count());
        assert_eq!(S::Bits::count_last_flips(S::WIDTH, last.own, last.enemy, square), counts);
    }
    assert_eq!(board.moves(isa), moves, "{board:?}");
}

/// The lanes hold a board's mirror images, every other one with the sides changed.
fn check_lanes<S: Size>(blank: impl Lanes<S::Bits>, discs: u128, colours: u128) {
    let board = board::<S>(discs, colours);
    let image = |lane| if lane % 2 == 0 { board.image(lane) } else { board.image(lane).pass() };
    let boards: [_; MOST_LANES] = std::array::from_fn(image);
    let lanes = |set: &dyn Fn(Board<S>) -> S::Bits| blank.load(&boards.map(set));
    let (own, enemy, empties) =
        (lanes(&|it| it.own), lanes(&|it| it.enemy), lanes(&Board::empties));

    assert!(!(own.moves(enemy, empties) ^ lanes(&|it| it.moves(Portable))).any(), "{board:?}");
    let stable = own.stable(empties, exposed::<S>());
    let all = lanes(&|it| stable_discs::<S>(Portable, it.own, it.empties()));
    let on_edges = all & blank.with(S::edges());
    assert!(!(stable.without(all) | on_edges.without(stable)).any(), "{board:?}");
    let in_baseline = |it: Board<S>| {
        let (blank, mut found) = (baseline(), [Bits::NONE; MOST_LANES]);
        blank.with(it.own).stable(blank.with(it.empties()), exposed::<S>()).store(&mut found);
        found[0]
    };
    assert!(!(stable ^ lanes(&in_baseline)).any(), "{board:?}");
    for square in S::all().squares() {
        let placed = blank.with(S::Bits::bit(square)) & empties;
        let expected = lanes(&|it| {
            if it.empties().has(square) { naive_flips(it, square) } else { Bits::NONE }
        });
        assert!(!(placed.flips(own, enemy) ^ expected).any(), "{board:?} at {square}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_path_agrees_with_a_naive_board(words: [u128; 6], density in 1..=3_usize, skew in 1..=3_usize) {
        // Crowded, one-sided boards have the long runs that fair ones seldom do.
        let discs = words[..density].iter().fold(0, |discs, word| discs | word);
        let colours = words[3..3 + skew].iter().fold(!0, |colours, word| colours & word);
        for path in VectorPath::available() {
            with_isa!(path, |isa| {
                check::<Six>(isa, discs, colours);
                check::<Eight>(isa, discs, colours);
                check::<Ten>(isa, discs, colours);
            });
        }
        check_lanes::<Six>(baseline(), discs, colours);
        check_lanes::<Eight>(baseline(), discs, colours);
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = crate::isa::Avx2::detect() {
            check_lanes::<Six>(super::lanes::Avx2Lanes::none(proof), discs, colours);
            check_lanes::<Eight>(super::lanes::Avx2Lanes::none(proof), discs, colours);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = crate::isa::Avx512::detect() {
            check_lanes::<Six>(super::Octet::splat(proof, 0), discs, colours);
            check_lanes::<Eight>(super::Octet::splat(proof, 0), discs, colours);
        }
    }
}
