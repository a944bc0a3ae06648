//! A review as one HTML page that needs nothing else.
//!
//! Every position is drawn here, as a frame, and the script only chooses which one shows. It holds
//! no rules and none of the user's text.

use std::fmt::Write;

use super::picture::svg::{Canvas, escape};
use super::picture::{self, BOARD_WIDTH, LETTERS, MARGIN, Mark, Role, graph};
use super::words::{heading, named_seats, occasion, player};
use super::{Review, Verdict};
use crate::engine::Game;
use crate::record::Record;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// How many moves of a better line can be stepped through. Each is another drawing, so only
/// moves that lose something have them.
const STEPS: usize = 8;
const GRAPH_CORNER: (f64, f64) = (44.0, 30.0);
const GRAPH_SIZE: (f64, f64) = (540.0, 190.0);

impl Review {
    /// The review as an HTML page, on which the reader steps through the game and the better lines.
    /// `record` must be the game reviewed.
    pub fn to_html(&self, record: &Record) -> String {
        let heading = escape(&heading(record));
        let occasion = paragraph(occasion(record));
        let (boards, remarks) = self.frames(&record.game);
        let (graph, rows, accounts) = (self.graph(), self.rows(), self.accounts(record));
        let story = paragraph(self.introduction()) + &paragraph(self.conclusion());
        let first = self.critical_move().or(self.verdicts.first());
        let first = first.map_or("end".to_owned(), |verdict| verdict.number.to_string());
        format!(
            include_str!("page.html"),
            heading = heading,
            occasion = occasion,
            first = first,
            boards = boards,
            graph = graph,
            remarks = remarks,
            rows = rows,
            story = story,
            accounts = accounts,
            style = STYLE,
            script = SCRIPT,
        )
    }

    /// The boards, and what is said beside them. The frame of move 12 is `12`, and the third
    /// position of its better line is `12-3`.
    fn frames(&self, game: &Game) -> (String, String) {
        let (mut boards, mut remarks) = (String::new(), String::new());
        let (moves, mut position) = (game.moves(), game.clone());
        position.truncate(0);
        for verdict in &self.verdicts {
            for turn in moves.iter().take(verdict.ply).skip(position.ply()) {
                let _ = position.play(turn);
            }
            let number = verdict.number;
            boards += &board(&number.to_string(), &position, &verdict.marks());
            let steps = if verdict.loss() >= self.scale().noise() { STEPS } else { 0 };
            let mut line = String::new();
            for (step, turn) in (1..).zip(&verdict.line) {
                let name = escape(&turn.to_string());
                if step <= steps && position.play(turn).is_ok() {
                    let next = verdict.line.get(step);
                    let next =
                        next.map(|turn| Mark { turn, value: String::new(), role: Role::Best });
                    boards += &board(&format!("{number}-{step}"), &position, next.as_slice());
                    let _ = write!(line, " <button data-go='{number}-{step}'>{name}</button>");
                } else {
                    let _ = write!(line, " {name}");
                }
            }
            position.truncate(verdict.ply);
            remarks += &self.remark(verdict, &line);
        }
        (boards + &board("end", game, &[]), remarks)
    }

    fn remark(&self, verdict: &Verdict, line: &str) -> String {
        let (number, seat) = (verdict.number, self.variant.seat_name(verdict.seat));
        let score = |score| verdict.text_of(score);
        let (label, played) = (escape(&verdict.label()), score(verdict.played_score));
        let judgement = if verdict.played == verdict.best {
            format!("<b class='best'>{label}</b> by {seat} is best, and scores {played}.")
        } else {
            let (best, cost) = (escape(&verdict.best.to_string()), verdict.cost());
            let cost = if verdict.loss() > 0 { &cost } else { "is nearly as good" };
            let score = score(verdict.best_score);
            format!(
                "<b class='played'>{label}</b> by {seat} {cost}. \
                 Best is <b class='best'>{best}</b>, which scores {score}."
            )
        };
        format!(
            "<div data-move='{number}' hidden><p>{judgement}</p>\
             <p class='line'><span>{}:</span>{line}</p></div>\n",
            verdict.basis(),
        )
    }

    /// The graph, under a band for each move that can be clicked.
    fn graph(&self) -> String {
        let mut canvas = Canvas::default();
        graph::draw(&mut canvas, GRAPH_CORNER, GRAPH_SIZE, self);
        let ((left, top), (width, height)) = (GRAPH_CORNER, GRAPH_SIZE);
        let band = width / self.verdicts.len().max(1) as f64;
        for (index, verdict) in self.verdicts.iter().enumerate() {
            let style = format!("class='band' data-go='{}'", verdict.number);
            canvas.rectangle((left + band * (index as f64 + 0.5), top), (band, height), &style);
        }
        canvas.finish((left + width + 16.0, top + height + 50.0), "The score through the game")
    }

    fn rows(&self) -> String {
        let mut rows = String::new();
        for verdict in &self.verdicts {
            let cells = [
                self.variant.seat_name(verdict.seat).to_owned(),
                format!("{}{}", verdict.played, verdict.mark()),
                verdict.text_of(verdict.played_score),
                verdict.best.to_string(),
                verdict.text_of(verdict.best_score),
                verdict.loss_text(),
                verdict.basis(),
            ];
            let cells = cells.map(|cell| escape(&cell)).join("<td>");
            let (number, mark) = (verdict.number, verdict.mark());
            let _ =
                writeln!(rows, "<tr data-go='{number}' data-mark='{mark}'><td>{number}<td>{cells}");
        }
        rows
    }

    fn accounts(&self, record: &Record) -> String {
        let mut html = String::new();
        for seat in named_seats(self.variant) {
            let (player, account) = (escape(&player(record, seat)), self.account(seat));
            let _ = write!(html, "<section><h2>{player}</h2><p>{account}</p>");
            for verdict in self.worst(seat) {
                let (number, text) = (verdict.number, escape(&verdict.criticism()));
                let _ = write!(html, "<button data-go='{number}'>{text}</button>");
            }
            html += "</section>\n";
        }
        html
    }
}

fn board(frame: &str, game: &Game, marks: &[Mark]) -> String {
    let mut canvas = Canvas::default();
    let height = picture::board(&mut canvas, LETTERS, game, marks) + 18.0;
    let svg = canvas.finish((BOARD_WIDTH + 2.0 * MARGIN, height), &picture::state(game));
    format!("<div data-frame='{frame}' hidden>{svg}</div>\n")
}

fn paragraph(text: Option<String>) -> String {
    text.map_or(String::new(), |text| format!("<p>{}</p>", escape(&text)))
}
