//! Choosing a move: the book, the style and contempt.

use std::time::Duration;

use super::{
    Book, Control, Engine, Game, Goal, Level, Limits, Line, Player, Report, Style, Variant,
};
use crate::game::Score;
use crate::search::Role;

/// The most contempt, either way.
pub const MAX_CONTEMPT: i32 = 1000;
/// The neutral search gets an eighth of a node limit, but no less than this if the limit allows.
const LEAST_SCORING_NODES: u64 = 10_000;

impl Engine {
    /// Chooses a move, with the engine's [style](Self::set_style), [book](Self::set_book) and
    /// [contempt](Self::set_contempt). The line chosen comes first, and every score is neutral.
    ///
    /// ```
    /// use octello::{Engine, Game, Limits};
    ///
    /// let mut game = Game::new("octi".parse()?);
    /// let report = Engine::default().play(&game, &Limits::nodes(5000));
    /// game.play(report.best_move().ok_or("the game is over")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, game: &Game, limits: &Limits) -> Report {
        self.play_with(game, limits, &Control::new(), |_| {})
    }

    /// [`Self::play`], with a control and progress as in [`Self::search`]. An answer from the book
    /// has no progress and no nodes.
    pub fn play_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        if Book::may_answer(limits)
            && let Some(answer) = self.book_move(game, limits, self.contempt(game.variant()))
        {
            return answer;
        }
        let mut player = self.player.clone();
        let report = player.choose(self, game, limits, control, on_progress);
        self.player = player;
        report
    }

    /// The book's answer, unless a search within these limits would be better founded.
    pub(crate) fn book_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        contempt: i32,
    ) -> Option<Report> {
        let outranks = self.book.outranks(game, limits, &self.options);
        outranks.then(|| self.player.book_move(&self.book, game, contempt))?
    }

    /// How [`Self::play`] chooses.
    pub fn style(&self) -> Style {
        self.player.style()
    }

    /// Sets the level, variety and seed of [`Self::play`]. A seed's choices begin again.
    pub fn set_style(&mut self, style: Style) {
        self.player = Player::new(style);
    }

    /// The book that [`Self::play`] answers from.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Replaces the built-in books with another, or with [`Book::none`].
    pub fn set_book(&mut self, book: Book) {
        self.book = book;
    }

    /// The hundredths by which [`Self::play`] dislikes a draw in a variant. Until it is set, that
    /// is 0 except in the full game of Octi.
    pub fn contempt(&self, variant: Variant) -> i32 {
        self.contempt.unwrap_or(match variant {
            Variant::Reversi(_) => 0,
            Variant::Octi(variant) => variant.usual_contempt(),
        })
    }

    /// Makes a draw worth this many hundredths less to [`Self::play`], up to [`MAX_CONTEMPT`]
    /// either way: a draw by rule in Octi, a drawn line of the book in Reversi. It changes the
    /// move, and never the score.
    pub fn set_contempt(&mut self, hundredths: i32) {
        self.contempt = Some(hundredths.clamp(-MAX_CONTEMPT, MAX_CONTEMPT));
    }

    /// Searches with contempt, lets `choose` order the lines by the values so found, and then gives
    /// them neutral scores.
    fn press(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_progress: impl FnMut(&Report),
        choose: impl FnOnce(&mut [Line]),
    ) -> Report {
        let contempt = self.contempt(game.variant());
        let is_biased = contempt != 0
            && game.variant().has_draws_by_rule()
            && limits.goal == Goal::Play
            && !limits.is_unbounded();
        let neutral = is_biased.then(|| {
            let nodes = limits.nodes.map(|all| (all / 8).max(all.min(LEAST_SCORING_NODES)));
            let limits = Limits { nodes, ..limits.clone() };
            self.search_as(Role::Scoring, game, &limits, control, &mut |_| {})
        });
        let shown = |report: Report| match &neutral {
            Some(neutral) => rescored(report, neutral),
            None => report,
        };
        if let Some(mut report) = neutral.clone().filter(|_| control.is_stopped()) {
            choose(&mut report.lines);
            return report;
        }
        let on_progress = |report: &Report| on_progress(&shown(report.clone()));
        let mut report = self.search_with_contempt(contempt, game, limits, control, on_progress);
        choose(&mut report.lines);
        shown(report)
    }
}

impl Player {
    /// [`Engine::play_with`] in this player's style, and without the book.
    pub fn choose(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        engine.press(game, &self.limits(game, limits), control, on_progress, |lines| {
            let chosen = self.pick(game, lines);
            lines[..=chosen].rotate_right(1);
        })
    }

    /// Answers from the book, with the chosen line alone. Outside the book and below full strength
    /// there is no answer. A drawn line counts as `contempt` hundredths worse than it is.
    pub fn book_move(&mut self, book: &Book, game: &Game, contempt: i32) -> Option<Report> {
        if self.style().level < Level::FULL {
            return None;
        }
        let line = self.pick_from_book(book.playable_lines(game), contempt)?;
        let (selective_depth, lines) = (line.depth, vec![line]);
        Some(Report { lines, selective_depth, nodes: 0, elapsed: Duration::ZERO, hash_full: 0 })
    }
}

/// `report` with the scores of a neutral search. A move that has no line there takes the score of
/// the line in its place. A forced result owes nothing to contempt, and stays.
fn rescored(mut report: Report, neutral: &Report) -> Report {
    for (place, line) in report.lines.iter_mut().enumerate() {
        let same = neutral.lines.iter().find(|it| it.moves.first() == line.moves.first());
        let source = same.unwrap_or(&neutral.lines[place.min(neutral.lines.len() - 1)]);
        if let Score::Centi(_) = line.score {
            (line.score, line.certainty) = (source.score, source.certainty);
        }
    }
    report.elapsed += neutral.elapsed;
    report
}
