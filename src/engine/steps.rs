//! `query steps`: building a turn one choice at a time, without listing the turns.

use serde_json::{Value, json};

use super::view::{self, merged, names, native, pod_id};
use super::{Game, Move};
use crate::octi::{Action, Choice, Draft};
use crate::reversi;
use crate::text::excerpt;

/// A word that names none of the steps that are open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {0} {1:?} is not open there")]
pub struct UnknownStep(usize, String);

impl Game {
    /// What can follow the steps in `words`, as the protocol's `query steps` gives it.
    ///
    /// ```
    /// let game = octello::Game::new("octi-kids".parse()?);
    /// assert!(game.steps("")?["turn"].is_null());
    /// assert_eq!(game.steps("b2+n")?["turn"], "b2+n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a word is not a step that is open at its place.
    pub fn steps(&self, words: &str) -> Result<Value, UnknownStep> {
        let is_over = self.outcome().is_some();
        match self {
            Self::Reversi(history) => {
                follow(Placing { position: *history.position(), turn: None }, words, is_over)
            }
            Self::Octi(history) => {
                follow(Draft::new(*history.rules(), history.position()), words, is_over)
            }
        }
    }
}

/// A turn in the making.
trait Builder {
    type Choice;

    fn choices(&self) -> Vec<Self::Choice>;

    /// The word for a choice, which no other open choice has, and what a GUI needs to show it.
    fn describe(&self, choice: &Self::Choice) -> (String, Value);

    fn choose(&mut self, choice: &Self::Choice);

    fn turn(&self) -> Option<Move>;

    fn pieces(&self) -> Vec<Value>;
}

fn follow<B: Builder>(mut builder: B, words: &str, is_over: bool) -> Result<Value, UnknownStep> {
    // A builder knows nothing of draws by repetition.
    let open = |builder: &B| if is_over { Vec::new() } else { builder.choices() };
    for (number, word) in (1..).zip(words.split_whitespace()) {
        let is_meant = |choice: &B::Choice| builder.describe(choice).0.eq_ignore_ascii_case(word);
        let choice = (open(&builder).into_iter().find(is_meant))
            .ok_or_else(|| UnknownStep(number, excerpt(word)))?;
        builder.choose(&choice);
    }
    let describe = |choice| {
        let (word, fields) = builder.describe(choice);
        merged(json!({ "step": word }), fields)
    };
    Ok(json!({
        "steps": open(&builder).iter().map(describe).collect::<Vec<_>>(),
        "turn": builder.turn().as_ref().map(native),
        "pieces": builder.pieces(),
    }))
}

/// A turn of Reversi, which is one step.
struct Placing {
    position: reversi::Position,
    turn: Option<reversi::Move>,
}

impl Builder for Placing {
    type Choice = reversi::Move;

    fn choices(&self) -> Vec<reversi::Move> {
        if self.turn.is_some() { Vec::new() } else { self.position.legal_moves() }
    }

    fn describe(&self, &turn: &reversi::Move) -> (String, Value) {
        let fields = match turn {
            reversi::Move::Place(square) => json!({
                "kind": "place",
                "to": square.to_string(),
                "flips": names(self.position.flips(turn).unwrap_or_default()),
            }),
            reversi::Move::Pass => json!({ "kind": "pass" }),
        };
        (turn.to_string(), fields)
    }

    fn choose(&mut self, &turn: &reversi::Move) {
        if let Ok(position) = self.position.play(turn) {
            *self = Self { position, turn: Some(turn) };
        }
    }

    fn turn(&self) -> Option<Move> {
        self.turn.map(Move::from)
    }

    fn pieces(&self) -> Vec<Value> {
        view::discs(&self.position)
    }
}

impl Builder for Draft {
    type Choice = Choice;

    fn choices(&self) -> Vec<Choice> {
        Draft::choices(self)
    }

    fn describe(&self, choice: &Choice) -> (String, Value) {
        let ids = |square, places: &[usize]| -> Vec<String> {
            places.iter().map(|&place| pod_id(self, square, place)).collect()
        };
        let from = choice.action.origin();
        let pods = from.map(|from| ids(from, &choice.actors)).unwrap_or_default();
        let who = pods.join(",");
        let slash = |free: bool| if free { "/" } else { "" };
        let (word, fields) = match choice.action {
            Action::Add { hole, superprong, .. } => (
                format!("{who}+{hole}{}", if superprong { "^" } else { "" }),
                json!({ "kind": "add", "hole": hole.to_string(), "superprong": superprong }),
            ),
            Action::Reposition { from, to, .. } => (
                format!("{who}+{to}-{from}"),
                json!({ "kind": "reposition", "hole": to.to_string(), "vacates": from.to_string() }),
            ),
            Action::Enter(to) => {
                (format!("@{to}"), json!({ "kind": "enter", "to": to.to_string() }))
            }
            Action::Liberate(to) => {
                (format!("@@{to}"), json!({ "kind": "liberate", "to": to.to_string() }))
            }
            Action::Lift(_) => (who, json!({ "kind": "lift" })),
            Action::Step { to, free, .. } => (
                format!("{who}-{to}{}", slash(free)),
                json!({ "kind": "step", "to": to.to_string(), "free": free }),
            ),
            Action::Jump { over, to, free, .. } => {
                let victims = ids(over, &choice.victims);
                let capture = if victims.is_empty() { "" } else { "x" };
                let word = format!("{who}-{to}{capture}{}{}", victims.join(","), slash(free));
                let (over, to) = (over.to_string(), to.to_string());
                let fields = json!({
                    "kind": "jump", "over": over, "to": to, "captures": victims, "free": free,
                });
                (word, fields)
            }
            Action::Stop => ("stop".to_owned(), json!({ "kind": "stop" })),
            Action::Pass => ("pass".to_owned(), json!({ "kind": "pass" })),
        };
        let actors = from.map(|from| json!({ "from": from.to_string(), "pods": pods }));
        (word, merged(fields, actors.unwrap_or_default()))
    }

    fn choose(&mut self, choice: &Choice) {
        Draft::choose(self, choice);
    }

    fn turn(&self) -> Option<Move> {
        Draft::turn(self).map(Move::from)
    }

    fn pieces(&self) -> Vec<Value> {
        view::pods(self)
    }
}
