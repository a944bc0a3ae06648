//! What a turn did that is easy to miss on the board.

use crate::engine::Game;
use crate::review::words::counted;

/// The captures and eliminations of the last turn, as sentences.
pub fn of_last_turn(game: &Game) -> Vec<String> {
    let (before, after) = match game {
        Game::Octi(history) => (history.earlier().last(), history.position()),
        Game::Reversi(_) => return Vec::new(),
    };
    let Some(before) = before else { return Vec::new() };
    let name = |seat| game.variant().seat_name(seat);
    let (mover, mut news) = (name(before.seat()), Vec::new());
    for (seat, (was, is)) in before.hands().iter().zip(after.hands()).enumerate() {
        if is.is_out && !was.is_out {
            news.push(format!("{} is out.", name(seat)));
        } else if is.captured > was.captured {
            let pods = counted((is.captured - was.captured).into(), "pod");
            let owner = if seat == before.seat() { "its own" } else { name(seat) };
            news.push(format!("{mover} captures {pods} of {owner}."));
        }
    }
    news
}
