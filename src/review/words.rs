//! The names, scores and sentences that the terminal, the pictures and the annotations share.

use std::cmp::Ordering;

use super::findings::Review;
pub use super::scale::score_text;
use super::scale::{Fault, Scale};
use super::verdict::Verdict;
use crate::engine::{Certainty, Move, Variant};
use crate::game::Score;
use crate::record::{Record, player_tag};

/// A score short enough to stand on its square.
pub fn square_value(score: Score, certainty: Certainty) -> String {
    let discs = f64::from(score.value()) / 100.0;
    if certainty == Certainty::Estimate && discs.abs() < 9.95 {
        format!("{discs:+.1}").replace("-0.0", "+0.0")
    } else {
        format!("{discs:+.0}")
    }
}

/// Moves with spaces between them.
pub fn line_text(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Such as `1 move` or `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The seats in the order that they are named: Black first.
pub fn named_seats(variant: Variant) -> Vec<usize> {
    let mut seats: Vec<_> = (0..variant.seats()).collect();
    seats.sort_by_key(|&seat| player_tag(variant, seat));
    seats
}

/// Who played, Black or seat 1 first, if the record says.
pub fn title(record: &Record) -> Option<String> {
    let variant = record.game.variant();
    let tags: Vec<_> = named_seats(variant).into_iter().map(|it| player_tag(variant, it)).collect();
    tags.iter().find_map(|tag| record.tag(tag))?;
    let team = |first: usize| {
        let names = tags.iter().skip(first).step_by(2).map(|tag| record.tag(tag).unwrap_or("?"));
        let mut names: Vec<_> = names.collect();
        names.dedup();
        names.join(" and ")
    };
    Some(format!("{} vs {}", team(0), team(1)))
}

/// The event, place and date, as far as they are known.
pub fn occasion(record: &Record) -> Option<String> {
    let mut parts: Vec<_> = ["Event", "Site"].iter().filter_map(|tag| record.tag(tag)).collect();
    let date = record.tag("Date").and_then(|date| date.split('_').next());
    let date = date.map(|date| date.trim_end_matches(['.', '?']));
    parts.extend(date.filter(|date| !parts.iter().any(|part| part.contains(date))));
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// The players and the result.
pub fn heading(record: &Record) -> String {
    let players = title(record).unwrap_or_else(|| match record.game.variant() {
        Variant::Reversi(_) => "Black vs White".to_owned(),
        octi @ Variant::Octi(_) => format!("A game of {octi}"),
    });
    match record.result() {
        Some(decision) => format!("{players}, {decision}"),
        None => players,
    }
}

impl Verdict {
    /// Such as `23. g7??`.
    pub(crate) fn label(&self) -> String {
        format!("{}. {}{}", self.number, self.played, self.mark())
    }

    pub(crate) fn mark(&self) -> &'static str {
        self.fault().map_or("", Fault::mark)
    }

    /// One of this move's scores, as a review shows it.
    pub(crate) fn text_of(&self, score: Score) -> String {
        self.scale.score_text(score, self.is_exact)
    }

    /// The loss for a column of them.
    pub(crate) fn loss_text(&self) -> String {
        match self.loss() {
            0 => "-".to_owned(),
            loss => self.scale.loss_text(loss, self.is_exact),
        }
    }

    /// Such as `loses 12`.
    pub(crate) fn cost(&self) -> String {
        let chance = |score| match score {
            Score::Mate(1..) => "100%".to_owned(),
            Score::Mate(_) => "0%".to_owned(),
            Score::Centi(_) => self.text_of(score),
        };
        let (best, played) = (chance(self.best_score), chance(self.played_score));
        match (self.best_score, self.played_score, self.scale) {
            (.., Scale::Discs) => format!("loses {}", self.loss_text()),
            _ if !self.is_shown_worse() => "is not shown to be worse".to_owned(),
            (_, Score::Mate(..=0), _) if !self.lacks_proof() => "loses by force".to_owned(),
            (win @ Score::Mate(1..), ..) if !self.lacks_proof() => format!("misses a forced {win}"),
            (.., Scale::Chances) => format!("cuts the chance of winning from {best} to {played}"),
        }
    }

    /// Such as `23. g7?? loses 12 (best c2)`.
    pub(crate) fn criticism(&self) -> String {
        format!("{} {} (best {})", self.label(), self.cost(), self.best)
    }

    /// The reason and the better turn, each as a sentence, as far as they are known.
    pub(crate) fn lessons(&self) -> impl Iterator<Item = String> {
        let reason = self.reason.iter().map(|reason| format!("It {reason}."));
        reason.chain(self.best_in_words.iter().map(|words| format!("Better is to {words}.")))
    }

    /// What the scores rest on: `book`, `exact`, or such as `depth 18`.
    pub(crate) fn basis(&self) -> String {
        match (self.is_book, self.is_exact) {
            (true, _) => "book".to_owned(),
            (_, true) => "exact".to_owned(),
            _ => format!("depth {}", self.depth),
        }
    }

    /// Such as `depth 18: c2 d2 e1`.
    pub(crate) fn best_line(&self) -> String {
        format!("{}: {}", self.basis(), line_text(&self.line))
    }
}

impl Review {
    /// Such as `lost 18.50 discs in 30 moves`.
    pub(crate) fn account(&self, seat: usize) -> String {
        let (total, unit) =
            (self.scale().loss_text(self.total_loss(seat), true), self.scale().unit());
        format!("lost {total} {unit} in {}", counted(self.moves_of(seat).count(), "move"))
    }

    /// The opening, and the move that left the book, as sentences.
    pub(crate) fn introduction(&self) -> Option<String> {
        let name = self.opening.as_ref().map(|name| format!("Opening: {name}."));
        let exit = self.verdicts.iter().find(|it| Some(it.number) == self.left_book).map(|it| {
            format!("{} left the book with {}.", self.variant.seat_name(it.seat), it.label())
        });
        name.into_iter().chain(exit).reduce(|name, exit| format!("{name} {exit}"))
    }

    /// The turning point, as a sentence.
    pub(crate) fn conclusion(&self) -> Option<String> {
        let verdict = self.turning_point()?;
        let is_lost = self.scale().likely_result(verdict.played_score) == Ordering::Less;
        let what = if is_lost { "fell behind for good" } else { "let the lead go" };
        let how = match (verdict.is_exact, self.scale().likely_result(verdict.best_score)) {
            (true, Ordering::Greater) => "wins",
            (true, _) => "draws",
            (false, Ordering::Greater) => "keeps the lead",
            (false, _) => "holds",
        };
        let (seat, label) = (self.variant.seat_name(verdict.seat), verdict.label());
        Some(format!("{seat} {what} with {label}, where {} {how}.", verdict.best))
    }
}

/// A seat, and its player if the record names one.
pub fn player(record: &Record, seat: usize) -> String {
    let variant = record.game.variant();
    let seat_name = variant.seat_name(seat);
    record
        .tag(player_tag(variant, seat))
        .map_or_else(|| seat_name.to_owned(), |name| format!("{seat_name}, {name}"))
}
