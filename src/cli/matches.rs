//! `octello match`: a tournament between engines.

mod adjudication;
mod progress;
pub mod sprt;

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use self::adjudication::AdjudicationArgs;
use self::progress::Progress;
use self::sprt::SprtArgs;
use super::common::interrupt;
use super::common::output::Force;
use super::common::weights::WeightsFile;
use super::openings::usual_balance;
use crate::arena::{
    EngineSpec, Fingerprints, Limits, Log, Match, Millis, Openings, Protocol, Recipe, Settings,
    Store, Summary, Supervision, TimeControl, engine_files, make_names_distinct,
};
use crate::engine::{Control, Game, Variant};
use crate::record::match_line::FORMAT;
use crate::shard::Shard;

const DEFAULT_TIME: Millis = Millis(100);
const DEFAULT_MARGIN: Millis = Millis(1_000);
const DEFAULT_TIMEOUT: Millis = Millis(60_000);
const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 100_000;

const BAD_USAGE: u8 = 2;

const FORCE_HELP: &str =
    "Resume even if an engine's program or files have changed, and let --log add to any file";
const WEIGHTS_HELP: &str =
    "Judge random openings with these weights. An engine's own go in its SPEC";
const HELP: &str = r#"A SPEC is a command, or settings quoted as in a shell:
  cmd="PROGRAM ARGUMENTS"  name=NAME  proto=ugi|gtp|nboard|uci  dir=FOLDER  option.NAME=VALUE
  time=, tc=, depth= or nodes= replace the match's limits for that engine

The same command resumes a match that was stopped. With more --games or engines, it extends it.
For PGN with scores and times, run: octello convert DIR --to pgn
Exit status with --sprt: 0 if H1 is accepted, 3 if H0 is, 4 if the games run out first.
A shard plays on, and leaves the verdict to: octello report

Examples:
  octello match --engine octello --engine 'octello depth=2' --depth 4 --games 20 --out depths
  octello match --engine octello --engine 'cmd="gtp-rhino -l 3" proto=gtp name=rhino' --out rhino
  octello match --engine ./new --engine ./old --variant octi --tc 10+0.1 --sprt 0 10 --out test"#;

#[derive(clap::Args)]
#[command(after_help = HELP)]
#[command(mut_arg("force", |arg| arg.help(FORCE_HELP)))]
#[command(mut_arg("weights", |arg| arg.help(WEIGHTS_HELP).conflicts_with("openings")))]
pub struct Args {
    /// An engine to play; give two or more
    #[arg(long = "engine", value_name = "SPEC", required = true)]
    engines: Vec<EngineSpec>,
    /// The folder that stores the games
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The game to play
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Play Octi without its draws by repetition and by 100 quiet turns
    #[arg(long)]
    no_house_draws: bool,
    /// Games for each pairing [default: 100, or up to 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// Play the first engine against each of the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroU16,
    /// Play only slice I of N, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Take openings from a file of transcripts, games or positions
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of an opening, in turns [default: 8, or all of a file's game]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u16>,
    /// Make the openings from this seed [default: 0], or shuffle those of a file
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep every line exchanged with the engines [default: DIR/engines.log]
    #[arg(long, value_name = "FILE")]
    #[allow(clippy::option_option, reason = "this is how clap says that the value is optional")]
    log: Option<Option<PathBuf>>,
    #[command(flatten)]
    weights: WeightsFile,
    #[command(flatten)]
    force: Force,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    test: SprtArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// Time for each move [default: 100ms, if there is no other limit]
    #[arg(long, value_parser = Millis::positive)]
    time: Option<Millis>,
    /// A clock for each game, in seconds, as in 10+0.1 or 1:00+1, or for every 40 moves, as in 40/10
    #[arg(long, value_name = "[MOVES/]BASE[+INCREMENT]")]
    tc: Option<TimeControl>,
    /// Depth for each move
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroU32>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Call a game drawn after this many turns, the opening included
    #[arg(long, value_name = "N")]
    max_turns: Option<NonZeroUsize>,
    /// How far a move may overrun --time before it forfeits [default: 1s]
    #[arg(long, value_name = "TIME")]
    margin: Option<Millis>,
    /// When a move with no time limit counts as a hang [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = Millis::positive)]
    timeout: Option<Millis>,
    /// How long an engine may take to greet, or to answer anything but a request for a move
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = Millis::positive)]
    patience: Millis,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut start = Game::new(args.variant);
    start.set_house_draws(!args.no_house_draws);
    let recipe = Recipe { start, plies: args.opening_plies.map(Into::into), seed: args.seed };
    let openings = match &args.openings {
        Some(path) => Openings::from_file(path, recipe)?,
        None => Openings::generated(recipe, usual_balance(args.variant, &args.weights)?)?,
    };
    let mut settings = args.settings(&openings);
    // A stored match resumes with the flags that it was started with, whether they act or not.
    let idle_flag = args.idle_flag(&settings).filter(|_| !Store::exists(&args.out));
    if let Some(error) = settings.check().err().map(|it| it.to_string()).or(idle_flag) {
        progress::say(&format!("error: {error}"));
        return Ok(BAD_USAGE.into());
    }
    let (store, results) = Store::open(&args.out, &mut settings, args.force.force)?;
    let supervision = args.supervision()?;
    // A decided test stops the match too, so a signal is noted apart.
    let interrupted = Control::new();
    let controls = [interrupted.clone(), supervision.stop.clone()];
    interrupt::on_signal(move || controls.iter().for_each(Control::stop))?;

    let mut progress = Progress::new();
    let concurrency = args.concurrency.get().into();
    let played = Match { settings, openings, store, results, supervision, concurrency }
        .play(|event| progress.show(&event));
    drop(progress);

    if interrupted.is_stopped() {
        if let Ok(results) = played {
            super::report::print(&Summary::new(&results), args.json)?;
        }
        progress::say("interrupted: the same command resumes the match");
        return Ok(interrupt::STATUS.into());
    }
    let summary = Summary::new(&played?);
    let printed = super::report::print(&summary, args.json);
    sprt::status(summary.sprt, printed)
}

impl LimitArgs {
    fn shared(&self) -> Limits {
        let Self { time, tc, depth, nodes, .. } = *self;
        Limits { time, tc, depth: depth.map(Into::into), nodes: nodes.map(Into::into) }
    }
}

impl Args {
    /// Names a flag that would change nothing in this match, and says why.
    fn idle_flag(&self, Settings { engines, variant, .. }: &Settings) -> Option<String> {
        let none = Limits::default();
        // A GTP engine may refuse its time limit.
        let is_timed = |it: &EngineSpec| {
            (it.limits.time.is_some() || it.limits.tc.is_some()) && it.protocol != Protocol::Gtp
        };
        let problem = if self.no_house_draws && variant.keeps_score() {
            "--no-house-draws is for Octi"
        } else if self.limits.shared() != none && self.engines.iter().all(|it| it.limits != none) {
            "every engine has its own limits, which replace --time, --tc, --depth and --nodes"
        } else if self.limits.margin.is_some() && engines.iter().all(|it| it.limits.time.is_none())
        {
            "--margin is for a time for each move, which no engine has"
        } else if self.limits.timeout.is_some() && engines.iter().all(is_timed) {
            "--timeout is for moves with no time limit, and every engine has one"
        } else {
            return None;
        };
        Some(problem.to_owned())
    }

    fn settings(&self, openings: &Openings) -> Settings {
        let LimitArgs { max_turns, margin, timeout, .. } = self.limits;
        let shared =
            self.limits.shared().or(Limits { time: Some(DEFAULT_TIME), ..Limits::default() });
        let mut engines = self.engines.clone();
        make_names_distinct(&mut engines);
        for engine in &mut engines {
            engine.limits = engine.limits.or(shared);
        }
        let sprt = self.test.test();
        let default_games = if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        Settings {
            format: FORMAT,
            variant: self.variant,
            fingerprints: Fingerprints::of(&engines),
            engines,
            gauntlet: self.gauntlet,
            games: self.games.map_or(default_games, Into::into),
            openings: openings.source().clone(),
            max_turns: max_turns.map(Into::into),
            margin: margin.unwrap_or(DEFAULT_MARGIN),
            timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
            sprt,
            shard: self.shard,
            opening_plies: self.opening_plies.map(Into::into),
            adjudication: self.adjudication.rules(),
            house_draws: !self.no_house_draws,
        }
    }

    fn supervision(&self) -> anyhow::Result<Supervision> {
        let open = |path: Option<PathBuf>| {
            let files = self.engines.iter().flat_map(engine_files).map(|(_, path)| path);
            let inputs = [Some(&*self.out), self.openings.as_deref(), self.weights.path()];
            let rule =
                self.force.sparing(files.chain(inputs.into_iter().flatten().map(Into::into)));
            rule.log(&path.unwrap_or_else(|| self.out.join("engines.log"))).map(Log::new)
        };
        Ok(Supervision {
            patience: self.limits.patience.duration(),
            log: self.log.clone().map(open).transpose()?.map(Arc::new),
            stop: Control::new(),
        })
    }
}
