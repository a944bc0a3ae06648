//! Ending a game early: by solving it, or because both engines agree on its result.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Certainty, Control, Engine, Game, Limits, Options};
use crate::game::{Outcome, Score, Team};
use crate::record::match_line::Evaluation;

const SOLVER_HASH_MB: usize = 16;

/// When a game ends early. By default it never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// A Reversi game is solved once it has this many empty squares.
    pub solve_at: Option<u32>,
    /// One side scores itself at least this far ahead, and the other as far behind.
    pub resign: Option<Agreement>,
    /// Both sides score themselves no further than this from level.
    pub draw: Option<Agreement>,
}

/// A score that both sides must report for several moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agreement {
    /// In hundredths of a disc or a prong.
    pub score: i32,
    /// For each side.
    pub moves: usize,
    /// The turns that must have been played first, the opening included.
    pub after: usize,
}

impl Adjudication {
    /// Beyond this a solve takes days.
    pub const MAX_EMPTIES: u32 = 36;

    pub fn needs_scores(&self) -> bool {
        self.resign.is_some() || self.draw.is_some()
    }

    /// The result that the engines agree on. `scores` are those of each team's moves so far.
    pub fn agreed(&self, ply: usize, scores: &[Vec<Option<Evaluation>>; 2]) -> Option<Outcome> {
        let holds = |rule: Agreement, team: Team, test: &dyn Fn(i32) -> bool| {
            let recent = scores[team.index()].iter().rev().take(rule.moves);
            let passed = recent.filter(|score| score.is_some_and(|it| test(hundredths(it))));
            ply >= rule.after && passed.count() == rule.moves
        };
        let teams = [Team::First, Team::Second];
        let winner = self.resign.and_then(|rule| {
            teams.into_iter().find(|&team| {
                holds(rule, team, &|score| score >= rule.score)
                    && holds(rule, !team, &|score| score <= -rule.score)
            })
        });
        let is_drawn = self.draw.is_some_and(|rule| {
            let is_level = |score| (-rule.score..=rule.score).contains(&score);
            teams.into_iter().all(|team| holds(rule, team, &is_level))
        });
        let reason = if winner.is_some() { "adjudicated win" } else { "adjudicated draw" };
        (winner.is_some() || is_drawn).then_some(Outcome { winner, margin: None, reason })
    }
}

/// A forced result is beyond any threshold.
fn hundredths(score: Evaluation) -> i32 {
    match score {
        Evaluation::Centi(centi) => centi,
        Evaluation::Mate { mate: 1.. } => i32::MAX,
        Evaluation::Mate { .. } => i32::MIN,
    }
}

/// Ends Reversi games with the score of perfect play.
pub struct Solver {
    engine: Engine,
    empties: u32,
}

impl Solver {
    pub fn new(empties: u32) -> Result<Self> {
        let engine = Engine::new(Options { hash_mb: SOLVER_HASH_MB, ..Options::default() })?;
        Ok(Self { engine, empties })
    }

    /// The exact result, unless the game has too many empty squares or the match is stopped.
    pub fn solve(&mut self, game: &Game, stop: &Control) -> Option<Outcome> {
        if game.empties()? > self.empties {
            return None;
        }
        let report = self.engine.search(game, &Limits::solve(), stop, |_| {});
        let (Score::Centi(score), Certainty::Exact) =
            (report.best().score, report.best().certainty)
        else {
            return None;
        };
        let margin = if game.team() == Team::First { score / 100 } else { -score / 100 };
        let winner = (margin != 0).then_some(if margin > 0 { Team::First } else { Team::Second });
        Some(Outcome { winner, margin: Some(margin), reason: "adjudicated by solving" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agreed(ply: usize, scores: [&[Option<i32>]; 2]) -> Option<Outcome> {
        let rules = Adjudication {
            solve_at: None,
            resign: Some(Agreement { score: 500, moves: 2, after: 0 }),
            draw: Some(Agreement { score: 10, moves: 2, after: 30 }),
        };
        let scores = scores.map(|it| it.iter().map(|score| score.map(Evaluation::Centi)).collect());
        rules.agreed(ply, &scores)
    }

    #[test]
    fn both_sides_must_agree_for_long_enough() {
        let ended = |winner, reason| Some(Outcome { winner, margin: None, reason });
        let (ahead, behind) = (&[Some(0), Some(500), Some(900)], &[Some(-500), Some(-700)]);
        assert_eq!(agreed(9, [ahead, behind]), ended(Some(Team::First), "adjudicated win"));
        assert_eq!(agreed(9, [behind, ahead]), ended(Some(Team::Second), "adjudicated win"));
        assert_eq!(agreed(9, [ahead, ahead]), None);
        assert_eq!(agreed(9, [ahead, &behind[1..]]), None);
        assert_eq!(agreed(9, [ahead, &[Some(-500), None, Some(-700)]]), None);
        assert_eq!(agreed(9, [ahead, &[Some(-499), Some(-700)]]), None);

        let level = &[Some(10), Some(-10)];
        assert_eq!(agreed(30, [level, level]), ended(None, "adjudicated draw"));
        assert_eq!(agreed(29, [level, level]), None);
        assert_eq!(agreed(30, [level, behind]), None);
    }
}
