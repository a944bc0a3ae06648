//! Boards on the terminal, in colour where it is wanted.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Color, Style};

use super::show::{GOOD, STRONG};
use crate::engine::{Game, Line, Move, Variant};
use crate::game::Team;
use crate::record::Decision;
use crate::reversi::{self, Colour, Position};
use crate::review::words::square_value;

const FELT: Style = Ansi256Color(22).on_default().bg_color(Some(Color::Ansi256(Ansi256Color(29))));

/// Draws the position, with the score of each of `lines` on its square in Reversi, and the result
/// of a finished game.
pub fn write(out: &mut impl Write, game: &Game, lines: &[Line]) -> io::Result<()> {
    let plain = game.diagram();
    let in_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    match game {
        Game::Reversi(history) if in_colour || !lines.is_empty() => {
            let caption = plain.lines().last().unwrap_or_default();
            let caption =
                if in_colour { &caption.replace(" (X)", "").replace(" (O)", "") } else { caption };
            writeln!(out, "{}{caption}", grid(history.position(), lines, in_colour))?;
        }
        Game::Reversi(_) | Game::Octi(_) => writeln!(out, "{plain}")?,
    }
    result(game).map_or(Ok(()), |result| writeln!(out, "{STRONG}{result}{STRONG:#}"))
}

pub fn result(game: &Game) -> Option<String> {
    let outcome = game.outcome()?;
    let discs = Decision::played_out(game).filter(|decision| decision.discs.is_some());
    let detail = discs.map_or(outcome.reason.to_owned(), |discs| discs.to_string());
    Some(game_over(game.variant(), outcome.winner, &detail))
}

/// Such as `Game over: Black wins (40-24).`
pub fn game_over(variant: Variant, winner: Option<Team>, detail: &str) -> String {
    let winner = match winner {
        None => "a draw".to_owned(),
        Some(team) if variant.seats() > 2 => {
            format!("seats {} and {} win", team.index() + 1, team.index() + 3)
        }
        Some(team) => format!("{} wins", variant.team_name(team)),
    };
    format!("Game over: {winner} ({detail}).")
}

fn grid(position: &Position, lines: &[Line], in_colour: bool) -> String {
    let size = position.variant().size;
    let width = if lines.is_empty() { 3 } else { 5 };
    let legal = position.legal_moves();
    let mut text = String::from("   ");
    for letter in ('a'..).take(size.width().into()) {
        let _ = write!(text, "{letter:^width$}");
    }
    for square in size.squares() {
        if square.column() == 0 {
            text.truncate(text.trim_end_matches(' ').len());
            let _ = write!(text, "\n{:>2} ", square.row() + 1);
        }
        let turn = reversi::Move::Place(square);
        let rank = lines.iter().position(|line| line.moves.first() == Some(&Move::Reversi(turn)));
        let ink = |colour: u8| FELT.fg_color(Some(Ansi256Color(colour).into()));
        let (coloured, plain, style) = match (position.disc(square), rank) {
            (Some(Colour::Black), _) => ("●", "X", ink(16)),
            (Some(Colour::White), _) => ("●", "O", ink(231)),
            (None, Some(0)) => ("", "", ink(226).effects(GOOD.get_effects())),
            (None, Some(_)) => ("", "", ink(194)),
            (None, None) if legal.contains(&turn) => ("∘", ".", ink(226)),
            (None, None) => ("·", "-", FELT),
        };
        let value = rank.map(|rank| square_value(lines[rank].score, lines[rank].certainty));
        let label = value.as_deref().unwrap_or(if in_colour { coloured } else { plain });
        let style = if in_colour { style } else { Style::new() };
        if in_colour && position.disc(square) == Some(Colour::White) {
            // Brackets in the colour of the felt tell the discs apart when the board is copied.
            let (felt, margin) = (ink(29), " ".repeat(width / 2 - 1));
            let _ = write!(text, "{felt}{margin}({style}{label}{felt}){margin}{felt:#}");
        } else {
            let _ = write!(text, "{style}{label:^width$}{style:#}");
        }
    }
    text.truncate(text.trim_end_matches(' ').len());
    text + "\n"
}
