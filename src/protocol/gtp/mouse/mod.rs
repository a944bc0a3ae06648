//! Octi by mouse. A move in `GoGui` is one point, so a turn is a run of clicks by one colour.
//!
//! `GoGui` sends its referee each click again after it has been played, and counts on a refusal. So
//! no colour may ever click one point twice running. `pass` is never used: two would end the game.

mod panel;
mod picture;

use anyhow::{Context, Result};

use super::point::Point;
use crate::game::{History, Team};
use crate::octi::{Action, Choice, Draft, Pod, Position, Square, Turn, Variant};
use panel::Button;
pub use panel::board_size;

/// A turn that is being clicked.
#[derive(Clone)]
pub struct Mouse {
    variant: Variant,
    start: Position,
    draft: Draft,
    /// What the draft holds.
    chosen: Vec<Choice>,
    /// The clicks so far towards the next action.
    pending: Vec<Button>,
    /// This colour's click before those.
    previous: Option<Button>,
}

/// The clicks that make a choice. None is the beginning of another.
struct Route {
    clicks: Vec<Button>,
    choice: Choice,
}

impl Mouse {
    pub fn new(history: &History<Variant>) -> Self {
        let (variant, start) = (*history.rules(), *history.position());
        let draft = Draft::new(variant, &start);
        Self { variant, start, draft, chosen: Vec::new(), pending: Vec::new(), previous: None }
    }

    /// Goes on to the next turn, which with four seats may be the same colour's.
    pub fn begin_turn(&mut self, history: &History<Variant>) {
        let team = |position: &Position| Team::of_seat(position.seat());
        let previous = self.previous.filter(|_| team(&self.start) == team(history.position()));
        *self = Self { previous, ..Self::new(history) };
    }

    /// The points that may be clicked next.
    pub fn open_points(&self) -> Vec<Point> {
        let buttons = self.open_buttons(&self.routes());
        let mut points: Vec<_> = buttons.iter().map(|button| button.point(self.variant)).collect();
        points.sort_unstable();
        points.dedup();
        points
    }

    /// Returns the turn if this click finishes it.
    pub fn click(&mut self, point: Point) -> Result<Option<Turn>> {
        let routes = self.routes();
        let button =
            self.open_buttons(&routes).into_iter().find(|it| it.point(self.variant) == point);
        let button = button.context("that point cannot be clicked now")?;
        self.pending.push(button);
        if button == Button::Cancel {
            self.draft = Draft::new(self.variant, &self.start);
            self.chosen.clear();
        } else if let Some(route) = routes.into_iter().find(|route| route.clicks == self.pending) {
            self.draft.choose(&route.choice);
            self.chosen.push(route.choice);
        } else {
            return Ok(None);
        }
        self.pending.clear();
        self.previous = Some(button);
        Ok(self.draft.turn())
    }

    /// The next click on the way to `turn`. It cancels any clicks that lead elsewhere.
    pub fn next_click_of(&self, turn: &Turn) -> Option<Point> {
        let choices = Draft::choices_of(self.variant, &self.start, turn)?;
        let next = choices.strip_prefix(&*self.chosen).and_then(<[_]>::first);
        let route = self.routes().into_iter().find(|route| Some(&route.choice) == next);
        let button = match route {
            Some(route) => route.clicks[self.pending.len()],
            None if next.is_none() || !self.pending.is_empty() => Button::Cancel,
            None => return None,
        };
        Some(button.point(self.variant))
    }

    /// The routes that begin with the pending clicks.
    fn routes(&self) -> Vec<Route> {
        let is_moving = self.draft.pieces().iter().any(|piece| piece.is_moving);
        let route = |choice: Choice| {
            let mut clicks = self.clicks(&choice, is_moving);
            if clicks.first() == self.previous.as_ref() {
                clicks.insert(0, Button::Done);
            }
            clicks.starts_with(&self.pending).then_some(Route { clicks, choice })
        };
        self.draft.choices().into_iter().filter_map(route).collect()
    }

    fn open_buttons(&self, routes: &[Route]) -> Vec<Button> {
        let next = routes.iter().filter_map(|route| route.clicks.get(self.pending.len()).copied());
        let has_begun = self.draft.has_begun() || !self.pending.is_empty();
        next.chain(has_begun.then_some(Button::Cancel)).collect()
    }

    /// A pod that `is_moving` need not be clicked again.
    fn clicks(&self, choice: &Choice, is_moving: bool) -> Vec<Button> {
        let on = Button::Square;
        let with = |pod: Pod, is_super: bool, rest: &[Button]| {
            let mut clicks = Vec::new();
            if !is_moving {
                clicks.push(on(pod.square()));
                clicks.extend(self.pick_out(pod.square(), &choice.actors));
            }
            clicks.extend(is_super.then_some(Button::Super));
            clicks.extend(rest);
            clicks
        };
        match choice.action {
            Action::Add { pod, hole, superprong } => with(pod, superprong, &[Button::Hole(hole)]),
            Action::Reposition { pod, from, to } => {
                with(pod, false, &[Button::Hole(from), Button::Hole(to)])
            }
            Action::Enter(square) => vec![Button::Reserve, on(square)],
            Action::Liberate(square) => vec![Button::Captured, on(square)],
            Action::Lift(ref pods) => {
                let square = pods[0].square();
                [vec![on(square)], self.pick_out(square, &choice.actors), vec![Button::Done]]
                    .concat()
            }
            Action::Step { pod, to, free } => with(pod, free, &[on(to)]),
            Action::Jump { pod, over, to, ref victims, free } => {
                let mut clicks = with(pod, free, &[on(to)]);
                if victims.len() < self.draft.board().stack(over).len() {
                    clicks.extend(self.pick_out(over, &choice.victims));
                }
                clicks.push(if victims.is_empty() { Button::Skip } else { on(over) });
                clicks
            }
            Action::Stop => vec![Button::Done],
            Action::Pass => vec![Button::Skip],
        }
    }

    /// The clicks that tell the pods at `places` from the others on their square.
    fn pick_out(&self, square: Square, places: &[usize]) -> Vec<Button> {
        let places = if self.draft.board().stack(square).len() > 1 { places } else { &[] };
        places.iter().map(|&place| Button::Stacked(square, place)).collect()
    }
}
