//! Ways to compare two sets of values: a pair of games, and the time of a solve.

use std::time::{Duration, Instant};

use anyhow::Context;
use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::engine::{Clock, Engine, Game, Limits, Variant};
use crate::train::octi::{lead, press};

/// A game that lasts this many turns counts as drawn.
const LONGEST_GAME: usize = 400;
/// An opening is this many random turns, and must leave a score within the limit.
const OPENING_TURNS: std::ops::RangeInclusive<u32> = 4..=12;
const OPENING_LIMIT: i32 = 400;
/// A margin of this many discs counts as a whole win. Margins tell more than results do.
const CLEAR_MARGIN: f64 = 6.0;

/// A game of Octi ends at this lead. A stand-off is played out, since most games are decided in one.
const DECISIVE_LEAD: i32 = 600;

pub trait Trial {
    /// By how much set 0 does better than set 1, from -2 to 2. `select` puts a set in force.
    fn compare(&mut self, select: &dyn Fn(usize), random: &mut StdRng) -> anyhow::Result<f64>;
}

#[derive(Clone, Copy)]
pub enum Thinking {
    Nodes(u64),
    Clock(Clock),
}

/// One game with each colour, from the same opening.
pub struct Games {
    pub variant: Variant,
    pub thinking: Thinking,
    /// One for each set.
    pub engines: [Engine; 2],
}

impl Trial for Games {
    fn compare(&mut self, select: &dyn Fn(usize), random: &mut StdRng) -> anyhow::Result<f64> {
        select(0);
        let opening = self.opening(random)?;
        Ok(self.play(opening.clone(), 0, select)? - self.play(opening, 1, select)?)
    }
}

impl Games {
    fn opening(&mut self, random: &mut StdRng) -> anyhow::Result<Game> {
        loop {
            let mut game = Game::new(self.variant);
            for _ in 0..random.random_range(OPENING_TURNS) {
                let Some(turn) = game.legal_moves()?.choose(random).cloned() else { break };
                game.play(&turn)?;
            }
            self.engines[0].new_game();
            let score = self.engines[0].analyze(&game, &Limits::nodes(2000)).best().score;
            if game.outcome().is_none() && score.value().abs() <= OPENING_LIMIT {
                return Ok(game);
            }
        }
    }

    /// The result for the first team, from -1 to 1, when it has the set `first`.
    fn play(
        &mut self,
        mut game: Game,
        first: usize,
        select: &dyn Fn(usize),
    ) -> anyhow::Result<f64> {
        const SIGNS: [f64; 2] = [1.0, -1.0];
        self.engines.iter_mut().for_each(Engine::new_game);
        let mut thinking = [self.thinking; 2];
        while game.outcome().is_none() && game.ply() < LONGEST_GAME {
            let team = game.team().index();
            select(first ^ team);
            let limits = match thinking[team] {
                Thinking::Nodes(nodes) => Limits::nodes(nodes),
                Thinking::Clock(clock) => Limits::clock(clock),
            };
            let report = press(&mut self.engines[first ^ team], &game, &limits);
            if let Thinking::Clock(clock) = &mut thinking[team] {
                let Some(left) = clock.remaining.checked_sub(report.elapsed) else {
                    return Ok(-SIGNS[team]);
                };
                clock.remaining = left + clock.increment;
            }
            let score = report.best().score.value();
            if matches!(game, Game::Octi(_)) && score.abs() >= DECISIVE_LEAD {
                return Ok(SIGNS[team] * f64::from(lead(score as f32)));
            }
            game.play(report.best_move().context("a search found no move")?)?;
        }
        Ok(game.outcome().map_or(0.0, |outcome| match (outcome.margin, outcome.winner) {
            (Some(margin), _) => (f64::from(margin) / CLEAR_MARGIN).clamp(-1.0, 1.0),
            (None, winner) => winner.map_or(0.0, |team| SIGNS[team.index()]),
        }))
    }
}

/// One ending, solved with each set. Time is the cost, since nodes are not all as dear.
pub struct Solves {
    pub endings: Vec<Game>,
    pub engine: Engine,
}

impl Trial for Solves {
    fn compare(&mut self, select: &dyn Fn(usize), random: &mut StdRng) -> anyhow::Result<f64> {
        /// The ratio of times, as a logarithm, that counts as much as a won game.
        const CLEAR_GAIN: f64 = 0.1;
        let ending = self.endings.choose(random).context("no position has so many empties")?;
        let [first, second] = time_both(select, random, || {
            self.engine.new_game();
            let start = Instant::now();
            self.engine.analyze(ending, &Limits::solve());
            start.elapsed()
        });
        Ok(((second / first).ln() / CLEAR_GAIN).clamp(-2.0, 2.0))
    }
}

/// The seconds that `timed` gives with each set in force. None is zero.
pub fn time_both(
    select: &dyn Fn(usize),
    random: &mut StdRng,
    mut timed: impl FnMut() -> Duration,
) -> [f64; 2] {
    let mut seconds = [0.0; 2];
    // The second finds the caches warm, so each set is second half of the time.
    for set in if random.random() { [0, 1] } else { [1, 0] } {
        select(set);
        seconds[set] = timed().max(Duration::from_micros(1)).as_secs_f64();
    }
    seconds
}
