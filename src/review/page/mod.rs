//! A review as one HTML page that needs nothing else.
//!
//! Its script draws the boards from packed states. It holds no rules and none of the user's text.

mod states;

use std::fmt::Write;

use super::picture::svg::{Canvas, escape};
use super::picture::{self, BOARD_WIDTH, LETTERS, MARGIN, graph};
use super::words::{heading, line_text, named_seats, occasion, player};
use super::{Review, Verdict};
use crate::engine::Game;
use crate::record::Record;

const STYLE: &str = include_str!("page.css");
const BOARD_SCRIPT: &str = include_str!("board.js");
const SCRIPT: &str = include_str!("page.js");
const GRAPH_CORNER: (f64, f64) = (44.0, 30.0);
const GRAPH_SIZE: (f64, f64) = (440.0, 150.0);

impl Review {
    /// The review as an HTML page, on which the reader steps through the game and the better lines.
    /// `record` must be the game reviewed.
    pub fn to_html(&self, record: &Record) -> String {
        let first = self.critical_move().or(self.verdicts.first());
        let remark = |it: &Verdict| self.remark(it, first.is_some_and(|first| first.ply == it.ply));
        format!(
            include_str!("page.html"),
            heading = escape(&heading(record)),
            occasion = paragraph(occasion(record)),
            first = first.map_or("end".to_owned(), |verdict| verdict.number.to_string()),
            board = still_board(&record.game, first),
            remarks = self.verdicts.iter().map(remark).collect::<String>(),
            graph = self.graph(),
            rows = self.rows(),
            story = paragraph(self.introduction()) + &paragraph(self.conclusion()),
            accounts = self.accounts(record),
            states = states::pack(self, &record.game),
            // The script follows the module that it imports, in one element.
            script = SCRIPT.split_once("\"./board.js\";").map_or(SCRIPT, |(_, rest)| rest),
            STYLE = STYLE,
            BOARD_SCRIPT = BOARD_SCRIPT,
        )
    }

    fn remark(&self, verdict: &Verdict, is_first: bool) -> String {
        let (number, seat) = (verdict.number, self.variant.seat_name(verdict.seat));
        let score = |score| verdict.text_of(score);
        let (label, played) = (escape(&verdict.label()), score(verdict.played_score));
        let judgement = if verdict.played == verdict.best {
            format!("<b class='best'>{label}</b> by {seat} is best, and scores {played}.")
        } else {
            let (best, cost) = (escape(&verdict.best.to_string()), verdict.cost());
            let cost = if verdict.loss() > 0 { &cost } else { "is nearly as good" };
            let score = score(verdict.best_score);
            let lessons = escape(&verdict.lessons().fold(String::new(), |all, it| all + " " + &it));
            format!(
                "<b class='played'>{label}</b> by {seat} {cost}. \
                 Best is <b class='best'>{best}</b>, which scores {score}.{lessons}"
            )
        };
        let mut line = String::new();
        if states::better_line(verdict).is_empty() {
            line = escape(&line_text(&verdict.line));
        }
        for (step, turn) in (1..).zip(states::better_line(verdict)) {
            let name = escape(&turn.to_string());
            let _ = write!(line, "<button data-go={number}-{step}>{name}</button> ");
        }
        format!(
            "<div data-move='{number}' class='{}'><p>{judgement}</p>\
             <p class='line'><span>{}:</span> {line}</p></div>\n",
            if is_first { "current" } else { "" },
            verdict.basis(),
        )
    }

    /// The graph, over a band for each move that can be clicked.
    fn graph(&self) -> String {
        let mut canvas = Canvas::default();
        let ((left, top), (width, height)) = (GRAPH_CORNER, GRAPH_SIZE);
        let band = width / self.verdicts.len().max(1) as f64;
        let names = self.verdicts.iter().map(|it| it.number.to_string()).chain(["end".to_owned()]);
        for (index, name) in names.enumerate() {
            let x = left + band * (index as f64 + 0.5);
            let style = format!("class='band' data-go='{name}'");
            canvas.rectangle((x.min(left + width + 6.0), top), (band, height), &style);
        }
        graph::draw(&mut canvas, GRAPH_CORNER, GRAPH_SIZE, self);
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

/// The board that shows where scripts are off: the position of `verdict`, or else the last.
fn still_board(game: &Game, verdict: Option<&Verdict>) -> String {
    let (mut canvas, mut game) = (Canvas::default(), game.clone());
    game.truncate(verdict.map_or(game.ply(), |verdict| verdict.ply));
    let marks = verdict.map(Verdict::marks).unwrap_or_default();
    let height = picture::board(&mut canvas, LETTERS, &game, &marks) + 18.0;
    canvas.finish((BOARD_WIDTH + 2.0 * MARGIN, height), &picture::state(&game))
}

fn paragraph(text: Option<String>) -> String {
    text.map_or(String::new(), |text| format!("<p>{}</p>", escape(&text)))
}
