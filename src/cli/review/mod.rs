//! `octello review`: every move of a game beside the best.

mod text;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use super::common::database::Database;
use super::common::interrupt::Interrupt;
use super::common::output::{self, Force, Kind, Rule};
use super::common::remarks::Remarks;
use super::common::search::{self, Effort, Resources};
use super::common::series::Series;
use super::common::source::{self, Entry, READ_AHEAD};
use super::common::{book, jobs, show};
use crate::engine::view::merged;
use crate::engine::{Control, Engine, MAX_THREADS, Variant};
use crate::game::MAX_GAME_LENGTH;
use crate::record::{Format, move_count};
use crate::review::summary::Summary;
use crate::review::{self, Settings, json};

const EXAMPLES: &str = "\
With no limit given, a game takes up to seven seconds, and as much of a Reversi ending is solved as
fits. The last 16 empty squares always are. With a limit for each position, suspected mistakes are
searched again with a larger one. Several games are reviewed side by side, and then summed up.

Examples:
  octello review game.pgn --html game.html --annotate notes.pgn
  octello review WTH_2024.wtb --game 12 --from 30 --game-time 1m
  octello review WTH_*.wtb --player 'given family' --year 2024 --summary
  octello review f5d6c3d3c4f4f6f3e6e7 --svg game.svg";

/// The steps of the progress bar for one game.
const STEPS: u64 = 100;

/// Find where a game was won and lost
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("outputs").args(["annotate", "html", "svg"]).multiple(true)))]
#[command(mut_arg("force", |arg| arg.requires("outputs")))]
#[command(mut_arg("strip", |arg| arg.requires("annotate")))]
pub struct Args {
    #[command(flatten)]
    database: Database,
    /// Start at this move, not counting passes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::up_to(MAX_GAME_LENGTH))]
    from: usize,
    /// The most time for each game, spent where it matters [default: 7s]
    #[arg(long, value_name = "TIME", value_parser = search::duration)]
    #[arg(conflicts_with_all = ["depth", "time", "nodes"])]
    game_time: Option<Duration>,
    #[command(flatten)]
    effort: Effort,
    /// Write the games with scores and better lines, as .pgn, .ggf or .sgf
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_format))]
    annotate: Option<(PathBuf, Format)>,
    #[command(flatten)]
    remarks: Remarks,
    /// Write a page on which to step through the game; later games go to FILE-2.html and so on
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Draw the game, its graph and its critical position; later games go to FILE-2.svg and so on
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print only the summary by player
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    names: book::Names,
    /// Review this many games at once, each on one thread unless --threads is given
    /// [default: the cores are shared among the games]
    #[arg(long, value_name = "N", value_parser = search::up_to(MAX_THREADS))]
    jobs: Option<usize>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each game, or for the summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let entries = args.database.open()?;
    let has_reversi = || args.database.may_have(Variant::keeps_score);
    book::require_reversi(&args.book, &args.names, has_reversi);
    let faults = entries.faults();
    let rule = args.rule()?;
    let annotation =
        args.annotate.as_ref().map(|(path, _)| rule.claim(path, Kind::Annotation)).transpose()?;
    let mut pictures = Series::new(args.svg.as_deref(), Kind::ReviewPicture, &rule)?;
    let mut pages = Series::new(args.html.as_deref(), Kind::ReviewPage, &rule)?;
    let settings = args.settings()?;

    let mut entries = entries.filter_map(|mut entry| {
        args.prepare(&mut entry).inspect_err(|error| _ = faults.reject(&entry, error)).ok()?;
        Some(entry)
    });
    // Reading ahead shows how much there is to do, but a pipe may be waiting for an answer.
    let ahead = if args.database.inputs().any(source::is_stream) { 0 } else { READ_AHEAD };
    let first: Vec<_> = entries.by_ref().take(ahead).collect();
    for series in [&pictures, &pages] {
        series.expect(first.iter().map(|entry| entry.number.to_string()))?;
    }
    if let (Some(output), Some((_, format))) = (&annotation, &args.annotate)
        && first.len() < ahead
    {
        output.expect_games(|| first.iter().flat_map(|it| format.write(&it.record)).collect())?;
    }
    let mut engines = match args.jobs {
        None => args.resources.shared_among(first.len().clamp(1, args.resources.cores()))?,
        jobs => args.resources.engines(jobs)?,
    };
    let bar = progress_bar((first.len() < ahead).then_some(first.len()))?;
    let interrupt = Interrupt::catch()?;
    let (mut out, mut summary, mut annotated) =
        (anstream::stdout(), Summary::default(), String::new());

    let examine = |engine: &mut Engine, entry: &Entry, control: &Control| {
        args.resources.weights.check(entry.record.game.variant());
        let mut shown = 0;
        let mut advance = |done: f64| {
            let steps = ((done * STEPS as f64) as u64).saturating_sub(shown);
            shown += steps;
            bar.inc(steps);
        };
        let review = review::examine(engine, &entry.record.game, &settings, control, &mut advance);
        advance(1.0);
        (!control.is_stopped()).then_some(review)
    };
    let tasks = first.into_iter().chain(entries);
    let status = jobs::in_order(&mut engines, &interrupt, None, tasks, examine, |entry, review| {
        let (Some(review), record) = (review, &entry.record) else { return Ok(()) };
        pictures.add(&entry.number.to_string(), || review.to_svg(record))?;
        pages.add(&entry.number.to_string(), || review.to_html(record))?;
        if let Some((_, format)) = args.annotate {
            annotated += &format.write(&review.annotate(record))?;
        }
        summary.add(entry.number, record, &review);
        bar.set_message(format!("{} done", summary.games));
        bar.suspend(|| match (args.summary, args.json) {
            (true, _) => Ok(()),
            (_, true) => {
                let source =
                    serde_json::json!({ "game": entry.number, "file": entry.file.as_deref() });
                show::write_json(&mut out, &merged(source, review.to_json(record)))
            }
            _ => Ok(text::write_game(&mut out, &entry, &review)?),
        })
    });
    bar.finish_and_clear();

    // The games that were finished are kept, whatever has stopped the rest.
    if let Some(annotation) = annotation.filter(|_| !annotated.is_empty()) {
        annotation.write(&annotated)?;
    }
    status?;
    args.write_summary(&mut out, &summary)?;
    Ok(interrupt.status_or(faults.status()))
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        Ok(Settings {
            limits: self.effort.limits(),
            game_time: self.game_time.unwrap_or(review::GAME_TIME),
            from: self.from,
            book: self.book.open()?,
            names: self.names.open()?,
        })
    }

    fn rule(&self) -> Result<Rule> {
        let annotate = self.annotate.as_ref().map(|(path, _)| path);
        let outputs: Vec<_> = annotate.into_iter().chain(&self.html).chain(&self.svg).collect();
        for (index, path) in outputs.iter().enumerate() {
            ensure!(
                !outputs[..index].iter().any(|other| output::is_same_file(other, path)),
                "{} is named for two outputs",
                path.display()
            );
        }
        let others = [self.book.path(), self.names.path(), self.resources.weights.path()];
        Ok(self.force.sparing(self.database.paths().chain(others.into_iter().flatten())))
    }

    /// Fails if a game cannot be reviewed as asked.
    fn prepare(&self, entry: &mut Entry) -> Result<()> {
        let moves = move_count(&entry.record.game);
        ensure!(moves > 0, "there are no moves to review: for a position, use analyze");
        ensure!(moves >= self.from, "--from {} is past the end: it has {moves} moves", self.from);
        if let Some((_, format)) = self.annotate {
            self.remarks.prepare(&mut entry.record, format);
            format.write(&entry.record)?;
        }
        Ok(())
    }

    fn write_summary(&self, out: &mut impl Write, summary: &Summary) -> Result<()> {
        match (self.summary, self.json) {
            (true, true) => show::write_json(out, &json::summary(summary)),
            (_, false) if self.summary || summary.games > 1 => {
                Ok(text::write_summary(out, summary)?)
            }
            _ => Ok(()),
        }
    }
}

/// A line on stderr, which shows only on a terminal.
fn progress_bar(games: Option<usize>) -> Result<ProgressBar> {
    let template = match games {
        Some(1) => "reviewing: {bar:30} {percent}%".to_owned(),
        Some(games) => format!("reviewing {games} games: {{bar:30}} {{percent}}%, {{eta}} to go"),
        None => "{spinner} reviewing games: {elapsed} {msg}".to_owned(),
    };
    let bar = games.map_or_else(ProgressBar::no_length, |it| ProgressBar::new(it as u64 * STEPS));
    Ok(bar.with_style(ProgressStyle::with_template(&template)?))
}

fn with_format(path: PathBuf) -> Result<(PathBuf, Format), &'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "pgn" => Ok((path, Format::Pgn)),
        "ggf" => Ok((path, Format::Ggf)),
        "sgf" => Ok((path, Format::Sgf)),
        _ => Err("end the name in .pgn, .ggf or .sgf, which chooses the format"),
    }
}
