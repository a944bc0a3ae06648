//! Writing a turn, in the native notation and in that of SGF records.

use super::tokens::Name;
use super::turn::{PodOn, Turn, TurnPart};
use crate::octi::board::pod::Pod;
use crate::octi::board::square::{Direction, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Native,
    Sgf,
    /// SGF's squares and holes, but native names and `@`, which leave nothing open.
    ExactSgf,
}

impl Spelling {
    fn square(self, square: Square) -> String {
        match self {
            Self::Native => square.to_string(),
            Self::Sgf | Self::ExactSgf => format!("{}{}", square.column() + 1, square.row() + 1),
        }
    }

    fn hole(self, hole: Direction, superprong: bool) -> String {
        let (name, mark) = match self {
            Self::Native => (hole.name(), "^"),
            Self::Sgf | Self::ExactSgf => (&"ABCDEFGH"[hole.index()..=hole.index()], "!"),
        };
        [name, if superprong { mark } else { "" }].concat()
    }

    fn name(self, Name { seat, prongs, superprongs }: Name) -> String {
        match self {
            Self::Sgf => prongs.map(|hole| self.hole(hole, superprongs.contains(hole))).collect(),
            _ => Pod { square: Square::NOWHERE, seat, prongs, superprongs }.to_string(),
        }
    }

    fn pod(self, PodOn(square, name): PodOn) -> String {
        self.square(square) + &name.map(|name| self.name(name)).unwrap_or_default()
    }

    fn part(self, part: TurnPart) -> String {
        match part {
            TurnPart::Add { pod, hole, superprong } => {
                format!("{}+{}", self.pod(pod), self.hole(hole, superprong))
            }
            TurnPart::Reposition { pod, hole, from } => {
                format!("{}+{}-{}", self.pod(pod), self.hole(hole, false), self.hole(from, false))
            }
            TurnPart::Enter(square) | TurnPart::Liberate(square) if self == Self::Sgf => {
                self.square(square)
            }
            TurnPart::Enter(square) => format!("@{}", self.square(square)),
            TurnPart::Liberate(square) => format!("@@{}", self.square(square)),
            TurnPart::Depart(pod) => self.pod(pod),
            TurnPart::Hop { to, takes } => {
                format!("-{}{}", self.square(to), if takes { "x" } else { "" })
            }
            TurnPart::Victim(name) => self.name(name),
            TurnPart::EndFreeMove => "/".to_owned(),
            TurnPart::Pass => "pass".to_owned(),
        }
    }
}

impl Turn {
    pub(in crate::octi) fn spelled(&self, spelling: Spelling) -> String {
        let mut text = String::new();
        for &part in &self.0 {
            if matches!(part, TurnPart::Depart(_)) && !text.is_empty() && !text.ends_with('/') {
                text.push(',');
            }
            text += &spelling.part(part);
        }
        text
    }
}
