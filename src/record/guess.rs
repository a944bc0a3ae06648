//! Finding the variant of a text that does not name one.

use super::replay::Replay;
use super::{Cause, move_list};
use crate::engine::Variant;
use crate::{octi, reversi};

/// A list this long that is legal in some other variant was not played there by chance.
const MOVES_TO_GUESS_FROM: usize = 8;

/// Plays `moves` from `position`, or from the usual start.
pub fn replay(
    position: Option<&str>,
    moves: &str,
    variant: Option<Variant>,
) -> Result<Replay, Cause> {
    with_start(position, moves, variant, |start| start.extended(moves))
}

/// Calls `play` on the start of each variant that the text could be in, until one suits. The error
/// is that of the first, which is the likeliest.
pub fn with_start(
    position: Option<&str>,
    moves: &str,
    variant: Option<Variant>,
    mut play: impl FnMut(Replay) -> Result<Replay, Cause>,
) -> Result<Replay, Cause> {
    let start =
        |variant| position.map_or_else(|| Ok(Replay::new(variant)), |it| Replay::at(variant, it));
    match (variant, position) {
        (Some(variant), _) => play(start(variant)?),
        // Only Octi's positions name squares.
        (None, Some(board)) if !board.contains(':') => {
            play(Replay::from_setup(&board.parse().map_err(Cause::malformed)?, None)?)
        }
        _ if position.is_some() || move_list::starts_like_octi(moves) => {
            // Modifiers that merely allow more are never guessed, as they would hide a mistake.
            let variants =
                octi::Variant::all().filter(|it| !it.is_edgeless() && !it.has_reposition());
            first_sound(variants.map(|variant| play(start(Variant::Octi(variant))?)), 0)
        }
        _ => {
            let variants = reversi::Variant::all().map(Variant::Reversi);
            first_sound(variants.map(|variant| play(Replay::new(variant))), MOVES_TO_GUESS_FROM)
        }
    }
}

fn first_sound(
    mut attempts: impl Iterator<Item = Result<Replay, Cause>>,
    fewest_moves: usize,
) -> Result<Replay, Cause> {
    let first = attempts.next().unwrap_or_else(|| Err(Cause::malformed("no variant fits")));
    first.or_else(|error| attempts.flatten().find(|it| it.played >= fewest_moves).ok_or(error))
}
