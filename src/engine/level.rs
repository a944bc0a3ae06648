//! Playing below full strength, and varying play from game to game.

mod glance;
mod handicap;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use self::handicap::Handicap;
use super::{Certainty, Game, Limits, Line};
use crate::game::Score;
use crate::platform::random_seed;
use crate::text::excerpt;

/// How well the engine plays, from 1 to 10. The default is 10, full strength.
///
/// ```
/// use octello::Level;
///
/// assert!("3".parse::<Level>()? < Level::FULL && "11".parse::<Level>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const FULL: Self = Self(10);

    fn handicap(self, game: &Game) -> Option<&'static Handicap> {
        handicap::ladder(game.variant()).get(usize::from(self.0) - 1)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::FULL
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level must be from 1 to 10, not {0:?}")]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(number @ 1..=10) => Ok(Self(number)),
            _ => Err(UnknownLevel(excerpt(text))),
        }
    }
}

/// Node limits end a level's search long before this, except on a very slow or busy machine.
const LONGEST_THOUGHT: Duration = Duration::from_millis(800);
/// The variety that a seed turns on by itself.
const SEEDED_VARIETY: u32 = 50;
/// The same in the book, where no depth is lost by it and close values are many.
const SEEDED_BOOK_VARIETY: u32 = 100;
/// A book value nearer to zero than this counts as a draw, since it rounds to one.
const DRAWISH: i32 = 50;
/// How many moves are scored when variety is wanted.
const VARIED_LINES: usize = 4;

/// How a [`Player`] chooses. The default always plays the best move found.
///
/// ```
/// use octello::{Engine, Game, Limits, Style};
///
/// let opening = || {
///     let mut engine = Engine::default();
///     engine.set_style(Style { variety: 200, seed: 7, ..Style::default() });
///     engine.play(&Game::default(), &Limits::depth(4)).best_move().cloned()
/// };
/// assert_eq!(opening(), opening());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// How well it plays.
    pub level: Level,
    /// Moves that score within this many hundredths of the best may be played instead.
    pub variety: u32,
    /// Any seed but 0 makes the choices repeatable, and makes a `variety` of 0 mean 50.
    pub seed: u64,
}

/// Chooses moves in a [`Style`]. An engine has one for its own `play`; more can share its tables.
#[derive(Clone, Debug)]
pub struct Player {
    style: Style,
    chance: StdRng,
}

impl Player {
    /// A player that has made no choice yet.
    pub fn new(style: Style) -> Self {
        let seed = if style.seed == 0 { random_seed() } else { style.seed };
        Self { style, chance: StdRng::seed_from_u64(seed) }
    }

    /// How it chooses.
    pub fn style(&self) -> Style {
        self.style
    }

    /// `limits` within those of the level, and with enough lines to choose among.
    pub(super) fn limits(&self, game: &Game, limits: &Limits) -> Limits {
        let handicap = self.style.level.handicap(game);
        let mut limits = limits.clone();
        if let Some(handicap) = handicap {
            tighten(&mut limits.depth, handicap.depth);
            tighten(&mut limits.nodes, handicap.nodes);
            tighten(&mut limits.move_time, LONGEST_THOUGHT);
            limits.lines = limits.lines.max(handicap.lines);
        }
        if self.variety(SEEDED_VARIETY) > 0 {
            limits.lines = limits.lines.max(VARIED_LINES);
        }
        limits
    }

    /// One of a book's lines. A drawn one counts as `contempt` hundredths worse than it is.
    pub(super) fn pick_from_book(&mut self, mut lines: Vec<Line>, contempt: i32) -> Option<Line> {
        let worth = |line: &Line| match line.score.value() {
            value if value.abs() < DRAWISH => i64::from(value) - i64::from(contempt),
            value => value.into(),
        };
        lines.sort_by_key(|line| -worth(line));
        let best = lines.first()?;
        let variety = self.variety(SEEDED_BOOK_VARIETY);
        let margin = if best.certainty == Certainty::Estimate { variety } else { 0 };
        let near = lines.iter().filter(|line| worth(best) - worth(line) <= margin.into()).count();
        Some(lines.swap_remove(if variety == 0 { 0 } else { self.chance.random_range(0..near) }))
    }

    fn variety(&self, seeded: u32) -> u32 {
        match self.style {
            Style { variety: 0, seed: 1.., .. } => seeded,
            Style { variety, .. } => variety,
        }
    }

    /// The index of the line to play, among a search's lines.
    pub(super) fn pick(&mut self, game: &Game, lines: &[Line]) -> usize {
        let best = &lines[0];
        if best.score == Score::Mate(1) {
            return 0;
        }
        let (worths, noise) = match self.style.level.handicap(game) {
            Some(handicap) => {
                handicap.worths(game, lines, self.chance.random_ratio(handicap.lapses, 100))
            }
            None => (lines.iter().map(|line| line.score.value()).collect(), 0),
        };
        // Variety never gives away any part of a proved result.
        let variety =
            if best.certainty == Certainty::Estimate { self.variety(SEEDED_VARIETY) } else { 0 };
        let noise = i64::from(variety).max(noise.into());
        if noise == 0 {
            return 0;
        }
        (0..worths.len())
            .max_by_key(|&index| i64::from(worths[index]) + self.chance.random_range(0..=noise))
            .unwrap_or(0)
    }
}

fn tighten<T: Ord + Copy>(limit: &mut Option<T>, most: T) {
    *limit = Some(limit.map_or(most, |limit| limit.min(most)));
}
