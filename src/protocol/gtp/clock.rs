//! The clocks. Some clients never say how much time is left, so it is kept here too.

use std::time::Duration;

use crate::engine::{Clock, Limits};
use crate::reversi::Colour;

/// Quarry rounds the time left to the nearest second.
const ROUNDING: Duration = Duration::from_millis(500);

/// Main time, then either periods of overtime or an increment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    pub main: Duration,
    pub increment: Duration,
    pub overtime: Option<Period>,
}

/// So much time for so many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub time: Duration,
    /// At least 1.
    pub moves: u32,
}

pub enum Clocks {
    /// The client has not spoken of time.
    Unknown,
    /// It has set no limit. Some clients mean a second a move by the same words, and then say so
    /// with `time_left`: that is the time kept here.
    Unlimited(Option<Duration>),
    /// Indexed by [`Colour`].
    Running([Timer; 2]),
}

impl Clocks {
    pub fn new(control: Option<TimeControl>) -> Self {
        control.map_or(Self::Unlimited(None), |control| Self::Running([Timer::new(control); 2]))
    }

    pub fn of(&mut self, colour: Colour) -> Option<&mut Timer> {
        match self {
            Self::Running(timers) => Some(&mut timers[colour as usize]),
            Self::Unknown | Self::Unlimited(_) => None,
        }
    }

    /// The limits of a move, which takes `move_time` if no clock is running.
    pub fn limits(&self, colour: Colour, move_time: Duration) -> Limits {
        let for_one_move =
            |remaining| Clock { remaining, moves_to_go: Some(1), ..Clock::default() };
        let (move_time, clock) = match self {
            Self::Running(timers) => (None, Some(timers[colour as usize].clock())),
            Self::Unlimited(most) => (Some(move_time), most.map(for_one_move)),
            Self::Unknown => (Some(move_time), None),
        };
        Limits { move_time, clock, ..Limits::default() }
    }

    pub fn restart(&mut self) {
        if let Self::Running(timers) = self {
            *timers = timers.map(|timer| Timer::new(timer.control));
        }
    }

    /// Takes the client's word. `moves` is 0 in main time.
    pub fn correct(&mut self, colour: Colour, left: Duration, moves: u32) {
        if matches!(self, Self::Unknown) {
            *self = Self::new(Some(TimeControl { main: left, ..TimeControl::default() }));
        }
        if let Self::Unlimited(most) = self {
            *most = Some(left).filter(|left| !left.is_zero());
        } else if let Some(timer) = self.of(colour) {
            timer.correct(left, moves);
        }
    }
}

/// One colour's clock.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    control: TimeControl,
    left: Duration,
    /// The moves left in this period, once overtime has begun.
    moves_left: Option<u32>,
}

impl Timer {
    fn new(control: TimeControl) -> Self {
        let mut timer = Self { control, left: control.main, moves_left: None };
        timer.enter_overtime_if_due();
        timer
    }

    fn correct(&mut self, left: Duration, moves: u32) {
        // Japanese overtime counts periods here, each for one move.
        let most = self.control.overtime.map_or(u32::MAX, |period| period.moves);
        // With no main time, what is left can only be of a period.
        let is_in_period = self.control.main.is_zero() && self.control.overtime.is_some();
        let moves = if moves == 0 && is_in_period && !left.is_zero() { most } else { moves };
        self.left = left.saturating_sub(ROUNDING);
        self.moves_left = (moves > 0).then_some(moves.min(most));
        self.enter_overtime_if_due();
    }

    pub fn charge(&mut self, mut spent: Duration) {
        if self.moves_left.is_none() {
            let of_main = spent.min(self.left);
            (self.left, spent) = (self.left.saturating_sub(of_main), spent.saturating_sub(of_main));
            self.enter_overtime_if_due();
        }
        self.left = self.left.saturating_sub(spent) + self.control.increment;
        match (self.moves_left, self.control.overtime) {
            (Some(1), Some(period)) => self.begin(period),
            (Some(moves @ 2..), _) => self.moves_left = Some(moves - 1),
            _ => {}
        }
    }

    fn clock(&self) -> Clock {
        let Self { control, left, moves_left } = *self;
        // While main time lasts, each move can count on its share of a period as well.
        let share = match (moves_left, control.overtime) {
            (None, Some(period)) => period.time / period.moves,
            _ => Duration::ZERO,
        };
        Clock {
            remaining: left + share,
            increment: control.increment + share,
            moves_to_go: moves_left,
        }
    }

    fn enter_overtime_if_due(&mut self) {
        if let (None, Duration::ZERO, Some(period)) =
            (self.moves_left, self.left, self.control.overtime)
        {
            self.begin(period);
        }
    }

    fn begin(&mut self, period: Period) {
        (self.left, self.moves_left) = (period.time, Some(period.moves));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timer(main: u64, overtime: Option<(u64, u32)>) -> Timer {
        let overtime =
            overtime.map(|(time, moves)| Period { time: Duration::from_secs(time), moves });
        Timer::new(TimeControl {
            main: Duration::from_secs(main),
            overtime,
            ..TimeControl::default()
        })
    }

    fn reading(timer: &Timer) -> (u128, Option<u32>) {
        (timer.clock().remaining.as_millis(), timer.clock().moves_to_go)
    }

    #[test]
    fn main_time_runs_down_with_no_word_from_the_client() {
        let mut timer = timer(60, None);
        timer.charge(Duration::from_secs(25));
        assert_eq!(reading(&timer), (35_000, None));
        timer.charge(Duration::from_secs(40));
        assert_eq!(reading(&timer), (0, None));
    }

    #[test]
    fn overtime_follows_main_time_and_renews() {
        let mut timer = timer(10, Some((30, 3)));
        assert_eq!(reading(&timer), (20_000, None));
        timer.charge(Duration::from_secs(12));
        assert_eq!(reading(&timer), (28_000, Some(2)));
        timer.charge(Duration::from_secs(8));
        assert_eq!(reading(&timer), (20_000, Some(1)));
        timer.charge(Duration::from_secs(19));
        assert_eq!(reading(&timer), (30_000, Some(3)));
    }

    #[test]
    fn the_clients_figure_may_be_half_a_second_generous() {
        let mut timer = timer(0, Some((5, 1)));
        assert_eq!(reading(&timer), (5000, Some(1)));
        timer.correct(Duration::from_secs(5), 1);
        assert_eq!(reading(&timer), (4500, Some(1)));
        timer.correct(Duration::from_secs(5), 0);
        assert_eq!(reading(&timer), (4500, Some(1)));
    }
}
