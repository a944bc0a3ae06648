//! Octi as a [`Rules`].

use super::diagram::Diagram;
use super::node::Node;
use super::notation::{self, PositionError, Turn, TurnError};
use super::position::Position;
use super::rulebook::{QUIET_TURN_LIMIT, Rulebook};
use super::variant::{Game, Variant};
use crate::game::{Outcome, Rules, TooManyTurns};

impl Variant {
    /// The rules, and the start of the turn in `position`.
    pub(super) fn set_up(self, position: &Position) -> (Rulebook, Node) {
        let rules = Rulebook::new(self);
        (rules, rules.node(position))
    }
}

impl Rules for Variant {
    type Position = Position;
    type Turn = Turn;
    type PositionError = PositionError;
    type TurnError = TurnError;

    fn seats(&self) -> usize {
        self.seat_count()
    }

    fn start(&self) -> Position {
        Position::start(*self)
    }

    fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        notation::read_position(*self, text)
    }

    fn parse_turn(&self, position: &Position, text: &str) -> Result<(Turn, Position), TurnError> {
        let (rules, node) = self.set_up(position);
        let (parts, next) = notation::replay(&rules, &node, text)?;
        Ok((Turn::spell(&rules, &node, &parts), next))
    }

    fn play(&self, position: &Position, turn: &Turn) -> Result<Position, TurnError> {
        let (rules, node) = self.set_up(position);
        Ok(notation::replay(&rules, &node, turn.as_str())?.1)
    }

    fn turns(&self, position: &Position) -> Result<Vec<Turn>, TooManyTurns> {
        let (rules, node) = self.set_up(position);
        // Counting is quick and small, so a refusal comes before any turn is spelled.
        let mut turns = Vec::with_capacity(rules.count_turns(&node)?);
        rules.for_each_turn(&node, |parts, _| {
            turns.push(Turn::spell(&rules, &node, parts));
            Ok(())
        })?;
        Ok(turns)
    }

    fn any_turn(&self, position: &Position) -> Option<Turn> {
        let (rules, node) = self.set_up(position);
        let parts = rules.winner(&node).is_none().then(|| rules.any_completion(&node))??;
        Some(Turn::spell(&rules, &node, &parts))
    }

    fn forced_pass(&self, position: &Position) -> Option<Turn> {
        let (rules, node) = self.set_up(position);
        (rules.winner(&node).is_none() && rules.must_pass(&node)).then(Turn::pass)
    }

    fn seat(&self, position: &Position) -> usize {
        position.seat()
    }

    fn outcome(&self, position: &Position, earlier: &[Position]) -> Option<Outcome> {
        let (rules, node) = self.set_up(position);
        let ended = |winner, reason| Some(Outcome { winner, margin: None, reason });
        if let Some(team) = rules.winner(&node) {
            let reason = match self.game {
                Game::Full => "all three bases taken",
                Game::Fast | Game::Kids => "base taken",
                Game::Four => "both opponents out",
            };
            return ended(Some(team), reason);
        }
        if self.game != Game::Four && !rules.can_act(&node) {
            return ended(Some(!position.team()), "no legal turn");
        }
        if !self.has_house_draws() {
            return None;
        }
        if position.quiet_turns >= QUIET_TURN_LIMIT {
            return ended(None, "100 turns without progress");
        }
        let mut repeats = earlier.iter().filter(|other| other.repeats(position));
        repeats.nth(1).and(ended(None, "threefold repetition"))
    }

    fn repetition_key(&self, position: &Position) -> Option<u64> {
        Some(position.key())
    }

    fn perft(&self, position: &Position, depth: u32) -> Result<u64, TooManyTurns> {
        let (rules, node) = self.set_up(position);
        rules.perft(&node, depth)
    }

    fn diagram(&self, position: &Position) -> String {
        Diagram { variant: *self, position }.to_string()
    }
}
