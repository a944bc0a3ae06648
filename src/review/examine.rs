//! Searching a game: the book, the exact ending, a survey of the rest, and then deeper rounds around
//! the suspected mistakes. Each pass runs backwards, so that a search finds the table primed.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use super::explanation;
use super::findings::Review;
use super::scale::{Fault, Scale};
use super::sheet::{Row, Sheet};
use super::verdict::Verdict;
use crate::engine::book::BookChoice;
use crate::engine::{
    Book, Certainty, Control, Engine, Game, Goal, Limits, Line, Move, OpeningNames,
};
use crate::game::{Rules, Score};
use crate::platform::Instant;
use crate::record::move_count;

pub const GAME_TIME: Duration = Duration::from_secs(7);
/// Endings with so few empty squares are solved whatever the limits. It takes milliseconds.
const ALWAYS_SOLVED: u32 = 16;
/// One more empty square multiplies the time of a proof by about this.
const PROOF_GROWTH: u32 = 3;
/// No proof is tried with more empty squares, which a game that was cut short may end with.
const MOST_SOLVED: u32 = 30;
/// The percentage of the game's time that may go on proofs.
const PROOF_SHARE: u32 = 30;
/// The percentage of the time then left that goes to the survey, and to each later round.
const ROUND_SHARES: [u32; 3] = [25, 50, 90];
/// The check of a forced result looks this many turns further, since a slower win is still a win.
const SLOWER_RESULT_TURNS: u32 = 4;
/// The nodes for that check under a depth limit alone, since the result may lie far deeper.
const CHECK_NODES: u64 = 500_000;
const LEAST_MOVE_TIME: Duration = Duration::from_millis(2);
/// The `round` of a row that needs no more searches.
const SETTLED: usize = usize::MAX;

/// How a game is reviewed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// The depth, time or nodes for each position. A suspected mistake is searched again, one or two
    /// turns deeper and twice as long. The default has no limit, and leaves it to `game_time`.
    pub limits: Limits,
    /// The most time for the whole game, if `limits` sets none. The default is 7 s.
    pub game_time: Duration,
    /// The first move to judge, from 1, not counting passes.
    pub from: usize,
    /// It judges the opening. The default is the built-in book.
    pub book: Book,
    /// The names of openings.
    pub names: OpeningNames,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            game_time: GAME_TIME,
            from: 1,
            book: Book::default(),
            names: OpeningNames::default(),
        }
    }
}

/// Judges the moves of `game`. `on_progress` gets the share of the work that is done, from 0 to 1.
///
/// If `control` is stopped, the review ends at once, and covers the last moves of the game as far
/// back as it has come.
pub fn examine(
    engine: &mut Engine,
    game: &Game,
    settings: &Settings,
    control: &Control,
    mut on_progress: impl FnMut(f64),
) -> Review {
    engine.new_game();
    let mut examiner = Examiner::new(engine, game, settings, control, &mut on_progress);
    let left_book = examiner.read_book();
    examiner.prove_ending();
    examiner.survey();
    let scale = examiner.sheet.scale;
    examiner.look_again(1, &(scale.noise()..i32::MAX));
    if settings.limits.is_unbounded() {
        // The last of the time goes to the marks that could still be wrong.
        examiner.look_again(2, &(scale.noise() * 3 / 2..scale.least_loss(Fault::Blunder)));
    }
    let proved_depths = examiner.check_forced_results(move_count(game));
    examiner.sheet.meet_the_book();

    let mut verdicts = examiner.sheet.verdicts(move_count(game));
    for verdict in verdicts.iter_mut().filter(|it| it.unmatched_result().is_some()) {
        verdict.depth = proved_depths.get(&verdict.ply).copied().unwrap_or(0);
    }
    for verdict in verdicts.iter_mut().filter(|it| it.is_shown_worse()) {
        examiner.go_to(verdict.ply - examiner.sheet.rows[0].ply);
        verdict.reason = explanation::reason(&examiner.game, &verdict.refutation, &verdict.line);
        verdict.best_in_words = explanation::describe(&examiner.game, &verdict.best);
    }
    Review {
        variant: game.variant(),
        opening: game.opening(&settings.names).map(str::to_owned),
        left_book: verdicts.iter().find(|it| Some(it.ply) == left_book).map(|it| it.number),
        verdicts,
    }
}

struct Examiner<'a> {
    engine: &'a mut Engine,
    settings: &'a Settings,
    control: &'a Control,
    on_progress: &'a mut dyn FnMut(f64),
    started: Instant,
    moves: Vec<Move>,
    /// The game, at the position in hand.
    game: Game,
    sheet: Sheet,
}

impl<'a> Examiner<'a> {
    fn new(
        engine: &'a mut Engine,
        game: &Game,
        settings: &'a Settings,
        control: &'a Control,
        on_progress: &'a mut dyn FnMut(f64),
    ) -> Self {
        let (moves, mut number, mut game) = (game.moves(), move_count(game), game.clone());
        let mut rows = vec![Row::new(game.ply(), game.seat(), None)];
        while number >= settings.from.max(1)
            && let Some(played) = game.undo()
        {
            number -= usize::from(!played.is_pass());
            rows.push(Row::new(game.ply(), game.seat(), Some(played)));
        }
        rows.reverse();
        let sheet = Sheet { rows, scale: Scale::of(game.variant()) };
        Self { engine, settings, control, on_progress, started: Instant::now(), moves, game, sheet }
    }

    /// Fills in the rows that the book has. Returns the ply of the move that left it.
    fn read_book(&mut self) -> Option<usize> {
        for index in 0..self.sheet.rows.len() {
            self.go_to(index);
            if self.game.forced_pass().is_some() {
                continue;
            }
            let choices = self.settings.book.sound_choices(&self.game);
            let row = &mut self.sheet.rows[index];
            let Some(best) = choices.first() else { return (index > 0).then_some(row.ply) };
            (row.alternative, row.round) = (Some(best.line.clone()), SETTLED);
            let played = choices.iter().find(|it| it.line.moves.first() == row.played.as_ref());
            row.margin = best.margin().max(played.map_or(0, BookChoice::margin));
            row.book = played.map(|choice| choice.line.clone());
            if row.book.is_none() {
                return Some(row.ply);
            }
        }
        None
    }

    /// Solves the ending, as far back as the time for proofs allows.
    fn prove_ending(&mut self) {
        let mut allowance = Duration::ZERO;
        if self.settings.limits.is_unbounded() {
            allowance = self.settings.game_time / 100 * PROOF_SHARE;
        }
        let mut longest = Duration::ZERO;
        for index in (0..self.sheet.rows.len()).rev() {
            self.go_to(index);
            let left = allowance.saturating_sub(self.started.elapsed());
            let move_time = match self.game.empties() {
                _ if self.sheet.rows[index].round == SETTLED || self.control.is_stopped() => return,
                Some(..=ALWAYS_SOLVED) => None,
                _ if self.game.outcome().is_some() => None,
                Some(..=MOST_SOLVED) if longest * PROOF_GROWTH < left => Some(left),
                _ => return,
            };
            let limits = Limits { move_time, ..Limits::solve() };
            let report = self.engine.search(&self.game, &limits, &self.control.child(), |_| {});
            if report.best().certainty != Certainty::Exact {
                return;
            }
            longest = longest.max(report.elapsed);
            let row = &mut self.sheet.rows[index];
            (row.alternative, row.round) = (Some(report.best().clone()), SETTLED);
            self.report_progress(0, index);
        }
    }

    /// Searches every row that is not settled.
    fn survey(&mut self) {
        let rows = &self.sheet.rows;
        let mut open: Vec<_> = (0..rows.len()).filter(|&it| rows[it].round != SETTLED).collect();
        let deadline = self.deadline(0);
        while let Some(index) = open.pop() {
            let limits = self.limits(0, self.time_until(deadline) / (open.len() as u32 + 1));
            self.search(index, 0, &limits);
            if self.control.is_stopped() && index + 1 < self.sheet.rows.len() {
                self.sheet.rows.drain(..=index);
                break;
            }
        }
        self.sheet.back_up();
    }

    /// Searches deeper around each move with one of these losses. A deeper search may move a loss
    /// to another move, so this repeats until no new suspect turns up.
    fn look_again(&mut self, round: usize, losses: &Range<i32>) {
        let deadline = self.deadline(round);
        loop {
            let suspects = self.sheet.suspects(losses, round);
            for (done, &index) in suspects.iter().enumerate() {
                // Some time is kept for the suspects to come.
                let shares = suspects.len() - done + suspects.len() / 4 + 1;
                let time = self.time_until(deadline) / shares as u32;
                let is_late = self.settings.limits.is_unbounded() && time < LEAST_MOVE_TIME;
                if is_late || self.control.is_stopped() {
                    return self.sheet.back_up();
                }
                self.search(index, round, &self.limits(round, time));
            }
            self.sheet.back_up();
            if suspects.is_empty() {
                return;
            }
        }
    }

    /// Wherever one move has a forced result and the other an estimate, looks for that result in
    /// the other too. Returns, by ply, the turns within which there is proved to be none.
    fn check_forced_results(&mut self, last_number: usize) -> HashMap<usize, u32> {
        let mut depths = HashMap::new();
        while !self.control.is_stopped() {
            let unchecked = |it: &Verdict| {
                Some((it.ply, it.unmatched_result()?)).filter(|_| !depths.contains_key(&it.ply))
            };
            let verdicts = self.sheet.verdicts(last_number);
            let Some((ply, turns)) = verdicts.iter().rev().find_map(unchecked) else { break };
            // The played move's win would be the next mover's loss.
            let step = u32::from(turns > 0);
            let index = ply - self.sheet.rows[0].ply + step as usize;
            let turns = turns.unsigned_abs() - step + SLOWER_RESULT_TURNS;
            let depth = self.find_forced_result(index, turns);
            // A loss is backed up only if the move played into it is known to lose as well.
            if depth.is_none() && index + 1 < self.sheet.rows.len() {
                self.find_forced_result(index + 1, turns - 1);
            }
            depths.insert(ply, depth.map_or(0, |depth| depth + step));
            self.sheet.back_up();
        }
        depths
    }

    /// Keeps a forced result within `turns` as the row's alternative. If none is found, returns
    /// the turns within which there is proved to be none.
    fn find_forced_result(&mut self, index: usize, turns: u32) -> Option<u32> {
        self.go_to(index);
        let mut limits = self.limits(1, self.time_until(self.settings.game_time) / 3);
        (limits.goal, limits.depth) = (Goal::Solve, Some(turns));
        limits.nodes = limits.nodes.or(limits.move_time.is_none().then_some(CHECK_NODES));
        let report = self.engine.search(&self.game, &limits, &self.control.child(), |_| {});
        match report.best().score {
            Score::Centi(_) => return Some(report.best().depth),
            Score::Mate(_) => self.sheet.rows[index].alternative = Some(report.best().clone()),
        }
        None
    }

    /// Finds a row's alternative, and keeps it unless an earlier round went deeper.
    fn search(&mut self, index: usize, round: usize, limits: &Limits) {
        self.go_to(index);
        let played = self.sheet.rows[index].played.clone();
        let found = self.best_other_than(played.as_ref(), limits);
        let row = &mut self.sheet.rows[index];
        let depth = |line: &Option<Line>| line.as_ref().map(|line| line.depth);
        let is_proved = found.as_ref().is_some_and(|line| line.certainty == Certainty::Exact);
        if is_proved || depth(&found) >= depth(&row.alternative) {
            row.alternative = found;
        }
        row.round = round;
        self.report_progress(round, index);
    }

    fn best_other_than(&mut self, played: Option<&Move>, limits: &Limits) -> Option<Line> {
        let game = &self.game;
        let is_other =
            |turn: &Move| played.is_none_or(|played| !are_equivalent(game, turn, played));
        let mut limits = limits.clone();
        if played.is_some() && game.variant().moves_are_squares() {
            limits.only = game.legal_moves().ok()?.into_iter().filter(is_other).collect();
            limits.only.first()?;
        } else {
            // There may be too many turns to list, but one of the best two is not the played one.
            limits.lines = 1 + usize::from(played.is_some());
        }
        let report = self.engine.search(game, &limits, &self.control.child(), |_| {});
        report.lines.into_iter().find(|line| line.moves.first().is_none_or(is_other))
    }

    /// The limits of one search. `time` is its share of the game's.
    fn limits(&self, round: usize, time: Duration) -> Limits {
        let given = &self.settings.limits;
        if given.is_unbounded() {
            return Limits::time(time.max(LEAST_MOVE_TIME));
        }
        // Two turns in Reversi cost about what one does in Octi.
        let deeper = if self.game.variant().moves_are_squares() { 2 } else { 1 };
        Limits {
            depth: given.depth.map(|depth| depth.max(1).saturating_add(deeper * round as u32)),
            nodes: given.nodes.map(|nodes| nodes.saturating_mul(1 << round)),
            move_time: given.move_time.map(|time| time.saturating_mul(1 << round)),
            clock: given.clock,
            ..Limits::default()
        }
    }

    /// When a round that begins now must end, counting from the start of the review.
    fn deadline(&self, round: usize) -> Duration {
        let left = self.time_until(self.settings.game_time);
        self.started.elapsed().saturating_add(left / 100 * ROUND_SHARES[round])
    }

    fn time_until(&self, deadline: Duration) -> Duration {
        deadline.saturating_sub(self.started.elapsed())
    }

    fn go_to(&mut self, index: usize) {
        let ply = self.sheet.rows[index].ply;
        self.game.truncate(ply);
        for turn in &self.moves[self.game.ply()..ply] {
            // These moves have been played before.
            let _ = self.game.play(turn);
        }
    }

    fn report_progress(&mut self, round: usize, index: usize) {
        let done = if self.settings.limits.is_unbounded() {
            self.started.elapsed().div_duration_f64(self.settings.game_time.max(LEAST_MOVE_TIME))
        } else {
            (round as f64 + 1.0 - index as f64 / self.sheet.rows.len() as f64) / 2.0
        };
        (self.on_progress)(done.min(1.0));
    }
}

/// Whether two moves lead to the same position or, in Reversi, to reflections of one. An Octi turn has
/// many spellings.
pub fn are_equivalent(game: &Game, one: &Move, other: &Move) -> bool {
    match (game, one, other) {
        (Game::Reversi(history), Move::Reversi(one), Move::Reversi(other)) => {
            let after = |turn| history.position().play(turn).map(|it| it.canonical().0);
            after(*one) == after(*other)
        }
        (Game::Octi(history), Move::Octi(one), Move::Octi(other)) => {
            let after = |turn| history.rules().play(history.position(), turn).ok();
            after(one) == after(other)
        }
        (Game::Reversi(_) | Game::Octi(_), ..) => false,
    }
}
