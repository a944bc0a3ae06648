//! `query state`: a position and its last turn as JSON, for GUIs that know no rules.
//!
//! Seats count from 1 here, as they do in the notation.

use serde_json::{Value, json};

use crate::engine::Game;
use crate::game::{History, Rules, Team};
use crate::octi::{self, Action, Direction, Draft, Pod};
use crate::reversi::{self, Colour};

/// A move as UGI writes it.
pub fn native(turn: &super::Move) -> String {
    if turn.is_pass() { "0000".to_owned() } else { turn.to_string() }
}

/// The result as UGI writes it.
pub fn result(game: &Game) -> &'static str {
    match game.outcome().map(|outcome| outcome.winner) {
        Some(Some(Team::First)) => "p1win",
        Some(Some(Team::Second)) => "p2win",
        Some(None) => "draw",
        None => "none",
    }
}

impl Game {
    /// The board, the pieces and the last turn, as the protocol's `query state` gives them.
    ///
    /// ```
    /// assert_eq!(octello::Game::default().state()["seats"][0], "Black");
    /// ```
    pub fn state(&self) -> Value {
        let variant = self.variant();
        let seats: Vec<_> = (0..variant.seats()).map(|seat| variant.seat_name(seat)).collect();
        let common = json!({
            "variant": variant.to_string(),
            "position": self.position(),
            "ply": self.ply(),
            "seat": self.seat() + 1,
            "seats": seats,
            "result": result(self),
            "reason": self.outcome().map(|outcome| outcome.reason),
        });
        match self {
            Self::Reversi(history) => merged(common, reversi_state(history)),
            Self::Octi(history) => merged(common, octi_state(history)),
        }
    }
}

/// The fields of two objects.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

pub fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn reversi_state(history: &History<reversi::Variant>) -> Value {
    let (rules, position) = (history.rules(), history.position());
    let width = rules.size.width();
    let squares = names(rules.size.squares());
    let last = history.turns().last().zip(history.earlier().last()).map(|(&turn, before)| {
        let square = match turn {
            reversi::Move::Place(square) => Some(square.to_string()),
            reversi::Move::Pass => None,
        };
        json!({
            "turn": native(&turn.into()),
            "seat": rules.seat(before) + 1,
            "square": square,
            "flipped": names(before.flips(turn).unwrap_or_default()),
        })
    });
    json!({
        "columns": width,
        "rows": width,
        "board": squares.chunks(width.into()).collect::<Vec<_>>(),
        "pieces": discs(position),
        "discs": ([Colour::Black, Colour::White].map(|colour| position.discs(colour))),
        "last": last,
    })
}

pub fn discs(position: &reversi::Position) -> Vec<Value> {
    let rules = position.variant();
    let describe = |square: reversi::Square| {
        let colour = position.disc(square)?;
        Some(json!({
            "square": square.to_string(),
            "seat": rules.team(colour).index() + 1,
            "colour": colour.to_string().to_lowercase(),
        }))
    };
    rules.size.squares().filter_map(describe).collect()
}

fn octi_state(history: &History<octi::Variant>) -> Value {
    let (rules, position) = (*history.rules(), history.position());
    let (columns, rows) = rules.size();
    let row = |row| (0..columns).filter_map(move |column| octi::Square::new(column, row));
    let squares = || (0..rows).flat_map(row);
    let base = |square: octi::Square| {
        Some(json!({ "square": square.to_string(), "seat": rules.base_owner(square)? + 1 }))
    };
    let hand = |(seat, hand): (usize, &octi::Hand)| {
        json!({
            "seat": seat + 1,
            "reserve": hand.reserve,
            "captured": hand.captured,
            "prongs": hand.prongs,
            "superprongs": hand.superprongs,
            "out": hand.is_out,
        })
    };
    let last = history.turns().last().zip(history.earlier().last());
    json!({
        "columns": columns,
        "rows": rows,
        "board": (0..rows).rev().map(|it| names(row(it))).collect::<Vec<_>>(),
        "pieces": pods(&Draft::new(rules, position)),
        "bases": squares().filter_map(base).collect::<Vec<_>>(),
        "neutral": names(squares().filter(|&square| rules.is_neutral(square))),
        "hands": position.hands().iter().enumerate().map(hand).collect::<Vec<_>>(),
        "last": last.map(|(turn, before)| octi_turn(rules, before, turn)),
    })
}

pub fn octi_turn(rules: octi::Variant, before: &octi::Position, turn: &octi::Turn) -> Value {
    let choices = Draft::choices_of(rules, before, turn).unwrap_or_default();
    let victims = choices.into_iter().flat_map(|choice| match choice.action {
        Action::Jump { victims, .. } => victims,
        _ => Vec::new(),
    });
    json!({
        "turn": native(&turn.clone().into()),
        "seat": before.seat() + 1,
        "square": turn.site().map(|(square, _)| square.to_string()),
        "hole": turn.site().and_then(|(_, hole)| Some(hole?.to_string())),
        "paths": turn.paths().iter().map(names).collect::<Vec<_>>(),
        "captured": victims.map(pod).collect::<Vec<_>>(),
    })
}

/// The pods on the board, perhaps in mid-turn.
pub fn pods(draft: &Draft) -> Vec<Value> {
    let describe = |piece: octi::Piece| {
        let more = json!({
            "id": pod_id(draft, piece.pod.square(), piece.place),
            "spent": names(piece.spent),
            "marked": piece.is_marked,
            "moving": piece.is_moving,
        });
        merged(pod(piece.pod), more)
    };
    draft.pieces().into_iter().map(describe).collect()
}

/// The square, and in a stack the pod's place from 1, as in `e3[2]`.
pub fn pod_id(draft: &Draft, square: octi::Square, place: usize) -> String {
    if draft.board().stack(square).len() > 1 {
        format!("{square}[{}]", place + 1)
    } else {
        square.to_string()
    }
}

fn pod(pod: Pod) -> Value {
    let holes = || Direction::ALL.into_iter();
    json!({
        "square": pod.square().to_string(),
        "seat": pod.seat() + 1,
        "prongs": names(holes().filter(|&hole| pod.has_prong(hole))),
        "superprongs": names(holes().filter(|&hole| pod.has_superprong(hole))),
    })
}
