//! The score through a game, with the mistakes marked.

use super::fault_colour;
use super::svg::{Canvas, Font, GREY, INK, Point, RULE};
use crate::engine::Variant;
use crate::game::Team;
use crate::review::{Fault, Review, Verdict, seat_name};

struct Graph<'a> {
    review: &'a Review,
    corner: Point,
    size: Point,
    /// The moves at the left and right edges.
    moves: (usize, usize),
    /// The score at the top edge, in whole discs or prongs.
    reach: i32,
    /// The team whose lead is drawn upwards.
    upper: Team,
}

pub fn draw(canvas: &mut Canvas, corner: Point, size: Point, review: &Review) {
    let (Some(first), Some(last)) = (review.verdicts.first(), review.verdicts.last()) else {
        return;
    };
    let scores = review
        .verdicts
        .iter()
        .flat_map(|it| [it.best_score, it.played_score].map(|score| it.worth(score)));
    // The margin leaves room for the labels.
    let widest = scores.map(i32::abs).max().unwrap_or(0) * 5 / 4 / 100 + 1;
    let graph = Graph {
        review,
        corner,
        size,
        moves: (first.number - 1, last.number),
        reach: 2 * round_step(widest, 2),
        upper: Team::of_seat(review.seats()[0]),
    };
    graph.axes(canvas);
    graph.curve(canvas, first);
    graph.faults(canvas);
}

/// The least round number of which `count` cover `span`.
fn round_step(span: i32, count: i32) -> i32 {
    let steps =
        (0..7).flat_map(|power| [2, 4, 5, 6, 8, 10, 12, 16].map(|it| it * 10_i32.pow(power)));
    steps.filter(|step| step * count >= span).min().unwrap_or(span)
}

impl Graph<'_> {
    fn x(&self, number: usize) -> f64 {
        let (first, last) = self.moves;
        self.corner.0 + self.size.0 * (number - first) as f64 / (last - first) as f64
    }

    fn y(&self, hundredths: i32) -> f64 {
        self.corner.1 + self.size.1 * (0.5 - f64::from(hundredths) / f64::from(200 * self.reach))
    }

    fn lead(&self, verdict: &Verdict, score: crate::game::Score) -> i32 {
        verdict.worth(score) * if verdict.team() == self.upper { 1 } else { -1 }
    }

    fn point(&self, verdict: &Verdict) -> Point {
        (self.x(verdict.number), self.y(self.lead(verdict, verdict.played_score)))
    }

    fn axes(&self, canvas: &mut Canvas) {
        let ((left, top), (width, height)) = (self.corner, self.size);
        let (right, bottom, font) = (left + width, top + height, Font::new(12.0, GREY));
        let exact = self.review.verdicts.iter().rev().take_while(|verdict| verdict.is_exact);
        if let Some(first) = exact.last() {
            let x = self.x(first.number - 1);
            canvas.rectangle((x, top), (right - x, height), "fill='#e9f4ed'");
            canvas.text(
                (right, top - 14.0),
                Font::new(12.0, "#2c7a52").right(),
                &format!("exact from move {}", first.number),
            );
        }
        for level in (-2..=2).map(|half| half * self.reach / 2) {
            let y = self.y(100 * level);
            canvas.line(&[(left, y), (right, y)], if level == 0 { GREY } else { RULE }, 1.0);
            canvas.text((left - 7.0, y), font.right(), &level.abs().to_string());
        }
        let (first, last) = self.moves;
        let steps = (0..6).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
        let step = steps.into_iter().find(|step| step * 10 >= last - first).unwrap_or(last);
        for number in (first.next_multiple_of(step)..=last).step_by(step) {
            canvas.line(&[(self.x(number), bottom), (self.x(number), bottom + 4.0)], GREY, 1.0);
            canvas.text((self.x(number), bottom + 15.0), font.centred(), &number.to_string());
        }

        let variant = self.review.variant;
        let unit = if matches!(variant, Variant::Reversi(_)) { "discs" } else { "prongs" };
        canvas.text((left, top - 14.0), font, &format!("Lead in {unit} after each move"));
        for (team, y) in [(self.upper, top + 13.0), (!self.upper, bottom - 13.0)] {
            let seats = (team.index()..variant.seats()).step_by(2);
            let names: Vec<_> = seats.map(|seat| seat_name(variant, seat)).collect();
            canvas.text((left + 6.0, y), font, &format!("{} ahead", names.join(" and ")));
        }
    }

    fn curve(&self, canvas: &mut Canvas, first: &Verdict) {
        let start = (self.corner.0, self.y(self.lead(first, first.best_score)));
        let mut points = vec![start];
        points.extend(self.review.verdicts.iter().map(|verdict| self.point(verdict)));
        let mut area = vec![(self.corner.0, self.y(0))];
        area.extend(&points);
        area.push((self.corner.0 + self.size.0, self.y(0)));
        canvas.polygon(&area, &format!("fill='{INK}' fill-opacity='0.12'"));
        canvas.line(&points, INK, 2.0);
    }

    /// Every mistake gets a dot, and the worst get a label where one fits.
    fn faults(&self, canvas: &mut Canvas) {
        let verdicts = self.review.verdicts.iter();
        let mut faults: Vec<_> = verdicts
            .filter_map(|it| Some((it, it.fault().filter(|&fault| fault >= Fault::Mistake)?)))
            .collect();
        faults.sort_by_key(|(verdict, _)| -verdict.loss());
        let mut taken: Vec<(Point, f64)> = Vec::new();
        for (rank, (verdict, fault)) in faults.into_iter().enumerate() {
            let ((x, y), colour) = (self.point(verdict), fault_colour(fault));
            canvas.circle(
                (x, y),
                4.5,
                &format!("fill='{colour}' stroke='#fff' stroke-width='1.2'"),
            );

            let font = Font::new(11.5, INK).centred().bold();
            let label = font.fit(&verdict.label(), 110.0);
            let half = font.width_of(&label) / 2.0;
            let x = x.clamp(self.corner.0 + half, self.corner.0 + self.size.0 - half);
            // A mistake moves the curve towards the other side, and the label goes beyond it.
            let y = y + if verdict.team() == self.upper { 15.0 } else { -15.0 };
            let overlaps = |&((other_x, other_y), other_half): &(Point, f64)| {
                (x - other_x).abs() < half + other_half + 3.0 && (y - other_y).abs() < 16.0
            };
            if rank < 8 && !taken.iter().any(overlaps) {
                let style = "fill='#fff' fill-opacity='0.85' rx='3'";
                canvas.rectangle((x - half - 1.0, y - 8.0), (2.0 * half + 2.0, 16.0), style);
                canvas.text((x, y), font, &label);
                taken.push(((x, y), half));
            }
        }
    }
}
