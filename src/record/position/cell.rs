//! The symbols that boards are written with.

use crate::reversi::{self, BoardSize, Colour, Move, Setup};

/// A position as the games read it. It may be a bad one, which they will then explain.
pub struct Position {
    pub text: String,
    pub warning: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Disc(Colour),
    /// Black's disc to Edax and GGS, but a legal move on a board that has another sign for Black.
    Star,
    Empty,
}

pub fn of(symbol: char) -> Option<Cell> {
    Some(match symbol {
        'X' | 'x' | 'B' | 'b' | '●' | '⚫' | '⬤' | '黒' => Cell::Disc(Colour::Black),
        'O' | 'o' | 'W' | 'w' | '○' | '⚪' | '◯' | '〇' | '白' => Cell::Disc(Colour::White),
        '*' => Cell::Star,
        '-' | '.' | '_' | '+' | '·' | '・' | '∘' | '□' | '–' | '—' | '−' | 'ー' | '🟩' => {
            Cell::Empty
        }
        _ => return None,
    })
}

/// The position that `cells` show, from a1 on. They must fill a board of `size`.
pub fn position(cells: &[Cell], size: BoardSize, mover: Colour) -> Position {
    let is_mixed = cells.contains(&Cell::Star) && cells.contains(&Cell::Disc(Colour::Black));
    let stars_are_moves = is_mixed && stars_are_legal(cells, size, mover);
    let symbol = |cell: &Cell| match cell {
        Cell::Disc(Colour::White) => 'O',
        Cell::Empty => '-',
        Cell::Star if stars_are_moves => '-',
        Cell::Disc(Colour::Black) | Cell::Star => 'X',
    };
    let text = cells.iter().map(symbol).chain([' ', symbol(&Cell::Disc(mover))]).collect();
    let warning = "took * for a black disc, as it stands on a square that is no legal move";
    Position { text, warning: (is_mixed && !stars_are_moves).then(|| warning.to_owned()) }
}

fn stars_are_legal(cells: &[Cell], size: BoardSize, mover: Colour) -> bool {
    let cell =
        |square: reversi::Square| cells[usize::from(square.row() * size.width() + square.column())];
    let setup = Setup::new(size, mover, |square| match cell(square) {
        Cell::Disc(colour) => Some(colour),
        Cell::Star | Cell::Empty => None,
    });
    let rules = reversi::Variant { size, ..reversi::Variant::default() };
    reversi::Position::new(rules, &setup).is_ok_and(|position| {
        let mut stars = size.squares().filter(|&square| cell(square) == Cell::Star);
        stars.all(|square| position.play(Move::Place(square)).is_ok())
    })
}
