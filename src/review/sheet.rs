//! The positions of one game, each with its best alternative, and their values backed up by
//! negamax.

use std::ops::Range;

use super::{Fault, Scale, Verdict};
use crate::engine::{Certainty, Line, Move};
use crate::game::{Score, Team, Value, value};

/// The most moves in a line that follows the game.
const LONGEST_LINE: usize = 24;

/// One position. Values are for the team to move.
pub struct Row {
    pub ply: usize,
    pub seat: usize,
    /// `None` in the last position.
    pub played: Option<Move>,
    /// The best move apart from the played one, where there is a choice. In a proof or in the book
    /// it may be the played move too.
    pub alternative: Option<Line>,
    /// The book's line for the played move.
    pub book: Option<Line>,
    /// The loss that the book's error could account for.
    pub margin: Value,
    /// The last round of the review that has nothing to add here.
    pub round: usize,
    played_value: Value,
    loss: Value,
    is_played_exact: bool,
    is_exact: bool,
}

impl Row {
    pub fn new(ply: usize, seat: usize, played: Option<Move>) -> Self {
        Self {
            ply,
            seat,
            played,
            alternative: None,
            book: None,
            margin: 0,
            round: 0,
            played_value: 0,
            loss: 0,
            is_played_exact: true,
            is_exact: false,
        }
    }

    fn value(&self) -> Value {
        self.played_value + self.loss
    }

    fn team(&self) -> Team {
        Team::of_seat(self.seat)
    }

    /// The value of this position as that of the move by `team` that led to it.
    fn value_to(&self, team: Team) -> Value {
        let value = if team == self.team() { self.value() } else { -self.value() };
        // A forced result is one turn further away.
        if value::is_forced(value) { value - value.signum() } else { value }
    }

    fn alternative_value(&self) -> Option<Value> {
        let line = self.alternative.as_ref()?;
        // A search reports a game that is already won as won in one.
        let is_won = line.moves.is_empty() && line.score == Score::Mate(1);
        Some(if is_won { value::WIN } else { line.score.value() })
    }

    /// `next` is the position that the played move leads to.
    fn back_up(&mut self, next: Option<&Self>) {
        let alternative = self.alternative_value();
        let is_proved = |line: &Line| line.certainty == Certainty::Exact;
        let (book, searched) = (self.book.as_ref(), next.map(|next| next.value_to(self.team())));
        let played = book.map(|line| line.score.value()).or(searched);
        self.played_value = played.or(alternative).unwrap_or(value::DRAW);
        self.loss = alternative.map_or(0, |alternative| (alternative - self.played_value).max(0));
        self.is_played_exact = book.map_or(next.is_none_or(|next| next.is_exact), is_proved);
        self.is_exact = self.value() >= value::FORCED_WIN
            || self.is_played_exact && self.alternative.as_ref().is_none_or(is_proved);
    }
}

pub struct Sheet {
    /// In playing order. Never empty.
    pub rows: Vec<Row>,
    pub scale: Scale,
}

impl Sheet {
    pub fn back_up(&mut self) {
        let mut next = None;
        for row in self.rows.iter_mut().rev() {
            row.back_up(next);
            next = Some(&*row);
        }
    }

    /// The rows that `round` has yet to search, last first: each move with an unproved loss within
    /// `losses`, and the later position that its score comes from.
    pub fn suspects(&self, losses: &Range<i32>, round: usize) -> Vec<usize> {
        let lead = |value| self.scale.lead(Score::from_value(value));
        let (mut suspects, mut source) = (Vec::new(), self.rows.len() - 1);
        for (index, row) in self.rows.iter().enumerate().rev().filter(|(_, row)| row.loss > 0) {
            if row.book.is_none() && losses.contains(&(lead(row.value()) - lead(row.played_value)))
            {
                suspects.extend([source, index]);
            }
            source = index;
        }
        suspects.dedup();
        suspects.retain(|&index| {
            let Row { alternative, round: last_round, .. } = &self.rows[index];
            *last_round < round
                && alternative.as_ref().is_some_and(|it| it.certainty != Certainty::Exact)
        });
        suspects
    }

    /// The book and the search disagree a little about the position where the book ends. This takes
    /// the difference out of the next losses that are too small to mark, as far as they go, so that
    /// nobody is blamed for it and the book's values stand.
    pub fn meet_the_book(&mut self) {
        let Some(last) = self.rows.iter().rposition(|row| row.book.is_some()) else { return };
        let (book, searched) = self.rows.split_at_mut(last + 1);
        let (team, value) = (book[last].team(), book[last].played_value);
        let shift = searched[0].value_to(team) - value;
        let team = if shift > 0 { team } else { !team };
        let (mut excess, marked) = (shift.abs(), self.scale.least_loss(Fault::Inaccuracy));
        for row in searched.iter_mut().filter(|row| row.team() == team) {
            if !row.is_exact && row.loss < marked {
                let cut = excess.min(row.loss);
                (row.loss, excess) = (row.loss - cut, excess - cut);
            }
        }
        for index in (1..searched.len()).rev() {
            searched[index - 1].played_value = searched[index].value_to(searched[index - 1].team());
        }
    }

    /// `last_number` is the number of the game's last move.
    pub fn verdicts(&self, last_number: usize) -> Vec<Verdict> {
        let (mut verdicts, mut line, mut depth) = (Vec::new(), Vec::new(), 0);
        for row in self.rows.iter().rev() {
            let better = row.alternative.as_ref().filter(|_| row.loss > 0 || row.played.is_none());
            let refutation: Vec<_> = row.played.iter().cloned().chain(line).collect();
            line = match better.or(row.book.as_ref()) {
                Some(best) => best.moves.clone(),
                None => refutation.iter().take(LONGEST_LINE).cloned().collect(),
            };
            depth = row.alternative.as_ref().map_or(depth + 1, |line| line.depth);
            let Some(played) = row.played.clone().filter(|turn| !turn.is_pass()) else { continue };
            verdicts.push(Verdict {
                number: last_number - verdicts.len(),
                ply: row.ply,
                seat: row.seat,
                played_score: Score::from_value(row.played_value),
                best: line.first().unwrap_or(&played).clone(),
                best_score: Score::from_value(row.value()),
                played,
                line: line.clone(),
                depth,
                is_exact: row.is_exact && row.is_played_exact,
                is_book: row.book.is_some(),
                reason: None,
                best_in_words: None,
                refutation,
                margin: row.margin,
                scale: self.scale,
            });
        }
        verdicts.reverse();
        verdicts
    }
}
