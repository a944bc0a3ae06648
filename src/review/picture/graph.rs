//! The score through a game, with the mistakes marked.

use super::fault_colour;
use super::svg::{Canvas, Font, GREY, INK, Point, RULE};
use crate::game::{Score, Team};
use crate::review::words::named_seats;
use crate::review::{Fault, Review, Scale, Verdict};

const MOST_LABELS: usize = 8;

struct Graph<'a> {
    review: &'a Review,
    corner: Point,
    size: Point,
    /// The moves at the left and right edges.
    moves: (usize, usize),
    /// The scores at the bottom and top edges, and between rules, in whole units of the scale.
    range: (i32, i32),
    step: i32,
    /// The team whose lead is drawn upwards.
    upper: Team,
}

pub fn draw(canvas: &mut Canvas, corner: Point, size: Point, review: &Review) {
    let (Some(first), Some(last)) = (review.verdicts.first(), review.verdicts.last()) else {
        return;
    };
    let upper = Team::of_seat(named_seats(review.variant)[0]);
    let leads = review.verdicts.iter().map(|it| lead(upper, it, it.played_score));
    let leads = leads.chain([lead(upper, first, first.best_score)]);
    let (low, high) = leads.fold((0, 0), |(low, high), it| (it.min(low), it.max(high)));
    let step = [2, 4, 8, 10, 20].into_iter().find(|step| 500 * step >= high - low).unwrap_or(40);
    // Half a step or more is left for the labels.
    let edge = |lead: i32| ((lead + 50 * step) / (100 * step) + 1) * step;
    let (range, step) = match review.scale() {
        Scale::Discs => ((-edge(-low), edge(high)), step),
        Scale::Chances => ((-50, 50), 25),
    };
    let numbers = (first.number - 1, last.number);
    let graph = Graph { review, corner, size, moves: numbers, range, step, upper };
    graph.axes(canvas);
    graph.curve(canvas, first);
    graph.faults(canvas);
    legend(canvas, (corner.0 + size.0, corner.1 + size.1 + 38.0), review.scale());
}

fn legend(canvas: &mut Canvas, (right, y): Point, scale: Scale) {
    let unit = if scale == Scale::Chances { " points" } else { "" };
    let (font, mut x) = (Font::new(12.0, GREY), right);
    for fault in [Fault::Blunder, Fault::Mistake] {
        let text =
            format!("{} loses {}{unit} or more", fault.mark(), scale.least_loss(fault) / 100);
        x -= font.width_of(&text) + 14.0;
        canvas.circle((x, y), 4.5, &format!("fill='{}'", fault_colour(fault)));
        canvas.text((x + 11.0, y), font, &text);
    }
}

/// A score of `verdict`'s move as the lead of `team`.
fn lead(team: Team, verdict: &Verdict, score: Score) -> i32 {
    verdict.scale.lead(score) * if verdict.team() == team { 1 } else { -1 }
}

impl Graph<'_> {
    fn x(&self, number: usize) -> f64 {
        let (first, last) = self.moves;
        self.corner.0 + self.size.0 * (number - first) as f64 / (last - first) as f64
    }

    fn y(&self, hundredths: i32) -> f64 {
        let (bottom, top) = self.range;
        self.corner.1
            + self.size.1 * f64::from(100 * top - hundredths) / f64::from(100 * (top - bottom))
    }

    fn point(&self, verdict: &Verdict) -> Point {
        (self.x(verdict.number), self.y(lead(self.upper, verdict, verdict.played_score)))
    }

    fn axes(&self, canvas: &mut Canvas) {
        let ((left, top), (width, height)) = (self.corner, self.size);
        let (right, bottom, font) = (left + width, top + height, Font::new(12.0, GREY));
        let exact = self.review.verdicts.iter().rev().take_while(|verdict| verdict.is_exact);
        if let Some(first) = exact.last() {
            let x = self.x(first.number - 1);
            canvas.rectangle((x, top), (right - x, height), "fill='#2c7a52' fill-opacity='0.1'");
            canvas.text(
                (right, top - 14.0),
                Font::new(12.0, "#2c7a52").right(),
                &format!("exact from move {}", first.number),
            );
        }
        for level in (self.range.0..=self.range.1).step_by(self.step as usize) {
            let y = self.y(100 * level);
            canvas.line(&[(left, y), (right, y)], if level == 0 { GREY } else { RULE }, 1.0);
            let label = match self.review.scale() {
                Scale::Discs => level.abs().to_string(),
                Scale::Chances => format!("{}%", 50 + level),
            };
            canvas.text((left - 7.0, y), font.right(), &label);
        }
        let (first, last) = self.moves;
        let steps = (0..6).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
        let step = steps.into_iter().find(|step| step * 10 >= last - first).unwrap_or(last);
        for number in (first.next_multiple_of(step)..=last).step_by(step) {
            canvas.line(&[(self.x(number), bottom), (self.x(number), bottom + 4.0)], GREY, 1.0);
            canvas.text((self.x(number), bottom + 15.0), font.centred(), &number.to_string());
        }

        let variant = self.review.variant;
        let subject = match self.review.scale() {
            Scale::Discs => "Lead in discs".to_owned(),
            Scale::Chances => format!("Chance that {} wins", variant.seat_name(self.upper.index())),
        };
        canvas.text((left, top - 14.0), font, &format!("{subject} after each move"));
        for (team, y) in [(self.upper, top + 13.0), (!self.upper, bottom - 13.0)] {
            canvas.text((left + 6.0, y), font, &format!("{} ahead", variant.team_name(team)));
        }
    }

    fn curve(&self, canvas: &mut Canvas, first: &Verdict) {
        let start = (self.corner.0, self.y(lead(self.upper, first, first.best_score)));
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
        // Labels keep off the curve and off each other: these are centres and half widths.
        let points: Vec<_> = self.review.verdicts.iter().map(|it| self.point(it)).collect();
        let between =
            points.windows(2).map(|it| (it[0].0.midpoint(it[1].0), it[0].1.midpoint(it[1].1)));
        let mut taken: Vec<_> = points.iter().copied().chain(between).map(|it| (it, 0.0)).collect();
        // The words that say who is ahead stand in the left corners.
        let (left, top) = self.corner;
        taken.extend([13.0, self.size.1 - 13.0].map(|down| ((left + 50.0, top + down), 46.0)));
        let font = Font::new(11.5, INK).centred().bold();
        for (verdict, _) in faults.iter().take(MOST_LABELS) {
            let label = Some(verdict.label()).filter(|label| font.width_of(label) < 110.0);
            let label = label.unwrap_or_else(|| format!("move {}", verdict.number));
            let half = font.width_of(&label) / 2.0;
            if let Some(place) = self.free_place(verdict, half, &taken) {
                let dot = self.point(verdict);
                if (place.1 - dot.1).abs() > 20.0 {
                    let end = (dot.0, place.1 + 8.0_f64.copysign(dot.1 - place.1));
                    canvas.line(&[dot, end], GREY, 0.8);
                }
                canvas.link(verdict.number, |canvas| canvas.text(place, font, &label));
                taken.push((place, half));
            }
        }
        for &(verdict, fault) in faults.iter().rev() {
            let style = format!("fill='{}' stroke='#fff' stroke-width='1.2'", fault_colour(fault));
            canvas.link(verdict.number, |canvas| canvas.circle(self.point(verdict), 4.5, &style));
        }
    }

    /// A mistake moves the curve towards the other side, and its label goes on beyond it.
    fn free_place(&self, verdict: &Verdict, half: f64, taken: &[(Point, f64)]) -> Option<Point> {
        let ((x, y), (left, top)) = (self.point(verdict), self.corner);
        let away = if verdict.team() == self.upper { 1.0 } else { -1.0 };
        let places = [15.0, 30.0, 45.0].into_iter().flat_map(|rise| {
            [0.0, 5.0 - half, half - 5.0].map(|shift| (x + shift, y + away * rise))
        });
        let mut places = places.map(|(x, y)| (x.clamp(left + half, left + self.size.0 - half), y));
        places.find(|&(x, y)| {
            let is_clear = |&((other_x, other_y), other_half): &(Point, f64)| {
                (x - other_x).abs() > half + other_half + 3.0 || (y - other_y).abs() > 13.0
            };
            (top + 7.0..top + self.size.1 - 7.0).contains(&y)
                && (y - self.y(0)).abs() > 7.0
                && taken.iter().all(is_clear)
        })
    }
}
