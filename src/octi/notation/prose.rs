//! A turn in words.

use super::turn::{PodOn, Turn, TurnPart};
use crate::octi::board::grid::Grid;
use crate::octi::board::square::Directions;
use crate::octi::{Direction, Square, Variant};

impl Turn {
    /// What the player does, such as `step from e3 to e4 and jump from e3 to g5 to g7`.
    pub(crate) fn in_words(&self, variant: Variant) -> String {
        let (mut text, mut from, mut is_chain) = (String::new(), Square::NOWHERE, false);
        let mut joint = "";
        for &part in &self.0 {
            let words = match part {
                TurnPart::Add { pod: PodOn(square, _), hole, superprong } => {
                    let kind = if superprong { "superprong" } else { "prong" };
                    format!("{joint}add a {kind} to {square}, pointing {}", compass(hole))
                }
                TurnPart::Reposition { pod: PodOn(square, _), hole, from } => {
                    let (from, to) = (compass(from), compass(hole));
                    format!("{joint}move a prong of {square} from {from} to {to}")
                }
                TurnPart::Enter(square) => format!("{joint}enter a reserve pod on {square}"),
                TurnPart::Liberate(square) => format!("{joint}free a captured pod on {square}"),
                TurnPart::Depart(PodOn(square, _)) => {
                    (from, is_chain) = (square, false);
                    std::mem::replace(&mut joint, " and ").to_owned()
                }
                TurnPart::Hop { to, .. } if is_chain => format!(" to {to}"),
                TurnPart::Hop { to, .. } => {
                    is_chain = true;
                    let is_step = Grid::of(variant).fan(from, Directions::ALL).contains(to);
                    format!("{} from {from} to {to}", if is_step { "step" } else { "jump" })
                }
                TurnPart::Victim(_) => continue,
                TurnPart::EndFreeMove => {
                    joint = ", then ";
                    " as a free move".to_owned()
                }
                TurnPart::Pass => "pass".to_owned(),
            };
            text += &words;
        }
        text
    }
}

fn compass(hole: Direction) -> &'static str {
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
        [hole.index()]
}
