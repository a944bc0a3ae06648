//! Writing a game as one line.

use super::replay::{Replay, lacks_house_draws};
use super::{guess, move_list};
use crate::engine::{Game, Move, Variant};
use crate::octi;

/// What follows the name of a variant whose house draws are off.
const NO_HOUSE_DRAWS: &str = ", no house draws";

/// A comment names the variant, if the line would be read as another without it, or as the moves
/// of the bare position `above` it.
pub fn write(game: &Game, above: Option<&Game>) -> String {
    let (mut text, variant) = (bare_transcript(game), game.variant());
    // No later move implies a last pass.
    if game.variant().moves_are_squares() && game.moves().last().is_some_and(Move::is_pass) {
        text += " pass";
    }
    let reads_back = || {
        let start = has_position(game).then(|| game.start_position().to_string());
        let copy =
            guess::replay(start.as_deref(), &text[start.as_ref().map_or(0, String::len)..], None);
        copy.is_ok_and(|it| it.warning.is_none() && it.game.variant() == variant)
    };
    // Played from the usual start, the moves are the same game, and the reader warns of both readings.
    let is_usual = |game: &Game| game.variant() == Variant::default() && game.has_usual_start();
    let is_sequel = above.is_some_and(|above| {
        above.ply() == 0
            && !is_usual(above)
            && !has_position(game)
            && Replay::of(above.clone()).extend(&text).is_ok()
    });
    if !is_sequel && (is_usual(game) || reads_back()) {
        return text + "\n";
    }
    let rules = if lacks_house_draws(game) { NO_HOUSE_DRAWS } else { "" };
    format!("{text} # {variant}{rules}\n")
}

/// The variant that such a comment names.
pub fn variant_in(comment: &str) -> Option<Variant> {
    let Some(name) = comment.strip_suffix(NO_HOUSE_DRAWS) else { return comment.parse().ok() };
    let rules: octi::Variant = name.parse().ok()?;
    Some(Variant::Octi(rules.with_house_draws(false)))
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
