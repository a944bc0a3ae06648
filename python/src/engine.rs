//! The searches behind `octello.Engine`, whose Python class has the defaults and the docstrings.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use octello::engine::{MAX_HASH_MB, MAX_THREADS, Weights};
use octello::platform::pool::{self, Order};
use octello::review::{self, Settings};
use octello::{Book, Control, Goal, Options, Report, Style, Variant};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::game::{Game, move_list};
use crate::limits::{Limits, seconds, within};
use crate::record::Record;
use crate::{background, value_error, warn};

type Object<'py> = Bound<'py, PyAny>;

/// Settings, and as many engines with them as have been needed at once. So calls may overlap, from
/// threads or from a callback. The locks are held only with the GIL, so a fork finds them free.
#[pyclass(module = "octello._octello", frozen)]
pub struct Engine {
    options: Options,
    book: Book,
    weights: Option<Weights>,
    idle: Mutex<Vec<octello::Engine>>,
    /// The parent of the running calls' controls.
    running: Mutex<Control>,
}

#[derive(FromPyObject)]
enum BookChoice {
    BuiltIn(bool),
    File(PathBuf),
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python,
        threads: i64,
        hash_mb: i64,
        book: BookChoice,
        weights: Option<&[u8]>,
    ) -> PyResult<Self> {
        let options = Options {
            threads: within("threads", threads, 1..=MAX_THREADS)?,
            hash_mb: within("hash_mb", hash_mb, 1..=MAX_HASH_MB)?,
            ..Options::default()
        };
        let book = match book {
            BookChoice::BuiltIn(true) => Book::default(),
            BookChoice::BuiltIn(false) => Book::none(),
            BookChoice::File(path) => py.detach(|| Book::open(&path)).map_err(value_error)?,
        };
        let weights = weights.map(Weights::from_bytes).transpose().map_err(value_error)?;
        let (idle, running) = Default::default();
        let engine = Self { options, book, weights, idle, running };
        // A table that cannot be had is reported here, and not by the first search.
        engine.lend(1, |_, _| Ok(()))?;
        Ok(engine)
    }

    fn analyze<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        limits: &Limits,
        #[pyo3(from_py_with = move_list)] moves: Vec<String>,
        on_progress: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let read = |text: &String| {
            let mut after = game.0.clone();
            after.play_text(text).map_err(value_error)?;
            Ok(after.moves().swap_remove(game.0.ply()))
        };
        let only = moves.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        self.search(py, &game.0, &limits.0.clone().with_only(only), on_progress)
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        limits: &Limits,
        wld: bool,
        on_progress: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        if game.0.empties().is_some() && limits.0.depth.is_some() {
            return Err(value_error(
                "Reversi is solved to the end: depth is for Octi, or for analyze",
            ));
        }
        let goal = if wld { Goal::SolveOutcome } else { Goal::Solve };
        self.search(py, &game.0, &limits.0.clone().with_goal(goal), on_progress)
    }

    fn play(
        &self,
        py: Python,
        game: Game,
        limits: &Limits,
        level: i64,
        variety: f64,
        seed: u64,
    ) -> PyResult<String> {
        let level = level.to_string().parse().map_err(value_error)?;
        if !(0.0..=100.0).contains(&variety) {
            return Err(value_error(format!("variety must be from 0 to 100, not {variety}")));
        }
        let style = Style { level, variety: (100.0 * variety).round() as u32, seed };
        self.check_weights(py, [game.0.variant()])?;
        let report = self.lend(1, |engines, control| {
            let work = |_: &dyn Fn(Infallible)| {
                let engine = &mut engines[0];
                // A new thread draws new entropy, so forked processes do not choose alike.
                engine.set_style(style);
                // A level's time is short, and none of it may go on unpacking the weights.
                engine.prepare(game.0.variant());
                engine.play_with(&game.0, &limits.0, &control.child(), |_| {})
            };
            background::run(py, control, work, |never| match never {})
        })?;
        Ok(report.best_move().ok_or_else(|| value_error("the game is over"))?.to_string())
    }

    /// A search that a stop has cut short or forestalled gives NaN.
    fn label(&self, games: &Object, limits: &Limits, jobs: i64) -> PyResult<Vec<f64>> {
        let (py, jobs) = (games.py(), within("jobs", jobs, 1..=MAX_THREADS)?);
        let copy = |game: PyResult<Object>| Ok(game?.extract::<Game>()?.0);
        let games = games.try_iter()?.map(copy).collect::<PyResult<Vec<_>>>()?;
        self.check_weights(py, games.iter().map(octello::Game::variant))?;
        let mut scores = vec![f64::NAN; games.len()];
        self.lend(jobs.min(games.len()), |engines, control| {
            let tasks = games.into_iter().zip(&mut scores).take_while(|_| !control.is_stopped());
            let label = |engine: &mut octello::Engine, (game, score): (octello::Game, &mut f64)| {
                engine.new_game();
                let report = engine.search(&game, &limits.0, &control.child(), |_| {});
                if !control.is_stopped() {
                    *score = report.best().score.to_f64();
                }
            };
            let work = |_: &dyn Fn(Infallible)| {
                let Ok(()) =
                    pool::run(engines, Order::AsFinished, tasks, label, Ok::<_, Infallible>);
            };
            background::run(py, control, work, |never| match never {})
        })?;
        Ok(scores)
    }

    /// The review's JSON, its picture, its page and the annotated record.
    fn review<'py>(
        &self,
        py: Python<'py>,
        record: &Record,
        limits: &Limits,
        game_time: Option<f64>,
        first_move: i64,
        on_progress: Option<Object<'py>>,
    ) -> PyResult<(Object<'py>, String, String, Record)> {
        let (record, mut settings) = (&record.0, Settings::default());
        let moves = record.game.moves().iter().filter(|it| !it.is_pass()).count();
        if moves == 0 {
            return Err(value_error("there are no moves to review: for a position, use analyze"));
        }
        settings.from = within("first_move", first_move, 1..=moves)?;
        (settings.limits, settings.book) = (limits.0.clone(), self.book.clone());
        if let Some(time) = game_time {
            if !limits.0.is_unbounded() {
                return Err(value_error("game_time cannot be used with depth, nodes or time"));
            }
            settings.game_time = seconds("game_time", time)?;
        }
        self.check_weights(py, [record.game.variant()])?;
        let review = self.lend(1, |engines, control| {
            let work = |announce: &dyn Fn(f64)| {
                review::examine(&mut engines[0], &record.game, &settings, control, announce)
            };
            let tell = |done| on_progress.iter().try_for_each(|it| it.call1((done,)).map(drop));
            background::run(py, control, work, tell)
        })?;
        let json = pythonize(py, &review.to_json(record))?;
        Ok((json, review.to_svg(record), review.to_html(record), Record(review.annotate(record))))
    }

    fn book_lines<'py>(&self, py: Python<'py>, game: Game) -> PyResult<Object<'py>> {
        Ok(pythonize(py, &self.book.lines(&game.0))?)
    }

    fn stop(&self) {
        std::mem::take(&mut *lock(&self.running)).stop();
    }
}

impl Engine {
    fn search<'py>(
        &self,
        py: Python<'py>,
        game: &octello::Game,
        limits: &octello::Limits,
        on_progress: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        self.check_weights(py, [game.variant()])?;
        let json = |mut report: Report| {
            if limits.goal == Goal::SolveOutcome {
                report.keep_outcomes_only();
            }
            PyResult::Ok(pythonize(py, &report)?)
        };
        let is_watched = on_progress.is_some();
        json(self.lend(1, |engines, control| {
            let work = |announce: &dyn Fn(Report)| {
                engines[0].search(game, limits, control, |report| {
                    if is_watched {
                        announce(report.clone());
                    }
                })
            };
            let tell = |report| match &on_progress {
                Some(callback) => callback.call1((json(report)?,)).map(drop),
                None => Ok(()),
            };
            background::run(py, control, work, tell)
        })?)
    }

    /// Lends out engines that remember no earlier search, and a control that `stop` reaches.
    fn lend<R>(
        &self,
        count: usize,
        work: impl FnOnce(&mut [octello::Engine], &Control) -> PyResult<R>,
    ) -> PyResult<R> {
        let take = |_| lock(&self.idle).pop().map_or_else(|| self.another(), Ok);
        let mut engines = (0..count).map(take).collect::<PyResult<Vec<_>>>()?;
        engines.iter_mut().for_each(octello::Engine::new_game);
        let control = lock(&self.running).child();
        let result = work(&mut engines, &control);
        lock(&self.idle).append(&mut engines);
        result
    }

    fn another(&self) -> PyResult<octello::Engine> {
        let mut engine = octello::Engine::new(self.options.clone())
            .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        engine.set_book(self.book.clone());
        Ok(engine.with_weights(self.weights.clone()))
    }

    fn check_weights(
        &self,
        py: Python,
        variants: impl IntoIterator<Item = Variant>,
    ) -> PyResult<()> {
        let Some(weights) = &self.weights else { return Ok(()) };
        variants.into_iter().find(|&it| !weights.serves(it)).map_or(Ok(()), |variant| {
            warn(py, format!("the weights are not for {variant}, which gets the built-in ones"))
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
