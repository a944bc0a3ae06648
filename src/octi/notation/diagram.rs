//! A position drawn in plain text, to fit a terminal of 80 by 24.
//!
//! Neighbouring rows share the line between them, so prongs are drawn in characters that show
//! whose they are. A panel on the right lists the hands and every pod.

use std::fmt;

use crate::octi::board::pod::Pod;
use crate::octi::board::position::Position;
use crate::octi::board::square::{Direction, Square};
use crate::octi::variant::Variant;

const CELL_WIDTH: usize = 5;
const LEGEND: [&str; 2] = ["[ ] base, 1x3 stack of three", "X and I are two pods' prongs"];

pub struct Diagram<'a> {
    pub variant: Variant,
    pub position: &'a Position,
}

impl Diagram<'_> {
    /// Whether any pod on a square, if there is such a square, has this prong.
    fn has_prong(&self, square: Option<Square>, hole: Direction) -> bool {
        self.position.pods().any(|pod| Some(pod.square) == square && pod.has_prong(hole))
    }

    fn cell(&self, square: Square) -> String {
        let stack = self.position.stack(square);
        let mut label = label(&stack);
        if stack.len() < 2 && self.variant.base_owner(square).is_some() {
            label = format!("[{label}]");
        } else if stack.len() < 2 && self.variant.is_neutral(square) {
            label = format!("({label})");
        }
        let arrow = |hole, arrow| if self.has_prong(Some(square), hole) { arrow } else { ' ' };
        let cell = format!("{}{label}{}", arrow(Direction::West, '<'), arrow(Direction::East, '>'));
        format!("{cell:^CELL_WIDTH$}")
    }

    /// The prongs that point down from `row` and up from the row below it.
    fn gap(&self, column: usize, row: usize) -> String {
        use Direction::{North, NorthEast, NorthWest, South, SouthEast, SouthWest};
        let above = Square::new(column, row);
        let below = row.checked_sub(1).and_then(|row| Square::new(column, row));
        let draw = |down, up, symbols: [char; 4]| {
            symbols[usize::from(self.has_prong(above, down))
                + 2 * usize::from(self.has_prong(below, up))]
        };
        let west = draw(SouthWest, NorthWest, [' ', '/', '\\', 'X']);
        let middle = draw(South, North, [' ', 'v', '^', 'I']);
        let east = draw(SouthEast, NorthEast, [' ', '\\', '/', 'X']);
        format!(" {west}{middle}{east} ")
    }

    fn board(&self) -> Vec<String> {
        let (columns, rows) = self.variant.size();
        let line = |margin: &str, cell: &dyn Fn(usize) -> String| {
            format!("{margin:2}{}", (0..columns).map(cell).collect::<String>())
        };
        let letter = |column| format!("{:^CELL_WIDTH$}", char::from(b'a' + column as u8));
        let mut lines = vec![line("", &letter), line("", &|column| self.gap(column, rows))];
        for row in (0..rows).rev() {
            lines.push(line(&(row + 1).to_string(), &|column| self.cell(Square::at(column, row))));
            lines.push(line("", &|column| self.gap(column, row)));
        }
        lines
    }

    fn panel(&self) -> Vec<String> {
        let has_superprongs = self.variant.has_superprongs();
        let last_column = |text: &dyn fmt::Display| {
            if has_superprongs { format!("{text:>6}") } else { String::new() }
        };
        let mut lines = vec![format!("seat reserve lost prongs{}", last_column(&"super"))];
        for (seat, hand) in (1..).zip(self.position.hands()) {
            let state = if hand.is_out { "out" } else { "" };
            let counts = format!("{:7}{:5}{:7}", hand.reserve, hand.captured, hand.prongs);
            lines.push(format!("{seat} {state:3}{counts}{}", last_column(&hand.superprongs)));
        }
        let seat = self.position.seat() + 1;
        lines.push(match self.position.quiet_turns() {
            0 => format!("seat {seat} to move"),
            1 => format!("seat {seat} to move, 1 quiet turn"),
            turns => format!("seat {seat} to move, {turns} quiet turns"),
        });
        let mut squares: Vec<_> = self.position.occupied().collect();
        squares.sort_by_key(|square| std::cmp::Reverse(square.row()));
        for square in squares {
            match &self.position.stack(square)[..] {
                [pod] => lines.push(format!("{square}   {pod}")),
                stack => {
                    lines.extend((1..).zip(stack).map(|(n, pod)| format!("{square}#{n} {pod}")));
                }
            }
        }
        lines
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
        let (board, mut panel) = (self.board(), self.panel());
        let room = board.len().saturating_sub(panel.len());
        if room >= LEGEND.len() {
            panel.resize(board.len() - LEGEND.len(), String::new());
            panel.extend(LEGEND.map(String::from));
        }
        let width = board[0].len();
        for index in 0..board.len().max(panel.len()) {
            let [left, right] =
                [&board, &panel].map(|part| part.get(index).map_or("", String::as_str));
            let line = format!("{left:width$}| {right}");
            write!(f, "{}{}", if index > 0 { "\n" } else { "" }, line.trim_end())?;
        }
        Ok(())
    }
}
