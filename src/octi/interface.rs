//! Octi's public interface: a [`Variant`] as [`Rules`], in whole turns and text.

use crate::game::{Outcome, Rules, Sealed, TooManyTurns};
use crate::octi::board::node::Node;
use crate::octi::board::position::Position;
use crate::octi::movegen::rulebook::{QUIET_TURN_LIMIT, Rulebook};
use crate::octi::notation::{self, Diagram, PositionError, Spelling, Turn, TurnError};
use crate::octi::variant::{Game, Variant};

impl Variant {
    /// The rules, and the start of the turn in `position`.
    pub(super) fn set_up(self, position: &Position) -> (Rulebook, Node) {
        let rules = Rulebook::new(self);
        (rules, rules.node(position))
    }

    /// [`Rules::turns`], but it gives up with an error as soon as `is_stopped` says so.
    pub(crate) fn turns_until(
        self,
        position: &Position,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Vec<Turn>, TooManyTurns> {
        let (rules, node) = self.set_up(position);
        // Counting is quick and small, so a refusal comes before any turn is stored.
        let count = rules.for_each_turn_of(&node, &|_, _| true, is_stopped, |_, _| Ok(()))?;
        let mut turns = Vec::with_capacity(count);
        rules.for_each_turn_of(&node, &|_, _| true, is_stopped, |parts, _| {
            turns.push(Turn::new(&rules, &node, parts));
            Ok(())
        })?;
        Ok(turns)
    }

    /// A legal turn in the notation of SGF's Octi records. Where that notation would mean another
    /// turn, or several, pods are named and entered as in the native one.
    pub(crate) fn sgf_turn(self, before: &Position, turn: &Turn) -> String {
        let plain = turn.spelled(Spelling::Sgf);
        let reads_back =
            self.parse_turn(before, &plain).map(|(_, next)| next) == self.play(before, turn);
        if reads_back { plain } else { turn.spelled(Spelling::ExactSgf) }
    }
}

impl Sealed for Variant {}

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

    fn check_position(&self, position: &Position) -> Result<Position, PositionError> {
        notation::check_position(*self, position)
    }

    fn parse_turn(&self, position: &Position, text: &str) -> Result<(Turn, Position), TurnError> {
        let (rules, node) = self.set_up(position);
        let (parts, next) = notation::read_turn(&rules, &node, text)?;
        Ok((Turn::new(&rules, &node, &parts), next))
    }

    fn play(&self, position: &Position, turn: &Turn) -> Result<Position, TurnError> {
        let (rules, node) = self.set_up(position);
        Ok(notation::replay(&rules, &node, &turn.script())?.1)
    }

    fn turns(&self, position: &Position) -> Result<Vec<Turn>, TooManyTurns> {
        self.turns_until(position, &|| false)
    }

    fn any_turn(&self, position: &Position) -> Option<Turn> {
        let (rules, node) = self.set_up(position);
        let parts = rules.winner(&node).is_none().then(|| rules.any_completion(&node))??;
        Some(Turn::new(&rules, &node, &parts))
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
