//! Contempt: when play avoids a draw, and how its scores stay neutral meanwhile.

use super::{Control, Engine, Game, Goal, Limits, Line, Report};
use crate::game::Score;
use crate::search::Role;

/// The most contempt, either way.
pub const MAX_CONTEMPT: i32 = 1000;
/// The neutral search gets an eighth of a node limit, but no less than this if the limit allows.
const LEAST_SCORING_NODES: u64 = 10_000;

impl Engine {
    /// The hundredths by which [`Self::play`] dislikes a draw, if that has been set.
    pub fn contempt(&self) -> Option<i32> {
        self.contempt
    }

    /// Makes a draw worth this many hundredths less to [`Self::play`], up to [`MAX_CONTEMPT`]
    /// either way: a draw by rule in Octi, a drawn line of the book in Reversi. It changes the
    /// move, and never the score.
    ///
    /// `None` is the default. The engine then has contempt only in a stand-off in the full game of
    /// Octi, and only while it stands little worse.
    pub fn set_contempt(&mut self, hundredths: impl Into<Option<i32>>) {
        self.contempt = hundredths.into().map(|it| it.clamp(-MAX_CONTEMPT, MAX_CONTEMPT));
    }

    fn usual_contempt(&mut self, game: &Game) -> i32 {
        let history = match game {
            Game::Reversi(_) => return 0,
            Game::Octi(history) => history,
        };
        // With a draw at hand a search scores nothing below zero, so the evaluation judges.
        let standing = || self.evaluate(game).value();
        history.rules().stand_off_contempt(history.position(), history.earlier(), standing)
    }

    /// Searches with contempt, lets `choose` order the lines by the values so found, and then gives
    /// them neutral scores.
    pub(super) fn press(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_progress: impl FnMut(&Report),
        choose: impl FnOnce(&mut [Line]),
    ) -> Report {
        let contempt = self.contempt.unwrap_or_else(|| self.usual_contempt(game));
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
