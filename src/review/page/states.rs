//! The positions of a review as `query state` gives them, packed small.
//!
//! A fact is one field of a state, or one of its pieces. Each fact is written once, and a position
//! lists only the numbers of the facts that came or went since the position before it.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::engine::{Game, Move, view};
use crate::review::picture;
use crate::review::{Review, Verdict};

#[derive(Default)]
struct Facts {
    list: Vec<Value>,
    numbers: HashMap<String, usize>,
}

impl Facts {
    /// Brings `known` up to `game`, and returns what came or went.
    fn change(&mut self, known: &mut BTreeSet<usize>, game: &Game) -> Vec<usize> {
        let mut state = game.state();
        let pieces = state["pieces"].take();
        // These are seldom the same twice, and the page does without them.
        (state["position"], state["ply"]) = (Value::Null, Value::Null);
        state.pointer_mut("/last/flipped").map(Value::take);
        let fields = state.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
        let pieces = pieces.as_array().into_iter().flatten().map(|it| json!(["pieces", it]));
        let numbers = fields.map(|it| json!(it)).chain(pieces).map(|fact| {
            *self.numbers.entry(fact.to_string()).or_insert_with(|| {
                self.list.push(fact);
                self.list.len() - 1
            })
        });
        let before = std::mem::replace(known, numbers.collect());
        before.symmetric_difference(known).copied().collect()
    }

    /// The change that each of `moves` makes. `game` is left as it was.
    fn line(&mut self, known: &BTreeSet<usize>, game: &mut Game, moves: &[Move]) -> Vec<Value> {
        let (mut known, ply) = (known.clone(), game.ply());
        let step = |turn| game.play(turn).ok().map(|()| self.change(&mut known, game).into());
        let changes = moves.iter().map_while(step).collect();
        game.truncate(ply);
        changes
    }
}

/// The position before each judged move, with what was played and its better line, and the last.
pub fn pack(review: &Review, whole: &Game) -> Value {
    let (mut facts, mut known, mut positions) = (Facts::default(), BTreeSet::new(), Vec::new());
    let (moves, mut game) = (whole.moves(), whole.clone());
    game.truncate(0);
    for verdict in &review.verdicts {
        for turn in moves.iter().take(verdict.ply).skip(game.ply()) {
            let _ = game.play(turn);
        }
        let legal = game.variant().moves_are_squares().then(|| game.legal_moves().ok());
        positions.push(json!({
            "name": verdict.number.to_string(),
            "caption": picture::state(&game),
            "change": facts.change(&mut known, &game),
            "played": facts.line(&known, &mut game, std::slice::from_ref(&verdict.played)).pop(),
            "line": facts.line(&known, &mut game, better_line(verdict)),
            "values": verdict.marks().into_iter().rev().map(|it| it.value).collect::<Vec<_>>(),
            "legal": view::names(legal.flatten().unwrap_or_default()),
        }));
    }
    let change = facts.change(&mut known, whole);
    positions.push(json!({ "name": "end", "caption": picture::state(whole), "change": change }));
    json!({ "facts": facts.list, "positions": positions })
}

/// The moves that the reader can step through: none if the played move was best.
pub fn better_line(verdict: &Verdict) -> &[Move] {
    if verdict.played == verdict.best { &[] } else { &verdict.line }
}
