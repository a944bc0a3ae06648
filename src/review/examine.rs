//! Searching every position of a game, last first, so that each search finds the table primed.

use std::time::{Duration, Instant};

use super::{Review, Verdict};
use crate::engine::{Certainty, Control, Engine, Game, Goal, Limits, Line, Move};
use crate::game::Score;
use crate::record::move_count;

/// With no limits given, the time for the whole game, and the part that may go on proofs.
const GAME_TIME: Duration = Duration::from_millis(6500);
const PROOF_TIME: Duration = Duration::from_millis(2500);
const LEAST_MOVE_TIME: Duration = Duration::from_millis(20);
/// Endings with so few empty squares are solved whatever the limits. It takes milliseconds.
const ALWAYS_SOLVED: u32 = 16;
/// One more empty square multiplies the time of a proof by about this.
const PROOF_GROWTH: u32 = 3;

/// Judges the moves of `game` from the one numbered `from`. `limits` are for each position; with
/// none, the game gets a fixed time. `on_move` is called as each move is done.
pub fn examine(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    from: usize,
    mut on_move: impl FnMut(),
) -> Review {
    engine.new_game();
    let mut examiner = Examiner { engine, limits, started: Instant::now(), is_proving: true };
    let (mut game, mut number) = (game.clone(), move_count(game));
    let mut verdicts = Vec::new();
    // The proved score after the move in hand, and the team that it is for.
    let mut proved = None;
    while number >= from {
        let after = game.position();
        let Some(played) = game.undo() else { break };
        if played.is_pass() {
            continue;
        }
        let known = proved
            .map(|(score, team): (Score, _)| if team == game.team() { score } else { -score });
        let verdict = examiner.judge(&mut game, played, &after, known, number, number + 1 - from);
        // A mate counts the turns to the end, so it does not carry over as it is.
        let carries_over = verdict.is_exact && game.variant().keeps_score();
        proved = carries_over.then_some((verdict.best_score, verdict.team()));
        verdicts.push(verdict);
        number -= 1;
        on_move();
    }
    verdicts.reverse();
    Review { variant: game.variant(), verdicts }
}

struct Examiner<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    started: Instant,
    /// Whether the next proof is likely to fit in the time for proofs.
    is_proving: bool,
}

impl Examiner<'_> {
    /// `played` leads from `game` to the position `after`, and is worth `known` if that is proved.
    fn judge(
        &mut self,
        game: &mut Game,
        played: Move,
        after: &str,
        known: Option<Score>,
        number: usize,
        moves_left: usize,
    ) -> Verdict {
        let (best, limits) = self.prove(game).unwrap_or_else(|| {
            let limits = self.limits_for_one_of(moves_left);
            (self.search(game, &limits), limits)
        });
        let choice = best.moves.first().unwrap_or(&played).clone();
        let is_proved = |line: &Line| line.certainty == Certainty::Exact;
        let is_best = leads_to(game, &choice, after);
        let (played_score, is_played_exact) = match known {
            Some(score) => (score, true),
            None if is_best => (best.score, is_proved(&best)),
            None => {
                // The same depth makes the two scores comparable.
                let depth = (best.certainty == Certainty::Estimate).then_some(best.depth.max(1));
                let depth = depth.or(limits.depth);
                let line =
                    self.search(game, &Limits { depth, only: vec![played.clone()], ..limits });
                (line.score, is_proved(&line))
            }
        };
        let is_worse = !is_best && played_score < best.score;
        Verdict {
            number,
            seat: game.seat(),
            best: if is_worse { choice } else { played.clone() },
            best_score: if is_worse { best.score } else { played_score },
            played,
            played_score,
            is_exact: is_played_exact && is_proved(&best),
        }
    }

    /// Solves an ending that is short enough, and gives the limits that did it.
    fn prove(&mut self, game: &Game) -> Option<(Line, Limits)> {
        let move_time = match game.empties()? {
            ..=ALWAYS_SOLVED => None,
            _ if self.is_proving && self.limits.is_unbounded() => {
                Some(PROOF_TIME.checked_sub(self.started.elapsed())?)
            }
            _ => return None,
        };
        let limits = Limits { goal: Goal::Solve, move_time, ..Limits::default() };
        let began = Instant::now();
        let line = self.search(game, &limits);
        let is_proved = line.certainty == Certainty::Exact;
        self.is_proving =
            is_proved && self.started.elapsed() + began.elapsed() * PROOF_GROWTH < PROOF_TIME;
        is_proved.then_some((line, limits))
    }

    fn limits_for_one_of(&self, moves: usize) -> Limits {
        if !self.limits.is_unbounded() {
            return self.limits.clone();
        }
        // A move may need a second search, which the table makes shorter.
        let share = GAME_TIME.saturating_sub(self.started.elapsed()) / moves as u32 * 4 / 5;
        Limits { move_time: Some(share.max(LEAST_MOVE_TIME)), ..Limits::default() }
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Line {
        self.engine.search(game, limits, &Control::new(), |_| {}).best().clone()
    }
}

/// An Octi turn has many spellings, so moves are compared by their results.
fn leads_to(game: &mut Game, turn: &Move, position: &str) -> bool {
    let ply = game.ply();
    let is_same = game.play(turn).is_ok() && game.position() == position;
    game.truncate(ply);
    is_same
}
