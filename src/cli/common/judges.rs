//! Judging many moves or games side by side. Each gets one thread, so that a verdict is repeatable.

use anyhow::Result;

use super::interrupt::{self, Interrupt};
use super::search::Resources;
use super::{jobs, show};
use crate::engine::{Control, Engine, Game};
use crate::platform::Draft;
use crate::record::move_count;
use crate::review::{self, Settings, Verdict};

pub struct Judges {
    engines: Vec<Engine>,
    interrupt: Interrupt,
}

impl Judges {
    pub fn new(resources: &Resources) -> Result<Self> {
        let engines = resources.shared_among(resources.cores())?;
        Ok(Self { engines, interrupt: Interrupt::catch()? })
    }

    /// The result of `work` on each task, in order. Ctrl-C ends the process, since a part of a
    /// ranking or a list would mislead.
    pub fn map<T: Send, R: Send>(
        &mut self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Engine, &T, &Control) -> R + Sync,
    ) -> Result<Vec<R>> {
        let (spinner, mut results) = (show::spinner(), Vec::new());
        jobs::in_order(&mut self.engines, &self.interrupt, None, tasks, work, |_, result| {
            results.push(result);
            spinner.set_message(format!("searching: {} done", results.len()));
            Ok(())
        })?;
        spinner.finish_and_clear();
        if self.interrupt.happened() {
            Draft::discard_all_and_exit(interrupt::STATUS);
        }
        Ok(results)
    }

    /// The verdict on the last move of each game.
    pub fn last_moves(
        &mut self,
        games: impl Iterator<Item = Game> + Send,
        settings: &Settings,
    ) -> Result<Vec<Option<Verdict>>> {
        self.map(games, |engine, game, control| last_move(engine, game, settings, control))
    }
}

/// The verdict on the last move of `game`, as a review gives it.
pub fn last_move(
    engine: &mut Engine,
    game: &Game,
    settings: &Settings,
    control: &Control,
) -> Option<Verdict> {
    let settings = Settings { from: move_count(game), ..settings.clone() };
    review::examine(engine, game, &settings, control, |_| {}).verdicts.pop()
}
