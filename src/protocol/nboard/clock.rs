//! The clocks of a GGF game. `NBoard` has no command for time: it is all in the record.

use std::time::Duration;

use crate::engine::Clock;
use crate::record::GgfClock;
use crate::reversi::Colour;

/// Indexed by [`Colour`].
#[derive(Default)]
pub struct Clocks([Option<Timer>; 2]);

/// In seconds. What is left may be negative.
struct Timer {
    left: f64,
    increment: f64,
}

impl Clocks {
    /// The clocks after a game's moves.
    pub fn of_game(ggf: &str) -> Self {
        Self([Colour::Black, Colour::White].map(|colour| {
            let record = GgfClock::of(ggf, colour);
            let mut timer = Timer::new(record.setting?)?;
            for time in record.moves {
                timer.charge(time);
            }
            Some(timer)
        }))
    }

    pub fn charge(&mut self, colour: Colour, time: &str) {
        if let Some(timer) = &mut self.0[colour as usize] {
            timer.charge(time);
        }
    }

    pub fn of(&self, colour: Colour) -> Option<Clock> {
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.0[colour as usize].as_ref().map(|timer| Clock {
            remaining: duration(timer.left),
            increment: duration(timer.increment),
            moves_to_go: None,
        })
    }
}

impl Timer {
    /// Reads `main/increment/grace`. The grace is kept for emergencies.
    fn new(setting: &str) -> Option<Self> {
        // Flags may follow a time, after a comma.
        let mut times = setting.split('/').map(|time| seconds(time.split(',').next()?));
        let left = times.next().flatten().filter(|&main| main > 0.0)?;
        Some(Self { left, increment: times.next().flatten().unwrap_or(0.0) })
    }

    /// A time that cannot be read counts as none.
    fn charge(&mut self, time: &str) {
        self.left += self.increment - seconds(&time.replace(',', ".")).unwrap_or(0.0);
    }
}

/// Reads `[[hours:]minutes:]seconds`, up to a year.
fn seconds(text: &str) -> Option<f64> {
    let add = |total: f64, part: &str| Some(total * 60.0 + part.trim().parse::<f64>().ok()?);
    text.split(':').try_fold(0.0, add).filter(|total| (0.0..3.2e7).contains(total))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn milliseconds_left(ggf: &str) -> [Option<u128>; 2] {
        let clocks = Clocks::of_game(ggf);
        [Colour::Black, Colour::White].map(|it| clocks.of(it).map(|it| it.remaining.as_millis()))
    }

    #[test]
    fn each_colour_pays_for_its_own_moves() {
        let game = "(;TI[5:00]B[F5//2.5]W[D6/-1,00/0,25]B[C3//5.0E-1]W[D3/x/y]B[C4//1:00];)";
        assert_eq!(milliseconds_left(game), [Some(237_000), Some(299_750)]);
    }

    #[test]
    fn colours_may_have_their_own_times_and_increments() {
        let game = "(;TB[1:00:00/10/2:00]TW[30,N0//5]B[F5//4]W[D6//45];)";
        assert_eq!(milliseconds_left(game), [Some(3_606_000), Some(0)]);
    }

    #[test]
    fn no_main_time_is_no_clock() {
        assert_eq!(milliseconds_left("(;TI[0//0]B[F5//3];)"), [None, None]);
    }
}
