//! `octello report`: the statistics of a stored match.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::common::show;
use super::common::table::{self, Table};
use super::common::usage::usage_error;
use super::matches::sprt::{self, SprtArgs};
use crate::arena::{
    EloModel, Estimate, ForfeitExample, Hypothesis, PairingSummary, SprtState, Summary, Tally,
    read_folders,
};
use crate::shard::Shard;
use crate::text::printable;

const EXAMPLES: &str = "\
Exit status with --sprt: 0 if H1 is accepted, 3 if H0 is, 4 if neither is yet.

Examples:
  octello report results
  octello report --json results/shard-*
  octello report results/shard-* --sprt 0 5 --sprt-model normalized";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder of a match, or those of its shards, or of runs with other seeds
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    /// Merge folders even if their engines' programs or files differ
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    test: SprtArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (first, others) = args.dirs.split_first().context("no folder was given")?;
    let mut merged = read_folders(first, others, args.force)?;
    if merged.repeats > 0 {
        show::warn(&format!("{} games were found twice, and count once", merged.repeats));
    }
    let test = args.test.test();
    if let Some(test) = test {
        merged.results.retest(test).unwrap_or_else(|error| usage_error(error));
    }
    let summary = Summary::new(&merged.results);
    let printed = print(&summary, args.json);
    sprt::status(test.and(summary.sprt), printed)
}

pub fn print(summary: &Summary, json: bool) -> anyhow::Result<()> {
    warn(summary);
    let text = if json { serde_json::to_string(summary)? } else { sections(summary).join("\n\n") };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn warn(summary: &Summary) {
    if let pairs @ 1.. = summary.repeated_openings {
        show::warn(&format!(
            "openings repeat in {pairs} of the pairs of games, which overstates certainty"
        ));
    }
    if summary.mixed_openings {
        show::warn(
            "the shards have different openings for the same round: were they played by different \
             versions of octello? Each pair of games still shares one",
        );
    }
}

fn sections(summary: &Summary) -> Vec<String> {
    let mut sections = vec![heading(summary), engines(summary), pairings(summary)];
    sections.extend((summary.engines.len() > 2).then(|| crosstable(summary)));
    sections.extend(normalized(summary));
    let examples = &summary.forfeit_examples;
    sections.extend((!examples.is_empty()).then(|| forfeits(examples)));
    sections.extend(summary.sprt.as_ref().map(test));
    sections
}

fn heading(summary: &Summary) -> String {
    let Summary { variant, games, scheduled, forfeits, .. } = summary;
    let mut lines = vec![format!("{variant}: {games} of {scheduled} games, {forfeits} forfeited")];
    lines.extend(
        (summary.runs > 1).then(|| format!("Runs: {}, each with its own openings", summary.runs)),
    );
    let mut list = |label: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("{label}: {}", items.join(", "))));
    };
    list("Missing shards", summary.missing_shards.iter().map(Shard::to_string).collect());
    list("Unfinished shards", summary.unfinished_shards.iter().map(Shard::to_string).collect());
    let reasons = summary.reasons.iter();
    list("Endings", reasons.map(|(why, count)| format!("{} {count}", printable(why))).collect());
    let sides = summary.sides.iter();
    list("Sides", sides.map(|side| format!("{} {}", side.name, tally_text(side.tally))).collect());
    lines.join("\n")
}

fn engines(summary: &Summary) -> String {
    let [first, second] = summary.sides.each_ref().map(|side| side.name);
    let mut table =
        Table::new(["Engine", "Results", "Score", first, second, "Discs", "Forfeits", "Thinking"]);
    for engine in &summary.engines {
        table.add([
            engine.name.clone(),
            tally_text(engine.tally),
            percent(engine.tally.score()),
            tally_text(engine.sides[0]),
            tally_text(engine.sides[1]),
            signed(engine.mean_margin),
            engine.forfeits.to_string(),
            format!("{:.2} s", engine.thinking_seconds),
        ]);
    }
    table.to_string()
}

fn pairings(summary: &Summary) -> String {
    let mut table = Table::new(["Pairing", "Results", "Elo (95%)", "LOS", "Discs", "Pairs 0..2"]);
    for PairingSummary { engines, tally, estimate, pentanomial, mean_margin } in &summary.pairings {
        table.add([
            engines.join(" v "),
            tally_text(*tally),
            elo_text(estimate),
            percent(estimate.los),
            signed(*mean_margin),
            pentanomial.0.map(|count| count.to_string()).join(" "),
        ]);
    }
    table.to_string()
}

fn normalized(summary: &Summary) -> Option<String> {
    let mut table = Table::new(["Normalised Elo", "nElo (95%)"]);
    for PairingSummary { engines, estimate, .. } in &summary.pairings {
        table.add([
            engines.join(" v "),
            interval(estimate.nelo, estimate.nelo_low, estimate.nelo_high),
        ]);
    }
    summary.pairings.iter().any(|it| it.estimate.nelo.is_some()).then(|| table.to_string())
}

fn forfeits(examples: &[ForfeitExample]) -> String {
    let lines = examples.iter().map(|ForfeitExample { reason, game, player, detail }| {
        format!("\n  {}", printable(&format!("game {game}: {reason} by {player}: {detail}")))
    });
    lines.fold("The first forfeit of each kind:".to_owned(), |text, line| text + &line)
}

/// Each row's score against each column, strongest first.
fn crosstable(summary: &Summary) -> String {
    let mut ranked: Vec<_> = summary.engines.iter().collect();
    ranked.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    let score = |row: &str, column: &str| {
        summary.pairings.iter().find_map(|pairing| match &pairing.engines {
            engines if *engines == [row, column] => pairing.tally.score(),
            engines if *engines == [column, row] => pairing.tally.reversed().score(),
            _ => None,
        })
    };
    let names = ranked.iter().map(|engine| engine.name.as_str());
    let mut table = Table::new(["Crosstable", "Rating"].into_iter().chain(names.clone()));
    for row in &ranked {
        let scores = names.clone().map(|column| percent(score(&row.name, column)));
        table.add([row.name.clone(), signed(Some(row.rating))].into_iter().chain(scores));
    }
    table.to_string()
}

fn test(state: &SprtState) -> String {
    let SprtState { test, pairs, llr, lower, upper, accepted } = state;
    let verdict = match accepted {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None => "undecided",
    };
    let model = match test.model {
        EloModel::Logistic => "logistic",
        EloModel::Normalized => "normalised",
    };
    format!(
        "SPRT [{}, {}] in {model} Elo: LLR {llr:.2} ({lower:.2}, {upper:.2}) after {pairs} pairs, {verdict}",
        test.elo0, test.elo1
    )
}

/// Wins, draws and losses: `+12 =1 -7`.
pub fn tally_text(Tally { wins, draws, losses }: Tally) -> String {
    format!("+{wins} ={draws} -{losses}")
}

pub fn elo_text(estimate: &Estimate) -> String {
    interval(estimate.elo, estimate.elo_low, estimate.elo_high)
}

fn interval(elo: Option<f64>, low: Option<f64>, high: Option<f64>) -> String {
    let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
    elo.map_or_else(|| table::BLANK.into(), |elo| format!("{elo:+.1} ({low:+.1}, {high:+.1})"))
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| table::BLANK.into(), |share| format!("{:.1}%", 100.0 * share))
}

fn signed(number: Option<f64>) -> String {
    number.map_or_else(|| table::BLANK.into(), |number| format!("{number:+.1}"))
}
