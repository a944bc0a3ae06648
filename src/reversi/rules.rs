//! Reversi behind the game trait.

use super::position::symbol;
use super::{Colour, Move, MoveError, Position, PositionError, Variant};
use crate::game::{Outcome, Rules, Sealed, Team, TooManyTurns};
use crate::isa::VectorPath;

impl Sealed for Variant {}

impl Rules for Variant {
    type Position = Position;
    type Turn = Move;
    type PositionError = PositionError;
    type TurnError = MoveError;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Position {
        Position::start(*self)
    }

    fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        Position::new(*self, &text.parse()?)
    }

    fn check_position(&self, position: &Position) -> Result<Position, PositionError> {
        position.in_variant(*self)
    }

    fn parse_turn(&self, position: &Position, text: &str) -> Result<(Move, Position), MoveError> {
        let turn = text.parse()?;
        Ok((turn, position.play(turn)?))
    }

    fn play(&self, position: &Position, turn: &Move) -> Result<Position, MoveError> {
        position.play(*turn)
    }

    fn turns(&self, position: &Position) -> Result<Vec<Move>, TooManyTurns> {
        Ok(position.legal_moves())
    }

    fn any_turn(&self, position: &Position) -> Option<Move> {
        position.legal_moves().first().copied()
    }

    fn forced_pass(&self, position: &Position) -> Option<Move> {
        position.must_pass().then_some(Move::Pass)
    }

    fn seat(&self, position: &Position) -> usize {
        self.team(position.mover()).index()
    }

    fn outcome(&self, position: &Position, _: &[Position]) -> Option<Outcome> {
        position.is_over().then(|| {
            let sign = if self.team(Colour::Black) == Team::First { 1 } else { -1 };
            let margin = sign * position.black_margin();
            let winner =
                (margin != 0).then_some(if margin > 0 { Team::First } else { Team::Second });
            let reason = if self.allows_passes() {
                "neither side can move"
            } else {
                "the mover has no move"
            };
            Outcome { winner, margin: Some(margin), reason }
        })
    }

    fn repetition_key(&self, _: &Position) -> Option<u64> {
        None
    }

    fn perft(&self, position: &Position, depth: u32) -> Result<u64, TooManyTurns> {
        Ok(position.perft(depth, VectorPath::best()))
    }

    fn diagram(&self, position: &Position) -> String {
        let width = self.size.width();
        let moves = position.legal_moves();
        let mut text = String::from("  ");
        text.extend((0..width).flat_map(|column| [' ', char::from(b'a' + column)]));
        for square in self.size.squares() {
            if square.column() == 0 {
                text = format!("{text}\n{:>2}", square.row() + 1);
            }
            let playable = moves.contains(&Move::Place(square));
            text.extend([' ', if playable { '.' } else { symbol(position.disc(square)) }]);
        }
        let state = match (position.is_over(), position.must_pass()) {
            (true, _) => "the game is over".to_owned(),
            (_, true) => format!("{} must pass", position.mover()),
            _ => format!("{} to move", position.mover()),
        };
        let (black, white) = (position.discs(Colour::Black), position.discs(Colour::White));
        format!("{text}\nBlack (X) {black}, White (O) {white}; {state}")
    }
}
