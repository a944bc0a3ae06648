//! A review, and the summary of many, for people.

use std::io::{self, Write};

use anstyle::Style;

use crate::cli::common::show::{BAD, DOUBTFUL, FAINT, STRONG};
use crate::cli::common::source::Entry;
use crate::cli::common::table::{BLANK, Table};
use crate::review::summary::{Losses, Summary};
use crate::review::{Fault, Review, Scale, words};
use crate::text::printable;

pub fn write_game(out: &mut impl Write, entry: &Entry, review: &Review) -> io::Result<()> {
    write_moves(out, entry, review)?;
    write_accounts(out, entry, review)
}

fn write_moves(out: &mut impl Write, entry: &Entry, review: &Review) -> io::Result<()> {
    let heading = printable(&words::heading(&entry.record));
    writeln!(out, "{STRONG}Game {}: {heading}{STRONG:#}", entry.number)?;
    if let Some(occasion) = words::occasion(&entry.record) {
        writeln!(out, "{}", printable(&occasion))?;
    }
    if let Some(introduction) = review.introduction() {
        writeln!(out, "{}", printable(&introduction))?;
    }
    let turns = review.verdicts.iter().flat_map(|verdict| [&verdict.played, &verdict.best]);
    let width = turns.map(|turn| turn.to_string().len() + 2).max().unwrap_or(0).clamp(6, 40);
    let row = |[number, seat, played, score, best, best_score, loss, basis]: [&str; 8]| {
        let row = format!(
            "{number:>4}  {seat:<6}  {played:<width$} {score:>10}   {best:<width$} \
             {best_score:>10} {loss:>7}  {basis}"
        );
        row.trim_end().to_owned()
    };
    let score = if review.scale() == Scale::Chances { "chance" } else { "score" };
    let names = row(["move", "player", "played", score, "best", score, "loss", ""]);
    writeln!(out, "\n{FAINT}{names}{FAINT:#}")?;
    for verdict in &review.verdicts {
        let style = match verdict.fault() {
            Some(Fault::Blunder | Fault::Mistake) => BAD,
            Some(Fault::Inaccuracy) => DOUBTFUL,
            None => Style::new(),
        };
        let text = row([
            &verdict.number.to_string(),
            review.variant.seat_name(verdict.seat),
            &format!("{}{}", verdict.played, verdict.mark()),
            &verdict.text_of(verdict.played_score),
            &verdict.best.to_string(),
            &verdict.text_of(verdict.best_score),
            &verdict.loss_text(),
            &verdict.basis(),
        ]);
        writeln!(out, "{style}{text}{style:#}")?;
        if verdict.fault().is_some() {
            verdict.lessons().try_for_each(|lesson| writeln!(out, "{:14}{lesson}", ""))?;
            writeln!(out, "{FAINT}{:14}better: {}{FAINT:#}", "", words::line_text(&verdict.line))?;
        }
    }
    writeln!(out)
}

fn write_accounts(out: &mut impl Write, entry: &Entry, review: &Review) -> io::Result<()> {
    for seat in words::named_seats(review.variant) {
        let player = printable(&words::player(&entry.record, seat));
        writeln!(out, "{STRONG}{player}{STRONG:#}: {}", review.account(seat))?;
        review.worst(seat).iter().try_for_each(|it| writeln!(out, "  {}", it.criticism()))?;
    }
    if let Some(conclusion) = review.conclusion() {
        writeln!(out, "{conclusion}")?;
    }
    writeln!(out)
}

pub fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let mean = |losses: Losses| losses.mean().map_or(BLANK.to_owned(), |it| format!("{it:.2}"));
    for players in summary.players().chunk_by(|one, other| one.0 == other.0) {
        let (games, unit) = (words::counted(summary.games, "game"), players[0].0.unit());
        writeln!(out, "{STRONG}Summary of {games}{STRONG:#}, with losses in {unit} a move")?;
        let headings = ["player", "games", "moves", "mean loss", "exact moves", "exact loss"];
        let mut table = Table::new(headings.into_iter().chain(["?!", "?", "??"]));
        for &(_, name, account) in players {
            let cells = [
                name.to_owned(),
                account.games.len().to_string(),
                account.all.moves.to_string(),
                mean(account.all),
                account.exact.moves.to_string(),
                mean(account.exact),
            ];
            table.add(cells.into_iter().chain(account.faults.map(|count| count.to_string())));
        }
        writeln!(out, "{table}\n")?;
        for (_, name, account) in players.iter().filter(|(.., it)| !it.worst.is_empty()) {
            writeln!(out, "{STRONG}{}{STRONG:#}", printable(name))?;
            for (game, verdict) in &account.worst {
                writeln!(out, "  game {game}: {}", verdict.criticism())?;
            }
        }
    }
    Ok(())
}
