//! Many positions of Reversi as bytes, which `octello/arrays.py` gives a shape.

use octello::reversi::{BoardSize, Move, Position};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::game::Game;
use crate::value_error;

/// The bytes, and the width of the boards.
type Flat<'py> = (Bound<'py, PyByteArray>, u8);

/// For each game, a plane of the mover's discs and one of the opponent's.
#[pyfunction]
pub fn boards<'py>(games: &Bound<'py, PyAny>) -> PyResult<Flat<'py>> {
    flatten(games, |position, size, bytes| {
        for colour in [position.mover(), !position.mover()] {
            bytes.extend(size.squares().map(|it| u8::from(position.disc(it) == Some(colour))));
        }
    })
}

/// For each game, a flag for each square and one for the pass.
#[pyfunction]
pub fn legal_masks<'py>(games: &Bound<'py, PyAny>) -> PyResult<Flat<'py>> {
    flatten(games, |position, size, bytes| {
        let start = bytes.len();
        bytes.resize(start + index(Move::Pass, size) + 1, 0);
        for turn in position.legal_moves() {
            bytes[start + index(turn, size)] = 1;
        }
    })
}

/// The squares are numbered row by row from `a1`, and the pass comes last.
pub fn index(turn: Move, size: BoardSize) -> usize {
    usize::from(match turn {
        Move::Place(square) => square.row() * size.width() + square.column(),
        Move::Pass => size.width().pow(2),
    })
}

fn flatten<'py>(
    games: &Bound<'py, PyAny>,
    append: impl Fn(&Position, BoardSize, &mut Vec<u8>),
) -> PyResult<Flat<'py>> {
    let (mut bytes, mut common_size) = (Vec::new(), None);
    for game in games.try_iter()? {
        let game = game?.cast_into::<Game>()?.try_borrow()?;
        let octello::Game::Reversi(history) = &game.0 else {
            return Err(value_error(format!(
                "this array is for Reversi, not {}",
                game.0.variant()
            )));
        };
        let size = history.rules().size;
        if size != *common_size.get_or_insert(size) {
            return Err(value_error("the games of one array must have boards of one size"));
        }
        append(history.position(), size, &mut bytes);
    }
    Ok((PyByteArray::new(games.py(), &bytes), common_size.unwrap_or_default().width()))
}
