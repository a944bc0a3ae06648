//! SVG pictures for print: a position with its best move, and a reviewed game.

mod graph;
mod octi;
mod reversi;
mod svg;

use svg::{Canvas, Font, GREY, INK, Point};

use super::{Fault, Review, heading, occasion, player, score_text, title};
use crate::engine::{Certainty, Game, Move, Report, Variant};
use crate::game::Team;
use crate::record::{Record, move_count};
use crate::reversi::Colour;

const MARGIN: f64 = 40.0;
const BOARD_WIDTH: f64 = 432.0;
const REVIEW_WIDTH: f64 = 1060.0;
/// The room above a board for its letters.
const LETTERS: f64 = 36.0;
const ROW: f64 = 21.0;

/// The position of `game`, which is one of `record`, with what `report` found in it.
pub fn position(record: &Record, game: &Game, report: &Report) -> String {
    let mut canvas = Canvas::default();
    let title = title(record);
    let top =
        LETTERS + title.as_ref().map_or(0.0, |it| header(&mut canvas, record, it, BOARD_WIDTH));
    let mut y = top + BOARD_WIDTH + 10.0;
    match game {
        Game::Reversi(history) => {
            let board = reversi::Board::draw(&mut canvas, (MARGIN, top), history.rules().size);
            board.position(&mut canvas, history, &report.lines);
            let mut x = MARGIN + BOARD_WIDTH - 92.0;
            for colour in [Colour::Black, Colour::White] {
                reversi::disc(&mut canvas, (x + 8.0, y + 14.0), 8.0, colour);
                let discs = history.position().discs(colour).to_string();
                canvas.text((x + 21.0, y + 14.0), Font::new(15.0, INK), &discs);
                x += 52.0;
            }
        }
        Game::Octi(history) => {
            let best = report.best_move().and_then(|turn| match turn {
                Move::Octi(turn) => Some(turn),
                Move::Reversi(_) => None,
            });
            y = octi_position(&mut canvas, top, history, best);
        }
    }

    let state = state(game);
    canvas.text((MARGIN, y + 14.0), Font::new(16.0, INK).bold(), &state);
    y += 14.0;
    let best = report.best();
    if let Some(turn) = report.best_move() {
        let score = score_text(best.score, best.certainty != Certainty::Estimate);
        let basis = match best.certainty {
            Certainty::Exact => "exact".to_owned(),
            _ => format!("depth {}", best.depth),
        };
        let line: Vec<_> = best.moves.iter().map(Move::to_string).collect();
        for (font, text) in [
            (Font::new(15.0, INK), format!("Best: {turn}, {score} ({basis})")),
            (Font::new(13.0, GREY), line.join(" ")),
        ] {
            y += 24.0;
            canvas.text((MARGIN, y), font, &font.fit(&text, BOARD_WIDTH));
        }
    }
    canvas.finish((BOARD_WIDTH + 2.0 * MARGIN, y + 26.0), &title.unwrap_or(state))
}

/// The diagram of the game beside its score graph, and each player's worst moves.
pub fn review(record: &Record, review: &Review) -> String {
    let mut canvas = Canvas::default();
    let heading = heading(record);
    let top = LETTERS + header(&mut canvas, record, &heading, REVIEW_WIDTH - 2.0 * MARGIN);
    let below_board = match &record.game {
        Game::Reversi(history) => {
            let board = reversi::Board::draw(&mut canvas, (MARGIN, top), history.rules().size);
            board.game(&mut canvas, history, review);
            top + BOARD_WIDTH
        }
        Game::Octi(history) => octi_position(&mut canvas, top, history, None),
    };

    let left = MARGIN + BOARD_WIDTH + 56.0;
    let width = REVIEW_WIDTH - MARGIN - left;
    graph::draw(&mut canvas, (left, top), (width, 270.0), review);
    legend(&mut canvas, (left + width, top + 308.0));
    let mut y = below_board.max(accounts(
        &mut canvas,
        (left - 20.0, top + 340.0),
        width + 30.0,
        record,
        review,
    ));
    if let Some(conclusion) = review.conclusion() {
        y += 28.0;
        canvas.text_within(
            (MARGIN, y),
            Font::new(15.0, INK),
            &conclusion,
            REVIEW_WIDTH - 2.0 * MARGIN,
        );
    }
    if !review.variant.moves_are_squares() {
        y = turns(&mut canvas, y + 14.0, review);
    }
    canvas.finish((REVIEW_WIDTH, y + 28.0), &heading)
}

fn fault_colour(fault: Fault) -> &'static str {
    if fault == Fault::Blunder { "#e0232c" } else { "#f5a000" }
}

/// Returns the height that it takes.
fn header(canvas: &mut Canvas, record: &Record, title: &str, width: f64) -> f64 {
    canvas.text_within((MARGIN, 32.0), Font::new(22.0, INK).bold(), title, width);
    let Some(occasion) = occasion(record) else { return 48.0 };
    canvas.text_within((MARGIN, 58.0), Font::new(14.0, GREY), &occasion, width);
    70.0
}

fn state(game: &Game) -> String {
    let mover = game.variant().seat_name(game.seat());
    match move_count(game) {
        _ if game.outcome().is_some() => "The final position".to_owned(),
        0 => format!("{mover} to move"),
        played => format!("{mover} to play move {}", played + 1),
    }
}

/// Draws the board and the hands, and returns where they end.
fn octi_position(
    canvas: &mut Canvas,
    top: f64,
    history: &crate::game::History<crate::octi::Variant>,
    best: Option<&crate::octi::Turn>,
) -> f64 {
    let (variant, position) = (*history.rules(), history.position());
    octi::Board::draw(canvas, (MARGIN, top), variant).position(canvas, position, best);
    let below = top + BOARD_WIDTH + 10.0;
    octi::hands(canvas, (MARGIN, below), variant, position);
    below + position.hands().len() as f64 * octi::HAND_HEIGHT + 4.0
}

fn legend(canvas: &mut Canvas, (right, y): Point) {
    let entries = [
        (Fault::Mistake, "? loses 4 or more", 280.0),
        (Fault::Blunder, "?? loses 8 or more", 130.0),
    ];
    for (fault, text, indent) in entries {
        canvas.circle((right - indent, y), 4.5, &format!("fill='{}'", fault_colour(fault)));
        canvas.text((right - indent + 11.0, y), Font::new(12.0, GREY), text);
    }
}

/// Each player's total and worst moves, two abreast unless Octi's long turns have room
/// to spread. Returns where they end.
fn accounts(
    canvas: &mut Canvas,
    corner: Point,
    width: f64,
    record: &Record,
    review: &Review,
) -> f64 {
    let abreast =
        if !review.variant.moves_are_squares() && review.variant.seats() == 2 { 1 } else { 2 };
    let (column, mut bottom) = (width / abreast as f64, corner.1);
    for (index, seat) in review.seats().into_iter().enumerate() {
        let x = corner.0 + (index % abreast) as f64 * column;
        let mut y = corner.1 + (index / abreast) as f64 * 5.5 * ROW;
        match review.variant {
            Variant::Reversi(rules) => {
                reversi::disc(canvas, (x + 8.0, y), 8.0, rules.colour(Team::of_seat(seat)));
            }
            Variant::Octi(_) => octi::body(canvas, (x + 8.0, y), 10.0, seat),
        }
        let plain = Font::new(13.0, INK);
        let mut rows = vec![
            (Font::new(14.0, INK).bold(), player(record, seat)),
            (Font::new(13.0, GREY), review.account(seat)),
        ];
        rows.extend(review.worst(seat).iter().map(|verdict| (plain, verdict.reproach())));
        for (font, text) in rows {
            canvas.text_within((x + 24.0, y), font, &text, column - 30.0);
            bottom = bottom.max(y + 8.0);
            y += ROW;
        }
    }
    bottom
}

/// Pods move, so Octi's turns are listed and not numbered on the board. A long one takes as many
/// columns as it needs.
fn turns(canvas: &mut Canvas, top: f64, review: &Review) -> f64 {
    const COLUMNS: f64 = 8.0;
    let width = (REVIEW_WIDTH - 2.0 * MARGIN) / COLUMNS;
    let (mut column, mut y) = (0.0, top + ROW);
    for verdict in &review.verdicts {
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
