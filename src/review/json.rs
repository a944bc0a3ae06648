//! A review, and the summary of many, as JSON.

use serde_json::{Value, json};

use super::summary::{Account, Summary};
use super::words::named_seats;
use super::{Fault, Review, Scale, Verdict};
use crate::engine::Move;
use crate::engine::json::units;
use crate::game::Score;
use crate::record::{Record, player_tag, position_at};

/// In Octi's `loss`, no advantage counts for more than this, not even a forced win.
const DECISIVE: i32 = 2000;

impl Review {
    /// The fields of `review --json`. `record`, the game reviewed, gives the names, the positions
    /// and the result.
    pub fn to_json(&self, record: &Record) -> Value {
        let player = |seat: usize| {
            let mut player = json!({
                "player": self.variant.seat_name(seat),
                "name": record.tag(player_tag(self.variant, seat)),
                "loss": units(self.moves_of(seat).map(score_loss).sum()),
                "worst": self.worst(seat).iter().map(|verdict| verdict.number).collect::<Vec<_>>(),
            });
            if self.scale() == Scale::Chances {
                player["chance_loss"] = units(self.total_loss(seat)).into();
            }
            player
        };
        json!({
            "variant": self.variant.to_string(),
            "result": record.result().map(|result| result.to_string()),
            "opening": self.opening,
            "left_book": self.left_book,
            "players": named_seats(self.variant).into_iter().map(player).collect::<Vec<_>>(),
            "turning_point": self.turning_point().map(|verdict| verdict.number),
            "moves": self.verdicts.iter().map(|it| turn(self, record, it)).collect::<Vec<_>>(),
        })
    }
}

fn turn(review: &Review, record: &Record, verdict: &Verdict) -> Value {
    let mut turn = json!({
        "number": verdict.number,
        "player": review.variant.seat_name(verdict.seat),
        "position": position_at(&record.game, verdict.ply),
        "played": verdict.played.to_string(),
        "played_score": units(verdict.played_score.value()),
        "best": verdict.best.to_string(),
        "score": units(verdict.best_score.value()),
        "loss": units(score_loss(verdict)),
        "mark": verdict.fault().map(Fault::mark),
        "line": verdict.line.iter().map(Move::to_string).collect::<Vec<_>>(),
        "depth": verdict.depth,
        "exact": verdict.is_exact,
        "book": verdict.is_book,
    });
    if review.scale() == Scale::Chances {
        let chance = |score| units(5000 + Scale::Chances.lead(score)).into();
        turn["played_chance"] = chance(verdict.played_score);
        turn["chance"] = chance(verdict.best_score);
        turn["chance_loss"] = units(verdict.loss()).into();
    }
    turn
}

/// The loss in the units of the scores.
fn score_loss(verdict: &Verdict) -> i32 {
    let capped = |score: Score| score.value().clamp(-DECISIVE, DECISIVE);
    match verdict.scale {
        Scale::Discs => verdict.loss(),
        Scale::Chances => capped(verdict.best_score) - capped(verdict.played_score),
    }
}

pub fn summary(summary: &Summary) -> Value {
    let worst = |(game, verdict): &(usize, Verdict)| {
        json!({
            "game": game,
            "number": verdict.number,
            "played": verdict.played.to_string(),
            "best": verdict.best.to_string(),
            "loss": units(verdict.loss()),
        })
    };
    let player = |(scale, name, account): (Scale, &str, &Account)| {
        let [inaccuracies, mistakes, blunders] = account.faults;
        json!({
            "name": name,
            "unit": scale.unit(),
            "games": account.games.len(),
            "moves": account.all.moves,
            "mean_loss": account.all.mean(),
            "exact_moves": account.exact.moves,
            "exact_mean_loss": account.exact.mean(),
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "worst": account.worst.iter().map(worst).collect::<Vec<_>>(),
        })
    };
    let players: Vec<_> = summary.players().into_iter().map(player).collect();
    json!({ "games": summary.games, "players": players })
}
