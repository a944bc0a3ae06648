//! The small public items: symmetries, flips, scores and checked starts.

use octello::engine::Game;
use octello::game::{History, Rules, Score};
use octello::reversi::{Position, Symmetry};
use octello::{octi, reversi};

use crate::support::{REVERSI, random_game};

fn positions() -> impl Iterator<Item = Position> {
    let cases = REVERSI.into_iter().flat_map(|variant| [2, 9, 26].map(|ply| (variant, ply)));
    cases.map(|(variant, ply)| match random_game(variant, 5, |game| game.ply() == ply) {
        Game::Reversi(history) => *history.position(),
        _ => unreachable!(),
    })
}

#[test]
fn a_symmetry_moves_discs_and_moves_alike_and_its_inverse_moves_them_back() {
    for position in positions() {
        let size = position.variant().size;
        for symmetry in Symmetry::all() {
            let image = position.transformed(symmetry);
            for square in size.squares() {
                assert_eq!(image.disc(symmetry.of_square(square, size)), position.disc(square));
            }
            for turn in position.legal_moves() {
                let next = position.play(turn).unwrap().transformed(symmetry);
                assert_eq!(image.play(symmetry.of_move(turn, size)), Ok(next));
            }
            assert_eq!(image.transformed(symmetry.inverse()), position);
            let (canonical, way) = image.canonical();
            assert_eq!((canonical, image.transformed(way)), (position.canonical().0, canonical));
        }
    }
}

#[test]
fn flips_are_the_discs_that_change_colour() {
    for position in positions() {
        for turn in position.legal_moves() {
            let next = position.play(turn).unwrap();
            let is_flipped = |&square: &_| {
                position.disc(square).is_some_and(|old| next.disc(square) != Some(old))
            };
            let changed: Vec<_> = position.variant().size.squares().filter(is_flipped).collect();
            assert_eq!(position.flips(turn), Ok(changed));
        }
    }
}

#[test]
fn scores_that_differ_never_compare_equal() {
    use Score::{Centi, Mate};
    let ascending = [
        Mate(0),
        Mate(-1),
        Mate(i32::MIN),
        Centi(i32::MIN),
        Centi(-29_999),
        Centi(29_999),
        Centi(i32::MAX),
        Mate(i32::MAX),
        Mate(1),
    ];
    for (index, score) in ascending.iter().enumerate() {
        for (other_index, other) in ascending.iter().enumerate() {
            assert_eq!(score.cmp(other), index.cmp(&other_index), "{score} and {other}");
        }
    }
    assert_eq!(-Centi(29_999), Centi(-29_999));
}

#[test]
fn a_start_from_another_variant_is_refused_or_adopted() {
    let [othello, victorian]: [reversi::Variant; 2] =
        ["othello", "reversi"].map(|it| it.parse().unwrap());
    assert!(History::try_new(othello, victorian.start()).is_err());
    assert_eq!(
        History::try_new(victorian, othello.start()).unwrap().position().variant(),
        victorian
    );

    let [full, four]: [octi::Variant; 2] = ["octi", "octi-four"].map(|it| it.parse().unwrap());
    assert!(History::try_new(full, four.start()).is_err());
    assert_eq!(*History::try_new(four, four.start()).unwrap().position(), four.start());
}
