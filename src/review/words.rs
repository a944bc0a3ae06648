//! The names and scores that the terminal and the pictures share.

use super::{Fault, Review, Verdict};
use crate::engine::{Certainty, Line, Variant};
use crate::game::Score;
use crate::record::{Record, player_tag};

/// A score with its sign. One that is `settled` is a final count, with no fraction to show.
pub fn score_text(score: Score, settled: bool) -> String {
    match score {
        Score::Centi(value) if settled && value % 100 == 0 => format!("{:+}", value / 100),
        Score::Centi(value) => format!("{:+.2}", f64::from(value) / 100.0),
        Score::Mate(0) => "lost".to_owned(),
        Score::Mate(turns @ 1..) => format!("win in {turns}"),
        Score::Mate(turns) => format!("loss in {}", -turns),
    }
}

/// A score short enough to stand on its square.
pub fn square_value(line: &Line) -> String {
    let discs = f64::from(line.score.value()) / 100.0;
    if line.certainty == Certainty::Estimate && discs.abs() < 9.95 {
        format!("{discs:+.1}").replace("-0.0", "+0.0")
    } else {
        format!("{discs:+.0}")
    }
}

/// Who played, Black or seat 1 first, if the record says.
pub fn title(record: &Record) -> Option<String> {
    let variant = record.game.variant();
    let mut tags: Vec<_> = (0..variant.seats()).map(|seat| player_tag(variant, seat)).collect();
    tags.sort_unstable();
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
    match record.decision() {
        Some(decision) => format!("{players}, {decision}"),
        None => players,
    }
}

/// Hundredths as discs or prongs, with no fraction if they are `settled` and whole.
pub fn amount(hundredths: i32, settled: bool) -> String {
    score_text(Score::Centi(hundredths), settled).replace('+', "")
}

impl Verdict {
    /// Such as `23. g7??`.
    pub fn label(&self) -> String {
        format!("{}. {}{}", self.number, self.played, self.fault().map_or("", Fault::mark))
    }

    /// Such as `23. g7?? loses 12 (best c2)`.
    pub fn reproach(&self) -> String {
        let cost = match (self.best_score, self.played_score) {
            (_, Score::Mate(..=0)) => "loses by force".to_owned(),
            (Score::Mate(1..), _) => "misses a forced win".to_owned(),
            _ => format!("loses {}", amount(self.loss(), self.is_exact)),
        };
        format!("{} {cost} (best {})", self.label(), self.best)
    }
}

impl Review {
    /// Such as `lost 18.50 discs in 30 moves`.
    pub fn account(&self, seat: usize) -> String {
        let unit = self.variant.score_unit();
        let (total, moves) = (amount(self.total_loss(seat), true), self.moves_of(seat).count());
        format!("lost {total} {unit} in {moves} move{}", if moves == 1 { "" } else { "s" })
    }

    /// The seats in the order that they are named: Black first.
    pub fn seats(&self) -> Vec<usize> {
        let mut seats: Vec<_> = (0..self.variant.seats()).collect();
        seats.sort_by_key(|&seat| player_tag(self.variant, seat));
        seats
    }

    /// Where the game was lost, as a sentence.
    pub fn conclusion(&self) -> Option<String> {
        let verdict = self.turning_point()?;
        let (seat, label) = (self.variant.seat_name(verdict.seat), verdict.label());
        if verdict.played_score.value() >= 0 {
            return Some(format!("{seat} was behind from move {} on.", verdict.number + 1));
        }
        let how = match (verdict.is_exact, verdict.best_score.value()) {
            (true, 0) => format!("{} draws", verdict.best),
            (true, _) => format!("{} wins", verdict.best),
            (false, _) => format!("{} holds", verdict.best),
        };
        Some(format!("{seat} fell behind for good with {label}, where {how}."))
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
