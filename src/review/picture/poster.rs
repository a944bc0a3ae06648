//! A reviewed game on one sheet: its diagram, its graph, the critical position and the worst moves.

use super::svg::{Canvas, Font, GREY, INK, Point};
use super::{BOARD_WIDTH, LETTERS, MARGIN, Role, board, graph, header, octi, reversi};
use crate::engine::{Game, Variant};
use crate::game::Team;
use crate::record::Record;
use crate::review::words::{heading, named_seats, player};
use crate::review::{Fault, Review};

const WIDTH: f64 = 1060.0;
/// Where the right-hand column starts, and its width.
const LEFT: f64 = MARGIN + BOARD_WIDTH + 64.0;
const COLUMN: f64 = WIDTH - MARGIN - LEFT;
const ROW: f64 = 21.0;

impl Review {
    /// The review as an SVG picture. `record` must be the game reviewed.
    pub fn to_svg(&self, record: &Record) -> String {
        let mut canvas = Canvas::default();
        let heading = heading(record);
        let top = LETTERS + header(&mut canvas, record, &heading, WIDTH - 2.0 * MARGIN);
        let (graph_height, second_row) = match &record.game {
            Game::Reversi(history) => {
                let board = reversi::Board::draw(&mut canvas, (MARGIN, top), history.rules().size);
                board.game(&mut canvas, history, self);
                (BOARD_WIDTH - 44.0, top + BOARD_WIDTH + 56.0)
            }
            // Pods move, so there is no diagram of the whole game.
            Game::Octi(_) => (240.0, top),
        };
        graph::draw(&mut canvas, (LEFT, top), (COLUMN, graph_height), self);

        let left = self.draw_critical_position(&mut canvas, second_row, &record.game);
        let corner = (LEFT - 24.0, second_row.max(top + graph_height + 64.0) + 10.0);
        let mut y = left.max(self.draw_accounts(&mut canvas, corner, record));
        for sentence in [self.introduction(), self.conclusion()].into_iter().flatten() {
            y += 28.0;
            canvas.text_within((MARGIN, y), Font::new(15.0, INK), &sentence, WIDTH - 2.0 * MARGIN);
        }
        if !self.variant.moves_are_squares() {
            y = self.draw_turns(&mut canvas, y + 14.0);
        }
        canvas.finish((WIDTH, y + 28.0), &heading)
    }

    /// A game with no critical move shows its last position. Returns where it ends.
    fn draw_critical_position(&self, canvas: &mut Canvas, top: f64, game: &Game) -> f64 {
        let Some(verdict) = self.critical_move() else { return board(canvas, top, game, &[]) };
        let mut game = game.clone();
        game.truncate(verdict.ply);
        let mut y = board(canvas, top, &game, &verdict.marks());
        for (role, name, turn, score) in [
            (Role::Played, "Played", &verdict.played, verdict.played_score),
            (Role::Best, "Best", &verdict.best, verdict.best_score),
        ] {
            y += 24.0;
            let style = format!("fill='{}' rx='3'", role.colour().unwrap_or(INK));
            canvas.rectangle((MARGIN, y - 7.0), (14.0, 14.0), &style);
            let text = format!("{name}: {turn}, {}", verdict.text_of(score));
            canvas.text_within((MARGIN + 22.0, y), Font::new(14.0, INK), &text, BOARD_WIDTH - 22.0);
        }
        let font = Font::new(13.0, GREY);
        let line = font.fit(&verdict.best_line(), BOARD_WIDTH - 22.0);
        canvas.text((MARGIN + 22.0, y + ROW), font, &line);
        y + ROW + 8.0
    }

    /// Each player's total and worst moves. Returns where they end.
    fn draw_accounts(&self, canvas: &mut Canvas, (x, mut y): Point, record: &Record) -> f64 {
        let grey = Font::new(13.0, GREY);
        for seat in named_seats(self.variant) {
            match self.variant {
                Variant::Reversi(rules) => {
                    reversi::disc(canvas, (x + 8.0, y), 8.0, rules.colour(Team::of_seat(seat)));
                }
                Variant::Octi(_) => octi::body(canvas, (x + 8.0, y), 10.0, seat),
            }
            let mut rows = vec![
                (Font::new(15.0, INK).bold(), player(record, seat)),
                (grey, self.account(seat)),
            ];
            for verdict in self.worst(seat) {
                rows.push((Font::new(14.0, INK), verdict.criticism()));
                // Four seats leave no room for the lines.
                if self.variant.seats() == 2 {
                    rows.push((grey, grey.fit(&verdict.best_line(), COLUMN - 12.0)));
                }
            }
            for (font, text) in rows {
                canvas.text_within((x + 24.0, y), font, &text, COLUMN);
                y += ROW;
            }
            y += ROW;
        }
        y - 1.5 * ROW
    }

    /// Lists Octi's turns. A long one takes as many columns as it needs.
    fn draw_turns(&self, canvas: &mut Canvas, top: f64) -> f64 {
        const COLUMNS: f64 = 8.0;
        let width = (WIDTH - 2.0 * MARGIN) / COLUMNS;
        let (mut column, mut y) = (0.0, top + ROW);
        for verdict in &self.verdicts {
            let (font, label) = (Font::new(12.0, INK), verdict.label());
            let font = if verdict.fault() >= Some(Fault::Mistake) { font.bold() } else { font };
            let span = ((0.9 * font.width_of(&label) + 24.0) / width).ceil().min(COLUMNS);
            if column + span > COLUMNS {
                (column, y) = (0.0, y + ROW);
            }
            let x = MARGIN + column * width;
            octi::body(canvas, (x + 7.0, y), 7.0, verdict.seat);
            canvas.text_within((x + 19.0, y), font, &label, span * width - 22.0);
            column += span;
        }
        y
    }
}
