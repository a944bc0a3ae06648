//! A position drawn in plain text.

use std::fmt;

use super::pod::Pod;
use super::position::Position;
use super::square::{Direction, Square};
use super::variant::Variant;

pub struct Diagram<'a> {
    pub variant: Variant,
    pub position: &'a Position,
}

impl Diagram<'_> {
    /// Three lines of seven characters. A stack shows every prong that any of its pods has.
    fn cell(&self, square: Square) -> [String; 3] {
        let stack = self.position.stack(square);
        let [n, ne, e, se, s, sw, w, nw] = Direction::ALL.map(|hole| {
            if stack.iter().any(|pod| pod.has_superprong(hole)) {
                "*"
            } else if stack.iter().any(|pod| pod.has_prong(hole)) {
                ["|", "/", "-", "\\"][hole.index() % 4]
            } else {
                " "
            }
        });
        let label = label(&stack);
        let centre = if self.variant.base_owner(square).is_some() {
            format!("{w}[{label}]{e}")
        } else if self.variant.is_neutral(square) {
            format!("{w}({label}){e}")
        } else if stack.len() == 1 {
            format!("{w} {label} {e}")
        } else {
            format!("{w}{label}{e}")
        };
        [format!(" {nw} {n} {ne} "), format!("{centre:^7}"), format!(" {sw} {s} {se} ")]
    }

    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = self.variant.size();
        let letters: Vec<String> = ('a'..).take(columns).map(String::from).collect();
        let letters = format!("      {}", letters.join("      "));
        let edge = format!("  +{}+", "-".repeat(7 * columns));
        writeln!(f, "{letters}\n{edge}")?;
        for row in (0..rows).rev() {
            let cells: Vec<_> = (0..columns).map(|c| self.cell(Square::at(c, row))).collect();
            let line = |index: usize| cells.iter().map(|cell| &*cell[index]).collect::<String>();
            let number = row + 1;
            writeln!(f, "  :{}:\n{number} :{}: {number}\n  :{}:", line(0), line(1), line(2))?;
        }
        writeln!(f, "{edge}\n{letters}")?;
        writeln!(f, "[ ] base, * superprong, 1x3 a stack of three pods of seat 1")
    }

    fn write_stacks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.position.occupied() {
            let names: Vec<_> = self.position.stack(square).iter().map(Pod::to_string).collect();
            if names.len() > 1 {
                writeln!(f, "stack on {square}  {}", names.join("  "))?;
            }
        }
        Ok(())
    }

    fn write_hands(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (seat, hand) in self.position.hands().iter().enumerate() {
            let bases: Vec<_> = self.variant.bases()[seat].map(|base| base.to_string()).collect();
            write!(f, "seat {} ({}): reserve {}", seat + 1, bases.join(" "), hand.reserve)?;
            write!(f, ", captured {}, prongs {}", hand.captured, hand.prongs)?;
            if self.variant.has_superprongs() {
                write!(f, ", superprongs {}", hand.superprongs)?;
            }
            writeln!(f, "{}", if hand.is_out { ", out" } else { "" })?;
        }
        Ok(())
    }
}

fn label(stack: &[Pod]) -> String {
    match stack {
        [] => ".".to_owned(),
        [pod] => (pod.seat() + 1).to_string(),
        [first, .., last] if first.seat() == last.seat() => {
            format!("{}x{}", first.seat() + 1, stack.len())
        }
        [first, .., last] => format!("{}&{}", first.seat() + 1, last.seat() + 1),
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_board(f)?;
        self.write_stacks(f)?;
        self.write_hands(f)?;
        write!(f, "seat {} to move", self.position.seat() + 1)
    }
}
