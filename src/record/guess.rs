//! Finding the variant of a text that does not name one.

use super::error::Cause;
use super::move_list;
use super::position::is_octi;
use super::replay::Replay;
use crate::engine::{Game, Variant};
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
    let (variants, fewest_moves): (Vec<_>, _) = match (variant, position) {
        (_, Some(fen)) if move_list::has_drops(moves) && fen.contains(['p', 'P']) => {
            return play(Replay::from_fairy_fen(fen, variant)?);
        }
        (Some(variant), _) => return play(start(variant)?),
        (None, Some(board)) if !is_octi(board) => {
            return play(Replay::from_setup(&board.parse().map_err(Cause::malformed)?, None)?);
        }
        _ if position.is_some() || move_list::starts_like_octi(moves) => {
            // Modifiers that merely allow more are never guessed, as they would hide a mistake.
            let plain = octi::Variant::all().filter(|it| !it.is_edgeless() && !it.has_reposition());
            (plain.map(Variant::Octi).collect(), 0)
        }
        _ => (reversi::Variant::all().map(Variant::Reversi).collect(), MOVES_TO_GUESS_FROM),
    };
    let mut attempts = variants.iter().map(|&variant| play(start(variant)?));
    let first = attempts.next().unwrap_or_else(|| Err(Cause::malformed("no variant fits")));
    let mut replay = first
        .or_else(|error| attempts.flatten().find(|it| it.played >= fewest_moves).ok_or(error))?;

    // An unfinished game of `octi` may be a finished one of `octi-fast`.
    if replay.game.variant() != Variant::default() && replay.played > 0 && !replay.is_over() {
        let (guessed, turns) = (replay.game.variant(), replay.game.moves());
        let others = variants.into_iter().skip_while(|&it| it.to_string() != guessed.to_string());
        let is_won = |game: &Game| game.outcome().is_some_and(|it| it.winner.is_some());
        let finished = others.skip(1).filter_map(|variant| start(variant).ok()).find_map(|other| {
            let mut game = other.game;
            (turns.iter().all(|turn| game.play(turn).is_ok()) && is_won(&game)).then_some(game)
        });
        if let Some(game) = finished {
            replay.warning = Some(format!(
                "read as a finished game of {}, though it could be an unfinished one of {guessed}: \
                 say which with --variant",
                game.variant()
            ));
            replay.game = game;
        }
    }
    Ok(replay)
}
