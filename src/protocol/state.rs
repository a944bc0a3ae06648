//! What every dialect works on: the engine, the game and the options.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::inbox::Inbox;
use super::options::Preferences;
use super::output::Output;
use super::settings::Settings;
use crate::engine::{
    Book, Control, Engine, Game, Limits, Line, OptionsError, Report, Variant, Weights,
};
use crate::platform::Instant;
use crate::reversi::Colour;

/// Gives the bytes of a built-in weights file by its name, or else the cause.
type Fetch = Box<dyn FnMut(&str) -> Result<Vec<u8>, String> + Send>;

pub struct State {
    pub engine: Engine,
    pub game: Game,
    /// The book that was named. The engine has it too, while `OwnBook` is on.
    pub book: Book,
    pub preferences: Preferences,
    pub fetch_weights: Fetch,
    pub inbox: Arc<Inbox>,
    pub output: Arc<Output>,
}

/// Why a position is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To choose a move, with the book, level, variety and contempt that are set.
    Play,
    /// To tell the truth about it, at full strength.
    Analysis,
}

impl State {
    pub fn new(
        settings: &Settings,
        inbox: Arc<Inbox>,
        output: Arc<Output>,
    ) -> Result<Self, OptionsError> {
        let mut engine =
            Engine::new(settings.options.clone())?.with_weights(settings.weights.clone());
        engine.set_style(settings.style);
        engine.set_book(settings.book.clone());
        Ok(Self {
            engine,
            game: Game::new(settings.variant),
            book: settings.book.clone(),
            preferences: Preferences::default(),
            fetch_weights: Box::new(|_| Err("this build has none".to_owned())),
            inbox,
            output,
        })
    }

    pub fn new_game(&mut self, variant: Variant) {
        self.game = self.game_from(Game::new(variant));
        self.engine.new_game();
    }

    pub fn mover(&self) -> Colour {
        self.game.variant().colour(self.game.team())
    }

    /// `game` under this session's house rules.
    pub fn game_from(&self, mut game: Game) -> Game {
        game.set_house_draws(self.preferences.house_draws);
        game
    }

    /// Sets up the tables, weights and book, so that the first move need not.
    pub fn prepare(&mut self) -> Result<()> {
        self.require_weights()?;
        let played = (!self.preferences.analyse_mode).then_some(&self.game);
        self.engine.prepare_with_book(self.game.variant(), played);
        Ok(())
    }

    fn require_weights(&mut self) -> Result<()> {
        let variant = self.game.variant();
        if !self.engine.has_weights(variant) {
            let name = Weights::file_name(variant);
            let read =
                |file: Vec<u8>| Weights::from_bytes(&file).map_err(|it| format!("{name}: {it}"));
            let weights = (self.fetch_weights)(name).and_then(read);
            self.engine
                .set_weights(weights.map_err(|it| anyhow!("no weights for {variant}: {it}"))?);
        }
        Ok(())
    }

    /// Call this when `book` or `OwnBook` has changed.
    pub fn share_book(&mut self) {
        let book = if self.preferences.own_book { self.book.clone() } else { Book::none() };
        self.engine.set_book(book);
    }

    /// The move that the book would play, if it is in use.
    pub fn book_move(&mut self, limits: &Limits, contempt: i32) -> Option<Report> {
        (!self.preferences.analyse_mode)
            .then(|| self.engine.book_move(&self.game, limits, contempt))?
    }

    /// The book's moves, best first, if it is in use.
    pub fn book_lines(&self) -> Vec<Line> {
        if self.preferences.analyse_mode {
            Vec::new()
        } else {
            self.engine.book().playable_lines(&self.game)
        }
    }

    /// `limits` for those of its lines that the book has not given, if any are left.
    pub fn beside_book(&self, known: &[Line], limits: Limits) -> Option<Limits> {
        if known.is_empty() {
            return Some(limits);
        }
        let mut only = self.game.legal_moves().ok()?;
        only.retain(|turn| known.iter().all(|line| line.moves[0] != *turn));
        let lines = limits.lines.saturating_sub(known.len()).min(only.len());
        (lines > 0).then_some(Limits { lines, only, ..limits })
    }

    /// Searches the current position, and sends what `describe` makes of its progress and of its
    /// result.
    pub fn search(
        &mut self,
        purpose: Purpose,
        limits: &Limits,
        control: &Control,
        mut describe: impl FnMut(&Game, &Report) -> Option<String>,
    ) -> Result<Report> {
        let plays = purpose == Purpose::Play && !self.preferences.analyse_mode;
        let loading = Instant::now();
        self.require_weights()?;
        self.engine.begin_loading(self.game.variant());
        let Self { engine, game, output, .. } = self;
        let search = AssertUnwindSafe(|| {
            let mut last_shown = None;
            let mut show = |report: &Report| {
                let news = Some((report.nodes, report.lines.clone()));
                if news != last_shown {
                    last_shown = news;
                    if let Some(lines) = describe(game, report) {
                        output.send(lines);
                    }
                }
                if output.is_closed() {
                    control.stop();
                }
            };
            let answer = plays.then(|| engine.book_answer(game, limits)).flatten();
            let report = answer.unwrap_or_else(|| {
                // With no `isready`, a short first search would otherwise spend all its time loading.
                engine.finish_loading(game.variant());
                control.excuse(loading.elapsed());
                if plays {
                    engine.searched_answer(game, limits, control, &mut show)
                } else {
                    engine.search(game, limits, control, &mut show)
                }
            });
            show(&report);
            report
        });
        let report = catch_unwind(search).ok();
        if report.is_none() {
            // The tables may hold half a result.
            engine.new_game();
        }
        report.context("internal error: the search failed")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Protocol;
    use crate::protocol::inbox::{Signal, Triage};

    #[test]
    fn a_failed_search_is_an_error_and_the_next_one_works() {
        for (variant, threads) in [("othello", 1), ("othello", 4), ("octi", 4)] {
            let mut settings =
                Settings { variant: variant.parse().unwrap(), ..Settings::default() };
            settings.options.threads = threads;
            let output = Arc::new(Output::new(Box::new(|_| Ok(())), None));
            let triage = Triage { detect: |_| Protocol::Ugi, signal: |_, _| Signal::None };
            let inbox = Arc::new(Inbox::new(None, triage, Arc::clone(&output)));
            let mut state = State::new(&settings, inbox, output).unwrap();

            let fail = |_: &Game, _: &Report| panic!("a fault in the search");
            let limits = Limits::depth(3);
            let error = state.search(Purpose::Play, &limits, &Control::new(), fail).unwrap_err();
            assert_eq!(error.to_string(), "internal error: the search failed");

            let report =
                state.search(Purpose::Play, &limits, &Control::new(), |_, _| None).unwrap();
            assert_eq!(report.best().depth, 3);
        }
    }
}
