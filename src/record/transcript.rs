//! Writing a game as one line.

use super::move_list;
use crate::engine::Game;

/// Reversi's moves run together and leave out passes; Octi's need spaces.
pub fn write(game: &Game) -> String {
    let mut text = String::with_capacity(128);
    if !game.has_usual_start() || game.ply() == 0 {
        text = game.start_position() + " ";
    }
    for turn in &game.moves() {
        match game {
            Game::Reversi(_) if turn.is_pass() => {}
            Game::Reversi(_) => move_list::push(&mut text, turn),
            Game::Octi(_) => {
                move_list::push(&mut text, turn);
                text.push(' ');
            }
        }
    }
    text.truncate(text.trim_end().len());
    text + "\n"
}
