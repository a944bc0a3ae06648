//! A user's book while it is worked on: its engines, its progress and its saves.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use serde_json::json;

use super::target::Target;
use crate::book::reversi::{Book, Class};
use crate::book::{Finding, Task};
use crate::cli::common::search::Resources;
use crate::cli::common::show;
use crate::engine::growth::{Tables, search_tasks};
use crate::engine::{Control, Engine, Game, Options};
use crate::game::History;
use crate::reversi::{BoardSize, Variant};
use crate::text::printable;

pub const DEFAULT_NODES: u64 = 50_000;
/// Fewer would not always finish the first depths.
pub const LEAST_NODES: u64 = 1000;

/// A book is saved this often, unless that would take more than a twentieth of the time.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
const WORK_PER_SAVE: u32 = 20;
/// How often a line of progress is written where stderr is no terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub struct Editor<'a> {
    pub book: Book,
    target: Target<'a>,
    engines: Vec<Engine>,
    spinner: ProgressBar,
    first_size: usize,
    searches: usize,
    started: Instant,
    next_save: Instant,
    next_log: Instant,
}

impl<'a> Editor<'a> {
    /// A book that is not there yet starts empty, on a board of this size.
    pub fn open(mut target: Target<'a>, size: BoardSize, resources: &Resources) -> Result<Self> {
        let mut book = target.book.take().unwrap_or_else(|| Book::new(size));
        book.back_up();
        let started = Instant::now();
        Ok(Self {
            first_size: book.len(),
            book,
            target,
            engines: engines(resources)?,
            spinner: show::spinner(),
            searches: 0,
            started,
            next_save: started + SAVE_INTERVAL,
            next_log: started + LOG_INTERVAL,
        })
    }

    pub fn threads(&self) -> usize {
        self.engines.len()
    }

    /// Does independent tasks, all of them unless `control` stops it or `end` comes.
    pub fn search_each(
        &mut self,
        mut tasks: &[Task<Class>],
        control: &Control,
        end: Option<Instant>,
    ) -> Result<()> {
        while !tasks.is_empty() && is_before(end) && !control.is_stopped() {
            let pause = Some(self.next_save);
            let goes_on = || is_before(end) && is_before(pause);
            let found = search_tasks(
                &mut self.engines,
                self.book.game,
                tasks,
                Tables::Warm,
                control,
                &goes_on,
            );
            tasks = &tasks[found.len()..];
            self.store(found)?;
        }
        Ok(())
    }

    /// Does tasks that depend on each other: all of them, or none if `control` stops it.
    pub fn search_all(&mut self, tasks: &[Task<Class>], control: &Control) -> Result<()> {
        let found =
            search_tasks(&mut self.engines, self.book.game, tasks, Tables::Warm, control, &|| true);
        if found.len() == tasks.len() { self.store(found) } else { Ok(()) }
    }

    /// Does the `repairs` of leaves that have become links, saves the book, and says what was done.
    pub fn finish(
        mut self,
        repairs: &[Task<Class>],
        control: &Control,
        as_json: bool,
    ) -> Result<()> {
        self.search_each(repairs, control, None)?;
        self.target.save(&mut self.book)?;
        self.spinner.finish_and_clear();
        let mut out = io::stdout();
        if as_json {
            let (positions, seconds) = (self.book.len(), self.started.elapsed().as_secs_f64());
            let (added, searches) = (positions - self.first_size, self.searches);
            let json = json!({ "positions": positions, "added": added, "searches": searches, "seconds": seconds });
            return show::write_json(&mut out, &json);
        }
        let (file, time) =
            (self.target.path.to_string_lossy(), show::seconds(self.started.elapsed()));
        Ok(writeln!(out, "{}: {} in {time}", printable(&file), self.progress())?)
    }

    fn store(&mut self, found: Vec<Finding<Class>>) -> Result<()> {
        self.searches += found.iter().filter(|finding| finding.best.is_some()).count();
        for finding in found {
            self.book.store(finding);
        }
        let now = Instant::now();
        if now >= self.next_save {
            self.target.save(&mut self.book)?;
            self.next_save = Instant::now() + SAVE_INTERVAL.max(WORK_PER_SAVE * now.elapsed());
        }
        self.spinner.set_message(self.progress());
        if self.spinner.is_hidden() && now >= self.next_log {
            self.next_log = now + LOG_INTERVAL;
            // The work goes on even if nobody is listening.
            let _ = writeln!(io::stderr(), "{}", self.progress());
        }
        Ok(())
    }

    fn progress(&self) -> String {
        let [positions, added, searches] =
            [self.book.len(), self.book.len() - self.first_size, self.searches]
                .map(|count| show::count(count as u64));
        format!("{positions} positions, {added} new, from {searches} searches")
    }
}

/// A game that a book for this board can hold.
pub fn on_board(game: &Game, size: BoardSize) -> Result<&History<Variant>> {
    match game {
        Game::Reversi(history) if history.rules().size == size => Ok(history),
        Game::Reversi(_) | Game::Octi(_) => {
            let (variant, width) = (game.variant(), size.width());
            bail!("it is {variant}, and the book is for Reversi on {width}x{width}")
        }
    }
}

fn is_before(end: Option<Instant>) -> bool {
    end.is_none_or(|end| Instant::now() < end)
}

/// An engine for each thread, with its share of the memory. Many short searches side by side waste
/// less than threads that share one.
pub fn engines(resources: &Resources) -> Result<Vec<Engine>> {
    let all = resources.engine()?.options().clone();
    let share = Options { threads: 1, hash_mb: all.hash_mb.div_ceil(all.threads), ..all };
    let engine = |_| {
        let mut engine = resources.engine()?;
        engine.set_options(share.clone())?;
        Ok(engine)
    };
    (0..all.threads).map(engine).collect()
}
