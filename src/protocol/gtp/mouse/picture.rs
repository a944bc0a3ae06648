//! Drawing Octi with what `GoGui` has: stones, short labels and coloured fields.

use std::collections::BTreeMap;

use super::super::point::{Columns, Point};
use super::panel::{self, Button};
use super::{Mouse, Route};
use crate::engine;
use crate::game::Team;
use crate::octi::{Action, Direction, Pod, Square};
use crate::reversi::Colour;

// GoGui blends these with its wooden board.
const UNUSED: &str = "#402810";
const PLAIN: &str = "#fff8e8";
const BASES: [&str; 2] = ["#2060ff", "#ff4030"];
const NEUTRAL: &str = "#909090";
const OPEN: &str = "#20e040";
const CHOSEN: &str = "#ffff00";

/// Clockwise from north.
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
const SUPER_ARROWS: [char; 8] = ['⇑', '⇗', '⇒', '⇘', '⇓', '⇙', '⇐', '⇖'];
/// For two opposite prongs, so that a label needs no more than four signs.
const DOUBLE_ARROWS: [char; 4] = ['↕', '⤢', '↔', '⤡'];

const CAPTIONS: [(Button, &str); 6] = [
    (Button::Reserve, "enter"),
    (Button::Captured, "lib"),
    (Button::Super, "super"),
    (Button::Skip, "skip"),
    (Button::Done, "done"),
    (Button::Cancel, "reset"),
];

pub struct Picture {
    size: usize,
    /// Row by row.
    fields: Vec<Field>,
}

#[derive(Clone)]
struct Field {
    stone: Option<Colour>,
    label: String,
    background: &'static str,
    is_crossed: bool,
}

impl Picture {
    fn new(size: usize) -> Self {
        let unused =
            Field { stone: None, label: String::new(), background: UNUSED, is_crossed: false };
        Self { size, fields: vec![unused; size * size] }
    }

    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.fields[point.row * self.size + point.column].stone
    }

    pub fn graphics(&self, columns: Columns) -> String {
        let mut lines = Vec::new();
        let mut backgrounds = BTreeMap::<_, Vec<_>>::new();
        for (index, field) in self.fields.iter().enumerate() {
            let name = columns.name(Point { column: index % self.size, row: index / self.size });
            lines
                .extend((!field.label.is_empty()).then(|| format!("LABEL {name} {}", field.label)));
            lines.extend(field.is_crossed.then(|| format!("MARK {name}")));
            backgrounds.entry(field.background).or_default().push(name);
        }
        lines.extend(
            backgrounds.iter().map(|(tint, names)| format!("COLOR {tint} {}", names.join(" "))),
        );
        lines.join("\n")
    }

    fn put(&mut self, point: Point, stone: Option<Colour>, label: String) -> &mut Field {
        let field = self.field(point);
        *field = Field { stone, label, background: PLAIN, is_crossed: false };
        field
    }

    fn field(&mut self, point: Point) -> &mut Field {
        &mut self.fields[point.row * self.size + point.column]
    }
}

impl Mouse {
    pub fn picture(&self, is_over: bool) -> Picture {
        let routes = if is_over { Vec::new() } else { self.routes() };
        let open = self.open_buttons(&routes);
        let mut picture = Picture::new(panel::board_size(self.variant));
        self.draw_board(&mut picture);
        self.draw_hands(&mut picture);
        self.draw_panel(&mut picture, &routes, &open);
        let moving = self.draft.pieces().into_iter().find(|piece| piece.is_moving);
        let moving = moving.map(|piece| Button::Square(piece.pod.square()));
        for button in self.pending.iter().chain(&moving) {
            picture.field(button.point(self.variant)).background = CHOSEN;
        }
        for button in open {
            picture.field(button.point(self.variant)).background = OPEN;
        }
        picture
    }

    fn draw_board(&self, picture: &mut Picture) {
        let (columns, rows) = self.variant.size();
        let pieces = self.draft.pieces();
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |it| Square::new(it, row)));
        for square in squares.flatten() {
            let field = self.draw_pods(
                picture,
                Button::Square(square).point(self.variant),
                &self.draft.board().stack(square),
            );
            field.is_crossed = pieces.iter().any(|it| it.is_marked && it.pod.square() == square);
            if let Some(seat) = self.variant.base_owner(square) {
                field.background = BASES[Team::of_seat(seat).index()];
            } else if self.variant.is_neutral(square) {
                field.background = NEUTRAL;
            }
        }
    }

    fn draw_hands(&self, picture: &mut Picture) {
        let hands = self.draft.board().hands();
        for (seat, hand) in hands.iter().enumerate() {
            let Point { column, row } = panel::hand(self.variant, seat, hands.len());
            let supers = SUPER_ARROWS[0].to_string().repeat(hand.superprongs.into());
            let labels = [
                format!("{}{}{supers}", hand.prongs, ARROWS[0]),
                format!("{}res", hand.reserve),
                format!("{}cap", hand.captured),
            ];
            for (column, label) in (column..).zip(labels) {
                picture.put(Point { column, row }, Some(self.colour(seat)), label).is_crossed =
                    hand.is_out;
            }
        }
    }

    fn draw_panel(&self, picture: &mut Picture, routes: &[Route], open: &[Button]) {
        for (button, caption) in CAPTIONS {
            picture.put(button.point(self.variant), None, caption.to_owned());
        }
        for (direction, arrow) in Direction::ALL.into_iter().zip(ARROWS) {
            picture.put(Button::Hole(direction).point(self.variant), None, arrow.to_string());
        }
        self.draw_pods(picture, panel::compass(self.variant), chosen_pod(routes).as_slice());

        let opened_stack =
            open.iter().chain(self.pending.iter().rev()).find_map(|button| match button {
                Button::Stacked(square, _) => Some(*square),
                _ => None,
            });
        if let Some(square) = opened_stack {
            for piece in self.draft.pieces().iter().filter(|piece| piece.pod.square() == square) {
                let point = Button::Stacked(square, piece.place).point(self.variant);
                let field = self.draw_pods(picture, point, &[piece.pod]);
                field.label.extend((!piece.spent.is_empty()).then_some('*'));
            }
        }
    }

    fn draw_pods<'a>(&self, picture: &'a mut Picture, point: Point, pods: &[Pod]) -> &'a mut Field {
        picture.put(point, pods.first().map(|pod| self.colour(pod.seat())), label(pods))
    }

    fn colour(&self, seat: usize) -> Colour {
        engine::Variant::Octi(self.variant).colour(Team::of_seat(seat))
    }
}

/// The pod that every open route concerns.
fn chosen_pod(routes: &[Route]) -> Option<Pod> {
    let mut pods = routes.iter().filter_map(|route| match route.choice.action {
        Action::Add { pod, .. }
        | Action::Reposition { pod, .. }
        | Action::Step { pod, .. }
        | Action::Jump { pod, .. } => Some(pod),
        _ => None,
    });
    pods.next().filter(|first| pods.all(|pod| pod == *first))
}

/// A stack shows its height and every direction in which one of its pods has a prong.
fn label(pods: &[Pod]) -> String {
    let has_prong = |way: usize| pods.iter().any(|pod| pod.has_prong(Direction::ALL[way]));
    let is_super = |way: usize| pods.iter().any(|pod| pod.has_superprong(Direction::ALL[way]));
    let is_plain = |way: usize| has_prong(way) && !is_super(way);
    let is_crowded = (0..8).filter(|&way| has_prong(way)).count() > 3;

    let mut label = if pods.len() > 1 { pods.len().to_string() } else { String::new() };
    // Partners have stones of one colour.
    if pods.iter().any(|pod| pod.seat() > 1) {
        label.push('\'');
    }
    // From west round by north, so that the arrows fan out as the prongs do.
    for way in (6..14).map(|way| way % 8).filter(|&way| has_prong(way)) {
        let is_paired = is_crowded && is_plain(way) && is_plain((way + 4) % 8);
        match (is_paired, is_super(way)) {
            (true, _) if (2..6).contains(&way) => {}
            (true, _) => label.push(DOUBLE_ARROWS[way % 4]),
            (false, true) => label.push(SUPER_ARROWS[way]),
            (false, false) => label.push(ARROWS[way]),
        }
    }
    label
}
