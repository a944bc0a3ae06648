//! SVG pictures for print: a position with its best move, and a reviewed game.

pub(super) mod graph;
mod octi;
mod poster;
mod reversi;
pub(super) mod svg;

use svg::{Canvas, Font, GOLD, GREY, INK, RED};

use super::words::{line_text, occasion, square_value, title};
use super::{Fault, Scale, Verdict};
use crate::engine::{Certainty, Game, Line, Move};
use crate::record::{Record, move_count};
use crate::reversi::Colour;

pub(super) const MARGIN: f64 = 40.0;
pub(super) const BOARD_WIDTH: f64 = 432.0;
/// The room above a board for its letters.
pub(super) const LETTERS: f64 = 36.0;

/// A move to show on the board.
pub(super) struct Mark<'a> {
    pub turn: &'a Move,
    /// What to write on its square, in a game whose moves are squares.
    pub value: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Best,
    /// A move that was played in place of the best.
    Played,
    Other,
}

impl Role {
    fn colour(self) -> Option<&'static str> {
        match self {
            Self::Best => Some(GOLD),
            Self::Played => Some(RED),
            Self::Other => None,
        }
    }
}

impl Verdict {
    /// The best move, and the played one if it is another.
    pub(super) fn marks(&self) -> Vec<Mark<'_>> {
        let certainty = if self.is_exact { Certainty::Exact } else { Certainty::Estimate };
        let mark = |turn, score, role| Mark { turn, value: square_value(score, certainty), role };
        let mut marks = vec![mark(&self.best, self.best_score, Role::Best)];
        if self.played != self.best {
            marks.push(mark(&self.played, self.played_score, Role::Played));
        }
        marks
    }
}

impl Game {
    /// A picture of the current position, as the text of an SVG file.
    ///
    /// ```
    /// assert!(octello::Game::default().to_svg().contains("Black to move"));
    /// ```
    pub fn to_svg(&self) -> String {
        position(&Record::new(self.clone()), self, &[])
    }
}

/// The position of `game`, which is one of `record`, with the lines found in it.
pub fn position(record: &Record, game: &Game, lines: &[Line]) -> String {
    let mut canvas = Canvas::default();
    let title = title(record);
    let top =
        LETTERS + title.as_ref().map_or(0.0, |it| header(&mut canvas, record, it, BOARD_WIDTH));
    // At depth 0 the move is only a legal one.
    let searched = lines.iter().filter(|line| line.depth > 0);
    let marks = searched.enumerate().filter_map(|(rank, line)| {
        let role = if rank == 0 { Role::Best } else { Role::Other };
        let value = square_value(line.score, line.certainty);
        Some(Mark { turn: line.moves.first()?, value, role })
    });
    let marks: Vec<_> = marks.collect();
    let mut y = board(&mut canvas, top, game, &marks);
    if let Some(Mark { turn, .. }) = marks.first() {
        let best = &lines[0];
        let score =
            Scale::of(game.variant()).score_text(best.score, best.certainty != Certainty::Estimate);
        let basis = match best.certainty {
            Certainty::Exact => "exact".to_owned(),
            _ => format!("depth {}", best.depth),
        };
        for (font, text) in [
            (Font::new(15.0, INK), format!("Best: {turn}, {score} ({basis})")),
            (Font::new(13.0, GREY), line_text(&best.moves)),
        ] {
            y += 24.0;
            canvas.text((MARGIN, y), font, &font.fit(&text, BOARD_WIDTH));
        }
    }
    canvas.finish((BOARD_WIDTH + 2.0 * MARGIN, y + 26.0), &title.unwrap_or_else(|| state(game)))
}

/// Draws the position, what each side has, and whose move it is. Returns the height of that line.
pub(super) fn board(canvas: &mut Canvas, top: f64, game: &Game, marks: &[Mark]) -> f64 {
    let mut y = top + BOARD_WIDTH + 24.0;
    match game {
        Game::Reversi(history) => {
            let board = reversi::Board::draw(canvas, (MARGIN, top), history.rules().size);
            board.position(canvas, history, marks);
            let mut x = MARGIN + BOARD_WIDTH - 92.0;
            for colour in [Colour::Black, Colour::White] {
                reversi::disc(canvas, (x + 8.0, y), 8.0, colour);
                let discs = history.position().discs(colour).to_string();
                canvas.text((x + 21.0, y), Font::new(15.0, INK), &discs);
                x += 52.0;
            }
        }
        Game::Octi(history) => {
            let (variant, position) = (*history.rules(), history.position());
            octi::Board::draw(canvas, (MARGIN, top), variant).position(canvas, position, marks);
            octi::hands(canvas, (MARGIN, y - 14.0), variant, position);
            y += position.hands().len() as f64 * octi::HAND_HEIGHT + 4.0;
        }
    }
    canvas.text((MARGIN, y), Font::new(16.0, INK).bold(), &state(game));
    y
}

fn fault_colour(fault: Fault) -> &'static str {
    if fault == Fault::Blunder { RED } else { "#f5a000" }
}

/// Returns the height that it takes.
fn header(canvas: &mut Canvas, record: &Record, title: &str, width: f64) -> f64 {
    canvas.text_within((MARGIN, 32.0), Font::new(22.0, INK).bold(), title, width);
    let Some(occasion) = occasion(record) else { return 48.0 };
    canvas.text_within((MARGIN, 58.0), Font::new(14.0, GREY), &occasion, width);
    70.0
}

pub(super) fn state(game: &Game) -> String {
    let mover = game.variant().seat_name(game.seat());
    match move_count(game) {
        _ if game.outcome().is_some() => "The final position".to_owned(),
        _ if game.forced_pass().is_some() => format!("{mover} must pass"),
        0 => format!("{mover} to move"),
        played => format!("{mover} to play move {}", played + 1),
    }
}
