//! The `threats` command.

use anyhow::{Result, bail};

use crate::engine::{Game, threats};
use crate::review::explanation::describe_in;

/// For each seat in the order of play, the turns that capture a pod or take a base.
pub fn list(game: &Game) -> Result<String> {
    let history = match game {
        Game::Reversi(_) => bail!("threats are for Octi: `values` shows every move's score"),
        Game::Octi(history) => history,
    };
    let (attacks, mut lines) = (threats::of_each_seat(history)?, Vec::new());
    let seats = game.variant().seats();
    for seat in (0..seats).map(|later| (game.seat() + later) % seats) {
        let mut own = attacks.iter().filter(|(position, _)| position.seat() == seat).peekable();
        let verb = match (own.peek(), seat == game.seat()) {
            (None, _) => "can capture nothing, and take no base.",
            (Some(_), true) => "can play:",
            (Some(_), false) => "threatens:",
        };
        lines.push(format!("{} {verb}", game.variant().seat_name(seat)));
        let mut shown = Vec::new();
        for (position, attack) in own {
            // One turn may serve several targets.
            if !shown.contains(&&attack.turn) {
                let words = describe_in(*history.rules(), position, &attack.turn);
                lines.push(format!("  {}: {}", attack.turn, words.unwrap_or_default()));
                shown.push(&attack.turn);
            }
        }
    }
    Ok(lines.join("\n"))
}
