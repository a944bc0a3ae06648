//! Othello as Fairy-Stockfish writes it.
//!
//! Its ranks count up from the bottom, where our rows count down from the top. The side that
//! starts is White, with the discs `P`.

use std::fmt::Write;

use crate::engine::Game;
use crate::game::Team;
use crate::reversi::{BoardSize, Square};

/// The value of `UCI_Variant`.
pub fn name(size: BoardSize) -> &'static str {
    match size {
        BoardSize::Six => "flipello6",
        BoardSize::Eight => "flipello",
        BoardSize::Ten => "flipello10",
    }
}

/// The position alone is sent: Reversi has no repetitions, and so no pass has to be spelled.
pub fn fen(game: &Game) -> Option<String> {
    let position = match game {
        Game::Reversi(history) => history.position(),
        Game::Octi(_) => return None,
    };
    let variant = position.variant();
    let discs: Vec<_> = variant.size.squares().map(|square| position.disc(square)).collect();
    let rank = |row: &[_]| {
        let mut text = String::new();
        for run in row.chunk_by(|a: &Option<_>, b| a.is_none() && b.is_none()) {
            let _ = match run[0] {
                Some(colour) => text.write_str(["P", "p"][variant.team(colour).index()]),
                None => write!(text, "{}", run.len()),
            };
        }
        text
    };
    let ranks: Vec<_> = discs.chunks(variant.size.width().into()).map(rank).collect();
    let pocket = ["P", "p"].map(|disc| disc.repeat(position.empties() as usize)).concat();
    let mover = if game.team() == Team::First { 'w' } else { 'b' };
    Some(format!("{}[{pocket}] {mover} - - 0 1", ranks.join("/")))
}

/// The square of a drop such as `P@e3`.
pub fn square(drop: &str, size: BoardSize) -> Option<Square> {
    let name = drop.strip_prefix(['P', 'p'])?.strip_prefix('@')?;
    size.squares().find(|square| {
        name == format!("{}{}", char::from(b'a' + square.column()), size.width() - square.row())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_is_fairy_stockfish_s() {
        let mut game = Game::default();
        game.play_text(&square("P@e3", BoardSize::Eight).unwrap().to_string()).unwrap();
        let pocket = "P".repeat(59) + &"p".repeat(59);
        assert_eq!(fen(&game).unwrap(), format!("8/8/8/3pP3/3PP3/4P3/8/8[{pocket}] b - - 0 1"));
        assert_eq!(square("P@j10", BoardSize::Ten).unwrap().to_string(), "j1");
        for text in ["e3", "e3e3", "P@e9", "P@"] {
            assert_eq!(square(text, BoardSize::Eight), None, "{text}");
        }
    }
}
