//! `octello review`: every move of a game beside the best.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::Style;
use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::common::save::Pictures;
use super::common::search::{self, Effort, Resources};
use super::common::show::{self, BAD, DOUBTFUL, FAINT, STRONG};
use super::common::source::{Entry, Games};
use crate::game::MAX_GAME_LENGTH;
use crate::record::{move_count, player_tag};
use crate::review::{self, Fault, Review, Verdict, amount, picture, score_text};
use crate::text::printable;

const EXAMPLES: &str = "\
With no limit given, a game takes about six seconds, and as much of a Reversi ending is solved as
fits. The last 16 empty squares always are.

Examples:
  octello review game.pgn --svg game.svg
  octello review WTH_2024.wtb --game 12 --from 30 --time 2s
  octello review f5d6c3d3c4f4f6f3e6e7";

/// Find where a game was won and lost
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("input", |arg| arg.required(true).value_name("FILE")))]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// Start at this move, not counting passes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::up_to(MAX_GAME_LENGTH))]
    from: usize,
    #[command(flatten)]
    effort: Effort,
    /// Draw the game and its score graph; later games go to FILE-2.svg and so on
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.games.open()?;
    let mut pictures = Pictures::new(args.svg.as_deref(), args.games.path())?;
    let mut engine = args.resources.engine()?;
    let mut out = anstream::stdout();
    let style = ProgressStyle::with_template("game {prefix}: {bar:30} {pos}/{len} moves")?;
    while let Some(entry) = entries.next() {
        let moves = move_count(&entry.record.game);
        if moves < args.from {
            let error = match moves {
                0 => anyhow!("there are no moves to review: for a position, use analyze"),
                _ => anyhow!("--from {} is past the end: it has {moves} moves", args.from),
            };
            entries.reject(&entry, &error);
            continue;
        }
        let bar = ProgressBar::new((moves + 1 - args.from) as u64)
            .with_style(style.clone())
            .with_prefix(entry.number.to_string());
        let (game, limits) = (&entry.record.game, args.effort.limits());
        let review = review::examine(&mut engine, game, &limits, args.from, || bar.inc(1));
        bar.finish_and_clear();

        pictures.add(entry.number, || picture::review(&entry.record, &review))?;
        if args.json {
            show::write_json(&mut out, &as_json(&entry, &review))?;
        } else {
            write_moves(&mut out, &entry, &review)?;
            write_accounts(&mut out, &entry, &review)?;
        }
    }
    Ok(entries.status())
}

fn write_moves(out: &mut impl Write, entry: &Entry, review: &Review) -> io::Result<()> {
    let heading = printable(&review::heading(&entry.record));
    writeln!(out, "{STRONG}Game {}: {heading}{STRONG:#}", entry.number)?;
    if let Some(occasion) = review::occasion(&entry.record) {
        writeln!(out, "{}", printable(&occasion))?;
    }
    let turns = review.verdicts.iter().flat_map(|verdict| [&verdict.played, &verdict.best]);
    let width = turns.map(|turn| turn.to_string().len() + 2).max().unwrap_or(0).clamp(6, 40);
    let row = |[number, seat, played, score, best, best_score, loss, exact]: [&str; 8]| {
        let row = format!(
            "{number:>4}  {seat:<6}  {played:<width$} {score:>10}   {best:<width$} \
             {best_score:>10} {loss:>7}  {exact}"
        );
        row.trim_end().to_owned()
    };
    let names = row(["move", "player", "played", "score", "best", "score", "loss", ""]);
    writeln!(out, "\n{FAINT}{names}{FAINT:#}")?;
    for verdict in &review.verdicts {
        let (fault, exact) = (verdict.fault(), verdict.is_exact);
        let style = match fault {
            Some(Fault::Blunder | Fault::Mistake) => BAD,
            Some(Fault::Inaccuracy) => DOUBTFUL,
            None => Style::new(),
        };
        let text = row([
            &verdict.number.to_string(),
            review.variant.seat_name(verdict.seat),
            &format!("{}{}", verdict.played, fault.map_or("", Fault::mark)),
            &score_text(verdict.played_score, exact),
            &verdict.best.to_string(),
            &score_text(verdict.best_score, exact),
            &if verdict.loss() > 0 { amount(verdict.loss(), exact) } else { "-".to_owned() },
            if exact { "exact" } else { "" },
        ]);
        writeln!(out, "{style}{text}{style:#}")?;
    }
    writeln!(out)
}

fn write_accounts(out: &mut impl Write, entry: &Entry, review: &Review) -> io::Result<()> {
    for seat in review.seats() {
        let player = printable(&review::player(&entry.record, seat));
        writeln!(out, "{STRONG}{player}{STRONG:#}: {}", review.account(seat))?;
        review.worst(seat).iter().try_for_each(|it| writeln!(out, "  {}", it.reproach()))?;
    }
    if let Some(conclusion) = review.conclusion() {
        writeln!(out, "{conclusion}")?;
    }
    writeln!(out)
}

fn as_json(entry: &Entry, review: &Review) -> serde_json::Value {
    let Entry { record, number, .. } = entry;
    let turn = |verdict: &Verdict| {
        json!({
            "number": verdict.number,
            "player": review.variant.seat_name(verdict.seat),
            "played": verdict.played.to_string(),
            "played_score": show::units(verdict.played_score.value()),
            "best": verdict.best.to_string(),
            "score": show::units(verdict.best_score.value()),
            "loss": show::units(verdict.loss()),
            "exact": verdict.is_exact,
        })
    };
    let player = |seat: usize| {
        json!({
            "player": review.variant.seat_name(seat),
            "name": record.tag(player_tag(review.variant, seat)),
            "loss": show::units(review.total_loss(seat)),
            "worst": review.worst(seat).iter().map(|verdict| verdict.number).collect::<Vec<_>>(),
        })
    };
    json!({
        "game": number,
        "variant": review.variant.to_string(),
        "result": record.decision().map(|decision| decision.to_string()),
        "players": review.seats().into_iter().map(player).collect::<Vec<_>>(),
        "turning_point": review.turning_point().map(|verdict| verdict.number),
        "moves": review.verdicts.iter().map(turn).collect::<Vec<_>>(),
    })
}
