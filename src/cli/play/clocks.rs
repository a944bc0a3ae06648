//! The seats' clocks.

use std::time::Duration;

use crate::arena::TimeControl;
use crate::engine::{Clock, Game};

/// They are worked out from the time of each move, so that taking a move back returns its time.
pub struct Clocks {
    control: TimeControl,
    /// The ply, the seat and the time of each move since the clocks were started.
    moves: Vec<(usize, usize, Duration)>,
    /// What the mover has spent on this turn so far.
    pub thinking: Duration,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, moves: Vec::new(), thinking: Duration::ZERO }
    }

    /// Charges the time of this turn to the move that `seat` has made at `ply`.
    pub fn press(&mut self, ply: usize, seat: usize) {
        self.moves.retain(|&(earlier, ..)| earlier < ply);
        self.moves.push((ply, seat, std::mem::take(&mut self.thinking)));
    }

    pub fn of(&self, game: &Game, seat: usize) -> Clock {
        let own = self.moves.iter().filter(|&&(ply, mover, _)| ply < game.ply() && mover == seat);
        let (count, spent) = (own.clone().count() as u32, own.map(|it| it.2).sum::<Duration>());
        let thinking = if seat == game.seat() { self.thinking } else { Duration::ZERO };
        Clock {
            remaining: self.control.granted(count).saturating_sub(spent + thinking),
            increment: self.control.increment.duration(),
            moves_to_go: self.control.moves.map(|period| period.get() - count % period),
        }
    }

    /// The mover's time and then the others', such as `4:32 to 4:59`.
    pub fn reading(&self, game: &Game) -> String {
        let seats = game.variant().seats();
        let time = |later| {
            let seconds = self.of(game, (game.seat() + later) % seats).remaining.as_secs();
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        format!("{} to {}", time(0), (1..seats).map(time).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_costs_its_time_and_earns_the_increment_until_it_is_taken_back() {
        let (mut clocks, mut game) = (Clocks::new("5:00+3".parse().unwrap()), Game::default());
        clocks.thinking = Duration::from_secs(31);
        assert_eq!(clocks.reading(&game), "4:29 to 5:00");
        clocks.press(game.ply(), game.seat());
        game.play_text("f5").unwrap();
        assert_eq!(clocks.reading(&game), "5:00 to 4:32");
        game.undo();
        assert_eq!(clocks.reading(&game), "5:00 to 5:00");
    }
}
