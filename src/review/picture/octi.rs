//! An Octi board: bases, pods with their prongs, stacks, and what each seat holds.

use std::f64::consts::PI;

use super::svg::{Canvas, Font, GREY, INK, Point};
use super::{BOARD_WIDTH, Mark, Role};
use crate::engine::Move;
use crate::octi::{Action, Direction, Draft, Pod, Position, Square, Turn, Variant};

/// Each seat's colour, and the tint of its bases, as in `page/board.js`. Partners' are akin.
const SEATS: [(&str, &str); 4] = [
    ("#1f5fa8", "#c6dbf3"),
    ("#c0392b", "#f5c9c2"),
    ("#1f7a4d", "#bfe3cd"),
    ("#b96400", "#fbd9a8"),
];
const SUPERPRONG: &str = "#8e3bd1";
pub const HAND_HEIGHT: f64 = 26.0;

/// How a turn is drawn. `width` is a multiple of the usual one.
#[derive(Clone, Copy)]
struct Pen {
    colour: &'static str,
    width: f64,
}

pub struct Board {
    corner: Point,
    variant: Variant,
    cell: f64,
}

impl Board {
    /// Draws the board from `corner`, and the squares' names outside it.
    pub fn draw(canvas: &mut Canvas, corner: Point, variant: Variant) -> Self {
        let (columns, rows) = variant.size();
        let cell = BOARD_WIDTH / rows as f64;
        let corner = (corner.0 + (rows - columns) as f64 * cell / 2.0, corner.1);
        let board = Self { corner, variant, cell };
        let font = Font::new(14.0, GREY).centred();
        for square in board.squares() {
            let (x, y) = board.centre(square);
            let style = "fill='#faf6ec' stroke='#cfc6b0'";
            canvas.rectangle((x - cell / 2.0, y - cell / 2.0), (cell, cell), style);
            let neutral = variant.is_neutral(square).then_some("#dedbd2");
            if let Some(tint) = variant.base_owner(square).map(|seat| SEATS[seat].1).or(neutral) {
                let corner = (x - cell / 2.0 + 0.5, y - cell / 2.0 + 0.5);
                canvas.rectangle(corner, (cell - 1.0, cell - 1.0), &format!("fill='{tint}'"));
            }
            let name = square.to_string();
            if square.row() == rows - 1 {
                canvas.text((x, corner.1 - 14.0), font, &name[..1]);
            }
            if square.column() == 0 {
                canvas.text((corner.0 - 14.0, y), font, &name[1..]);
            }
        }
        let dashes = if variant.is_edgeless() { "stroke-dasharray='7 5'" } else { "" };
        let style = format!("fill='none' stroke='{INK}' stroke-width='2' {dashes}");
        canvas.rectangle(corner, (columns as f64 * cell, BOARD_WIDTH), &style);
        board
    }

    /// The pods of a stack share their square, so that every prong shows.
    pub fn position(&self, canvas: &mut Canvas, position: &Position, marks: &[Mark]) {
        // The first mark goes on top. The played move is wider, so that it shows round the best.
        let turns = marks.iter().rev().filter_map(|mark| {
            let width = if mark.role == Role::Played { 1.9 } else { 1.0 };
            match mark.turn {
                Move::Octi(turn) => Some((turn, Pen { colour: mark.role.colour()?, width })),
                Move::Reversi(_) => None,
            }
        });
        let victims = |(turn, pen)| (captures(self.variant, position, turn), pen);
        let mut taken: Vec<_> = turns.clone().map(victims).collect();
        let mut crosses = Vec::new();
        for square in self.squares() {
            let stack = position.stack(square);
            let across = (1..4).find(|side| side * side >= stack.len()).unwrap_or(4);
            let (room, (x, y)) = (self.cell / across as f64, self.centre(square));
            let down = if stack.len() == 2 { 2 } else { stack.len().div_ceil(across) };
            for (index, &pod) in stack.iter().enumerate() {
                let (column, row) = if stack.len() == 2 {
                    (index, index)
                } else {
                    (index % across, index / across)
                };
                let offset =
                    |at: usize, of: usize| (at as f64 - (of - 1) as f64 / 2.0) * room * 0.94;
                let scale = if stack.len() == 2 { 1.15 } else { 1.0 };
                let centre = (x + offset(column, across) / scale, y + offset(row, down) / scale);
                draw_pod(canvas, centre, room * scale, pod);
                for (pods, pen) in &mut taken {
                    // A stack may hold like pods, of which only some are taken.
                    if let Some(index) = pods.iter().position(|&it| it == pod) {
                        pods.swap_remove(index);
                        crosses.push((centre, 0.3 * room * scale, *pen));
                    }
                }
            }
        }
        for (turn, pen) in turns {
            self.mark(canvas, turn, pen);
        }
        for (centre, radius, pen) in crosses {
            cross(canvas, centre, radius, pen);
        }
    }

    /// An arrow for each step or jump, a plus sign for a new prong, and the outline of a new pod.
    fn mark(&self, canvas: &mut Canvas, turn: &Turn, pen: Pen) {
        for hop in turn.paths().iter().flat_map(|path| path.windows(2)) {
            let (from, to) = (self.centre(hop[0]), self.centre(hop[1]));
            // A hop off the edge of a torus is drawn leaving on one side and arriving on the other.
            let (columns, rows) = self.variant.size();
            let shortest = |gap: f64, count: usize| {
                let span = count as f64 * self.cell;
                if gap.abs() > 2.5 * self.cell { gap - span.copysign(gap) } else { gap }
            };
            let way = (shortest(to.0 - from.0, columns), shortest(to.1 - from.1, rows));
            let step = way.0.abs().max(way.1.abs()) / self.cell;
            let along =
                |(x, y): Point, cells: f64| (x + way.0 * cells / step, y + way.1 * cells / step);
            if (from.0 + way.0 - to.0).abs() + (from.1 + way.1 - to.1).abs() < 1.0 {
                arrow(canvas, along(from, 0.25), along(to, -0.08), pen);
            } else {
                arrow(canvas, along(from, 0.25), along(from, 0.7), pen);
                arrow(canvas, along(to, -0.6), along(to, -0.08), pen);
            }
        }
        let (Some((square, hole)), Pen { colour, width }) = (turn.site(), pen) else { return };
        let centre = self.centre(square);
        if let Some(hole) = hole {
            let (x, y) = towards(centre, hole, 0.56 * self.cell);
            canvas.line(&[towards(centre, hole, 0.28 * self.cell), (x, y)], INK, 2.5);
            canvas.circle((x, y), 3.0 + 4.5 * width, &format!("fill='{colour}' stroke='{INK}'"));
            canvas.line(
                &[(x - 4.0, y), (x + 4.0, y), (x, y), (x, y - 4.0), (x, y + 4.0)],
                INK,
                2.0,
            );
        } else {
            let style = format!(
                "fill='none' stroke='{colour}' stroke-width='{:.1}' stroke-dasharray='8 4'",
                4.5 * width,
            );
            canvas.polygon(&octagon(centre, 0.41 * self.cell), &style);
        }
    }

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (columns, rows) = self.variant.size();
        (0..columns * rows).filter_map(move |index| Square::new(index % columns, index / columns))
    }

    fn centre(&self, square: Square) -> Point {
        let x = (square.column() as f64 + 0.5) * self.cell;
        (self.corner.0 + x, self.corner.1 + BOARD_WIDTH - (square.row() as f64 + 0.5) * self.cell)
    }
}

/// A line for each seat, from `corner` down.
pub fn hands(canvas: &mut Canvas, (x, top): Point, variant: Variant, position: &Position) {
    for (seat, hand) in position.hands().iter().enumerate() {
        let y = top + (seat as f64 + 0.5) * HAND_HEIGHT;
        let mut parts = vec![
            format!("reserve {}", hand.reserve),
            format!("captured {}", hand.captured),
            format!("prongs {}", hand.prongs),
        ];
        parts
            .extend(variant.has_superprongs().then(|| format!("superprongs {}", hand.superprongs)));
        parts.extend(hand.is_out.then(|| "out".to_owned()));
        body(canvas, (x + 10.0, y), 10.0, seat);
        canvas.text((x + 28.0, y), Font::new(13.0, INK), &parts.join(" · "));
    }
}

/// Draws a pod in a square of side `room`.
fn draw_pod(canvas: &mut Canvas, centre: Point, room: f64, pod: Pod) {
    for hole in Direction::ALL.into_iter().filter(|&hole| pod.has_prong(hole)) {
        let tip = towards(centre, hole, 0.43 * room);
        if pod.has_superprong(hole) {
            canvas.line(&[centre, tip], SUPERPRONG, 0.1 * room);
            canvas.circle(tip, 0.09 * room, &format!("fill='{SUPERPRONG}'"));
        } else {
            canvas.line(&[centre, tip], INK, 0.085 * room);
        }
    }
    body(canvas, centre, 0.28 * room, pod.seat());
}

/// A bare pod with its seat's number, which tells the seats apart in grey print too.
pub fn body(canvas: &mut Canvas, centre: Point, radius: f64, seat: usize) {
    let style =
        format!("fill='{}' stroke='{INK}' stroke-width='{:.1}'", SEATS[seat].0, radius / 14.0);
    canvas.polygon(&octagon(centre, radius), &style);
    canvas.text(centre, Font::new(radius * 1.1, "#fff").centred().bold(), &(seat + 1).to_string());
}

fn octagon((x, y): Point, radius: f64) -> Vec<Point> {
    let corners = (0..8).map(|corner| (f64::from(corner) + 0.5) * PI / 4.0);
    corners.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect()
}

fn towards((x, y): Point, hole: Direction, distance: f64) -> Point {
    let (east, north) = (hole.offset().0 as f64, hole.offset().1 as f64);
    let scale = distance / east.hypot(north);
    (x + east * scale, y - north * scale)
}

fn captures(variant: Variant, position: &Position, turn: &Turn) -> Vec<Pod> {
    let mut captures = Vec::new();
    for choice in Draft::choices_of(variant, position, turn).unwrap_or_default() {
        if let Action::Jump { victims, .. } = choice.action {
            captures.extend(victims);
        }
    }
    captures
}

/// Strikes out a pod that is captured.
fn cross(canvas: &mut Canvas, (x, y): Point, radius: f64, pen: Pen) {
    for (colour, width) in [(INK, 0.42), ("#fff", 0.32), (pen.colour, 0.2)] {
        for slope in [radius, -radius] {
            let ends = [(x - radius, y - slope), (x + radius, y + slope)];
            canvas.line(&ends, colour, (width + 0.5 * (pen.width - 1.0)) * radius);
        }
    }
}

fn arrow(canvas: &mut Canvas, from: Point, to: Point, Pen { colour, width }: Pen) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (east, south) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let at = |back: f64, side: f64| {
        (to.0 - east * back - south * side, to.1 - south * back + east * side)
    };
    let half = [(13.0, 8.0 * width), (13.0, 2.8 * width), (length, 2.8 * width)];
    let other_half = half.into_iter().rev().map(|(back, side)| (back, -side));
    let outline = [(4.0 - 4.0 * width, 0.0)].into_iter().chain(half).chain(other_half);
    let style =
        format!("fill='{colour}' stroke='{INK}' stroke-width='0.8' stroke-linejoin='round'");
    canvas.polygon(&outline.map(|(back, side)| at(back, side)).collect::<Vec<_>>(), &style);
}
