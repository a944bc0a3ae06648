//! Writing a game as one line.

use super::{guess, move_list};
use crate::engine::{Game, Variant};

/// A comment names the variant, if the line would be read as another without it.
pub fn write(game: &Game) -> String {
    let (text, variant) = (bare_transcript(game), game.variant());
    let reads_back = || {
        let start = has_position(game).then(|| game.start_position().to_string());
        let copy =
            guess::replay(start.as_deref(), &text[start.as_ref().map_or(0, String::len)..], None);
        copy.is_ok_and(|it| {
            it.warning.is_none() && it.game.variant().to_string() == variant.to_string()
        })
    };
    if variant == Variant::default() && game.has_usual_start() || reads_back() {
        text + "\n"
    } else {
        format!("{text} # {variant}\n")
    }
}

/// The position, if it is needed, and the moves. Reversi's run together and leave out passes.
pub fn bare_transcript(game: &Game) -> String {
    let mut text = String::with_capacity(128);
    if has_position(game) {
        text = game.start_position().to_string() + " ";
    }
    for turn in &game.moves() {
        match game {
            Game::Reversi(_) if turn.is_pass() => {}
            Game::Reversi(_) => move_list::push(&mut text, turn),
            Game::Octi(_) => text.extend([&turn.to_string(), " "]),
        }
    }
    text.truncate(text.trim_end().len());
    text
}

fn has_position(game: &Game) -> bool {
    !game.has_usual_start() || game.ply() == 0
}
