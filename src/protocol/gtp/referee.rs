//! Describing the game: its board, its legal moves and its result.

use anyhow::{Context, Result};

use super::command::Question;
use super::conversation::Gtp;
use super::mouse;
use super::point::{Columns, Point};
use crate::engine::{Game, Variant};
use crate::reversi::{BoardSize, Colour};

impl Gtp {
    pub(super) fn rule_on(&mut self, question: Question) -> String {
        let (game, columns) = (&self.state.game, self.columns());
        let is_over = game.outcome().is_some();
        match question {
            Question::GameId => match game {
                Game::Reversi(_) => "Othello".to_owned(),
                Game::Octi(_) => "Octi".to_owned(),
            },
            Question::BoardSize => self.board_size().to_string(),
            Question::SideToMove => self.state.mover().to_string().to_lowercase(),
            Question::FinalResult => final_result(game),
            Question::Board => self.board(),
            Question::Graphics => {
                let graphics = |mouse: &mut mouse::Mouse| mouse.picture(is_over).graphics(columns);
                self.mouse().map(graphics).unwrap_or_default()
            }
            Question::LegalMoves if is_over => String::new(),
            Question::LegalMoves => self.legal_moves().join(" "),
        }
    }

    /// The game's own diagram, with the client's names for the columns.
    pub(super) fn diagram(&self) -> String {
        let diagram = self.state.game.diagram();
        match (self.state.game.variant(), self.columns()) {
            (Variant::Reversi(variant), Columns::WithoutI) if variant.size == BoardSize::Ten => {
                diagram.replacen("h i j", "h j k", 1)
            }
            (Variant::Reversi(_) | Variant::Octi(_), _) => diagram,
        }
    }

    fn board_size(&self) -> usize {
        match self.state.game.variant() {
            Variant::Reversi(variant) => variant.size.width().into(),
            Variant::Octi(variant) => mouse::board_size(variant),
        }
    }

    fn board(&mut self) -> String {
        let size = self.board_size();
        let picture = self.mouse().map(|mouse| mouse.picture(false));
        let symbol = |point: Point| {
            stone(match &self.state.game {
                Game::Reversi(history) => point.square().and_then(|it| history.position().disc(it)),
                Game::Octi(_) => picture.as_ref().and_then(|picture| picture.stone(point)),
            })
        };
        let row = |row| {
            (0..size).map(|column| symbol(Point { column, row })).collect::<Vec<_>>().join(" ")
        };
        (0..size).rev().map(row).collect::<Vec<_>>().join("\n")
    }

    fn legal_moves(&mut self) -> Vec<String> {
        let columns = self.columns();
        if let Some(mouse) = self.mouse() {
            return mouse.open_points().into_iter().map(|point| columns.name(point)).collect();
        }
        let moves = self.state.game.legal_moves().unwrap_or_default();
        moves.iter().map(|turn| self.name(turn)).collect()
    }
}

fn stone(colour: Option<Colour>) -> &'static str {
    match colour {
        Some(Colour::Black) => "X",
        Some(Colour::White) => "O",
        None => ".",
    }
}

/// Octi keeps no score, so a win there is by 1.
pub fn final_score(game: &Game) -> Result<String> {
    let outcome = game.outcome().context("cannot score: the game is not over")?;
    let margin = outcome.margin.map_or(1, i32::abs);
    Ok(match outcome.winner.map(|team| game.variant().colour(team)) {
        Some(Colour::Black) => format!("B+{margin}"),
        Some(Colour::White) => format!("W+{margin}"),
        None => "0".to_owned(),
    })
}

fn final_result(game: &Game) -> String {
    let Some(outcome) = game.outcome() else { return "The game is not over.".to_owned() };
    match (outcome.winner.map(|team| game.variant().colour(team)), outcome.margin) {
        (Some(winner), Some(margin)) => format!("{winner} wins by {}.", margin.abs()),
        (Some(winner), None) => format!("{winner} wins: {}.", outcome.reason),
        (None, _) => format!("Draw: {}.", outcome.reason),
    }
}
