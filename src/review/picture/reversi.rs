//! A Reversi board: one position, or a whole game with its moves numbered.

use super::svg::{Canvas, Font, GREY, INK, Point};
use super::{BOARD_WIDTH, Mark, Role, fault_colour};
use crate::engine::Move;
use crate::game::History;
use crate::reversi::{self, BoardSize, Colour, Position, Square};
use crate::review::{Fault, Review, Verdict};

const FELT: &str = "#3f9468";
const GRID: &str = "#1f5c3d";

pub struct Board {
    corner: Point,
    size: BoardSize,
    cell: f64,
}

impl Board {
    /// Draws the squares from `corner`, and their names outside them.
    pub fn draw(canvas: &mut Canvas, corner: Point, size: BoardSize) -> Self {
        let width = f64::from(size.width());
        let ((left, top), cell) = (corner, BOARD_WIDTH / width);
        let style = format!("fill='{FELT}' stroke='{INK}' stroke-width='2' rx='2'");
        canvas.rectangle(corner, (BOARD_WIDTH, BOARD_WIDTH), &style);
        let font = Font::new(14.0, GREY).centred();
        for (index, letter) in (0..size.width()).zip('a'..) {
            let (edge, middle) = (f64::from(index) * cell, (f64::from(index) + 0.5) * cell);
            canvas.text((left + middle, top - 14.0), font, &letter.to_string());
            canvas.text((left - 14.0, top + middle), font, &(index + 1).to_string());
            if index > 0 {
                canvas.line(
                    &[(left + edge, top + 1.0), (left + edge, top + BOARD_WIDTH - 1.0)],
                    GRID,
                    1.0,
                );
                canvas.line(
                    &[(left + 1.0, top + edge), (left + BOARD_WIDTH - 1.0, top + edge)],
                    GRID,
                    1.0,
                );
            }
        }
        for (x, y) in
            [(2.0, 2.0), (2.0, width - 2.0), (width - 2.0, 2.0), (width - 2.0, width - 2.0)]
        {
            canvas.circle((left + x * cell, top + y * cell), 3.0, &format!("fill='{GRID}'"));
        }
        Self { corner, size, cell }
    }

    /// The current position, with a dot on the last move and each of `marks` on its square.
    pub fn position(&self, canvas: &mut Canvas, game: &History<reversi::Variant>, marks: &[Mark]) {
        self.discs(canvas, game.position());
        if let Some((square, _)) = placements(game).last() {
            canvas.circle(self.centre(square), self.cell * 0.07, "fill='#e5484d'");
        }
        for turn in game.position().legal_moves() {
            let reversi::Move::Place(square) = turn else { continue };
            let centre = self.centre(square);
            let Some(mark) = marks.iter().find(|mark| *mark.turn == Move::Reversi(turn)) else {
                canvas.circle(centre, self.cell * 0.08, &format!("fill='{GRID}'"));
                continue;
            };
            if let Some(colour) = mark.role.colour() {
                let (side, style) = (self.cell - 7.0, format!("fill='{colour}' rx='6'"));
                let corner = (centre.0 - side / 2.0, centre.1 - side / 2.0);
                canvas.rectangle(corner, (side, side), &style);
            }
            let ink = if mark.role == Role::Best { INK } else { "#fff" };
            let font = Font::new(self.cell * 0.28, ink).centred().bold();
            canvas.text(centre, font, &mark.value.replace('-', "−"));
        }
    }

    /// The customary diagram: each move's number on a disc of its player's colour.
    pub fn game(&self, canvas: &mut Canvas, game: &History<reversi::Variant>, review: &Review) {
        self.discs(canvas, game.start());
        for (number, (square, colour)) in (1..).zip(placements(game)) {
            let centre = self.centre(square);
            let verdict = review.verdicts.iter().find(|verdict| verdict.number == number);
            disc(canvas, centre, self.cell * 0.42, colour);
            if let Some(fault) = verdict.and_then(Verdict::fault).filter(|&it| it >= Fault::Mistake)
            {
                let style =
                    format!("fill='none' stroke='{}' stroke-width='4.5'", fault_colour(fault));
                canvas.circle(centre, self.cell * 0.42 - 0.5, &style);
            }
            let ink = if colour == Colour::Black { "#fff" } else { INK };
            canvas.text(centre, Font::new(self.cell * 0.37, ink).centred(), &number.to_string());
        }
    }

    fn discs(&self, canvas: &mut Canvas, position: &Position) {
        for square in self.size.squares() {
            if let Some(colour) = position.disc(square) {
                disc(canvas, self.centre(square), self.cell * 0.42, colour);
            }
        }
    }

    fn centre(&self, square: Square) -> Point {
        let along = |index: u8| (f64::from(index) + 0.5) * self.cell;
        (self.corner.0 + along(square.column()), self.corner.1 + along(square.row()))
    }
}

pub fn disc(canvas: &mut Canvas, centre: Point, radius: f64, colour: Colour) {
    let fill = if colour == Colour::Black { "#16191c" } else { "#fff" };
    canvas.circle(centre, radius, &format!("fill='{fill}' stroke='#16191c'"));
}

fn placements(game: &History<reversi::Variant>) -> impl Iterator<Item = (Square, Colour)> {
    game.turns().iter().zip(game.earlier()).filter_map(|(turn, position)| match *turn {
        reversi::Move::Place(square) => Some((square, position.mover())),
        reversi::Move::Pass => None,
    })
}
