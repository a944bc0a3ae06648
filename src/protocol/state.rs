//! What every dialect works on: the engine, the game and the options.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::Settings;
use super::inbox::Inbox;
use super::options::Preferences;
use super::output::Output;
use crate::engine::{
    Book, Certainty, Control, Engine, Game, Limits, Line, Move, OptionsError, Player, Report,
    Variant, Weights,
};
use crate::game::{Rules, Score};
use crate::reversi::Colour;

pub struct State {
    pub engine: Engine,
    pub player: Player,
    pub game: Game,
    pub book: Book,
    pub preferences: Preferences,
    pub fetch_weights: Box<dyn FnMut(Variant) -> Result<Weights, String> + Send>,
    pub inbox: Arc<Inbox>,
    pub output: Arc<Output>,
}

/// Why a position is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To choose a move, with the book, the level and the variety that are set.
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
        Ok(Self {
            engine: Engine::new(settings.options.clone())?.with_weights(settings.weights.clone()),
            player: Player::new(settings.style),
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
        self.engine.prepare(self.game.variant());
        self.book_lines();
        Ok(())
    }

    fn require_weights(&mut self) -> Result<()> {
        let variant = self.game.variant();
        if !self.engine.has_weights(variant) {
            let weights = (self.fetch_weights)(variant);
            self.engine
                .set_weights(weights.map_err(|it| anyhow!("no weights for {variant}: {it}"))?);
        }
        Ok(())
    }

    /// The move that the book would play, if it is in use.
    pub fn book_move(&mut self, contempt: i32) -> Option<Report> {
        let Self { player, book, game, preferences, .. } = self;
        preferences.own_book.then(|| player.book_move(book, game, contempt))?
    }

    /// The book's moves, best first, if it is in use.
    pub fn book_lines(&self) -> Vec<Line> {
        if self.preferences.own_book { self.book.playable_lines(&self.game) } else { Vec::new() }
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
    /// result. Unless the game is over the result has a legal move, even if the search fails.
    pub fn search(
        &mut self,
        purpose: Purpose,
        limits: &Limits,
        control: &Control,
        mut describe: impl FnMut(&Game, &Report) -> Option<String>,
    ) -> Result<Report> {
        if purpose == Purpose::Play
            && Book::may_answer(limits)
            && let Some(report) = self.book_move(self.engine.contempt(self.game.variant()))
        {
            if let Some(lines) = describe(&self.game, &report) {
                self.output.send(lines);
            }
            return Ok(report);
        }
        self.require_weights()?;
        let Self { engine, player, game, output, .. } = self;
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
            let report = match purpose {
                Purpose::Play => player.choose(engine, game, limits, control, &mut show),
                Purpose::Analysis => {
                    engine.search_with_contempt(0, game, limits, control, &mut show)
                }
            };
            show(&report);
            report
        });
        Ok(catch_unwind(search).unwrap_or_else(|_| {
            engine.new_game();
            unsearched(game, limits)
        }))
    }
}

fn unsearched(game: &Game, limits: &Limits) -> Report {
    let any_move = match game {
        Game::Reversi(history) => history.rules().any_turn(history.position()).map(Move::from),
        Game::Octi(history) => history.rules().any_turn(history.position()).map(Move::from),
    };
    let moves = limits.only.first().cloned().or(any_move).into_iter().collect();
    let line = Line::new(Score::Centi(0), Certainty::Estimate, 0, moves);
    Report {
        lines: vec![line],
        selective_depth: 0,
        nodes: 0,
        elapsed: Duration::ZERO,
        hash_full: 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_search_still_gives_a_legal_move_and_the_next_one_works() {
        for (variant, threads) in [("othello", 1), ("othello", 4), ("octi", 4)] {
            let mut settings =
                Settings { variant: variant.parse().unwrap(), ..Settings::default() };
            settings.options.threads = threads;
            let output = Arc::new(Output::new(Box::new(|_| Ok(())), None));
            let inbox = Arc::new(Inbox::new(None, Arc::clone(&output)));
            let mut state = State::new(&settings, inbox, output).unwrap();

            let fail = |_: &Game, _: &Report| panic!("a fault in the search");
            let report =
                state.search(Purpose::Play, &Limits::default(), &Control::new(), fail).unwrap();
            assert_eq!(report.nodes, 0);
            state.game.play(report.best_move().unwrap()).unwrap();

            let limits = Limits { depth: Some(3), ..Limits::default() };
            let report =
                state.search(Purpose::Play, &limits, &Control::new(), |_, _| None).unwrap();
            assert_eq!(report.best().depth, 3);
        }
    }
}
