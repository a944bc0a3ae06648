//! A review as notes on the game's record.

use super::{Review, Verdict};
use crate::record::{Note, Record};

impl Review {
    /// `record`, which must be the game reviewed, with each move's score and mark and the better
    /// lines. [`Format::write`](crate::record::Format::write) puts them in PGN, GGF or SGF.
    pub fn annotate(&self, record: &Record) -> Record {
        let mut record = record.clone();
        record.notes = vec![Note::default(); record.game.ply()];
        let turning_point = self.turning_point().map(|verdict| verdict.number);
        for verdict in &self.verdicts {
            if let Some(note) = record.notes.get_mut(verdict.ply) {
                *note = self.note(verdict, Some(verdict.number) == turning_point);
            }
        }
        record.tags.set("Annotator", "Octello");
        if let Some(opening) = self.opening.as_ref().filter(|_| record.tag("Opening").is_none()) {
            record.tags.set("Opening", opening);
        }
        record
    }

    fn note(&self, verdict: &Verdict, is_turning_point: bool) -> Note {
        let is_criticised = is_turning_point || verdict.fault().is_some();
        let (cost, basis) = (verdict.cost(), verdict.basis());
        let best = format!("{} scores {}", verdict.best, verdict.text_of(verdict.best_score));
        let remarks = [
            (Some(verdict.number) == self.left_book).then(|| "Leaves the book.".to_owned()),
            is_turning_point.then(|| "The turning point.".to_owned()),
            is_criticised.then(|| format!("It {cost}; {best} ({basis}).")),
        ];
        Note {
            score: Some(verdict.played_score),
            mark: verdict.mark(),
            comment: remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
            better: if is_criticised { verdict.line.clone() } else { Vec::new() },
        }
    }
}
