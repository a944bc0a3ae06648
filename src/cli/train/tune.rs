//! `octello train tune`: SPSA over the tuned numbers.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};

use super::Subject;
use crate::arena::TimeControl;
use crate::cli::common::weights::WeightsFile;
use crate::engine::{Clock, Engine, Options, Variant};
use crate::platform::Draft;
use crate::train::reversi::Branches;
use crate::train::tune::{Games, Parameter, Solves, Spsa, Thinking, Trial};
use crate::{reversi, train};

pub const EXAMPLES: &str = "\
It prints each number's value before and after. Write the new ones into parameters.rs.

Examples:
  octello train tune search.json --nodes 20000 --steps 10000
  octello train tune clock.json --tc 0.5+0.005 --only reversi_clock --steps 2000
  octello train tune solver.json --endings data/othello --empties 20 24 --steps 10000";

/// The progress is saved after this many steps.
const SAVING_INTERVAL: u32 = 20;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("trial").required(true).args(["nodes", "tc", "endings"]))]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The file that keeps the progress
    file: PathBuf,
    /// How many steps to take in all. Each is a pair of games, or of solves
    #[arg(long)]
    steps: u32,
    /// Tune the search by games with this many nodes a move
    #[arg(long)]
    nodes: Option<u64>,
    /// Tune the search and the clock by games on a clock, such as 1+0.01
    #[arg(long, value_name = "BASE+INCREMENT")]
    tc: Option<TimeControl>,
    /// Tune the solver by its time on positions from these folders of othello games
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    endings: Vec<PathBuf>,
    /// Time branches of the proofs of larger endings, in place of whole solves
    #[arg(long, conflicts_with_all = ["nodes", "tc"])]
    branches: bool,
    /// The least and the most empties of those positions
    #[arg(long, num_args = 2, value_names = ["LEAST", "MOST"], default_values_t = [20, 24])]
    empties: Vec<u32>,
    /// Tune only the numbers whose names begin so
    #[arg(long, value_name = "PREFIX", num_args = 1..)]
    only: Vec<String>,
    /// How far a won game moves a number at the last step, as a share of its perturbation, up to 1
    #[arg(long, default_value_t = 0.01)]
    pace: f64,
    #[command(flatten)]
    weights: WeightsFile,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    names: Vec<String>,
    #[serde(flatten)]
    spsa: Spsa,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!((0.0..=1.0).contains(&args.pace), "--pace goes from 0 to 1");
    let parameters = args.parameters()?;
    let before: Vec<_> = parameters.iter().map(Parameter::get).collect();
    let ranges: Vec<_> = parameters.iter().map(Parameter::range).collect();
    let (mut progress, mut trial) = (Progress::open(&args.file, &parameters)?, args.trial()?);

    let bar = ProgressBar::new(args.steps.into());
    while progress.spsa.steps_done < args.steps {
        progress.spsa.step(
            &ranges,
            (args.steps, args.pace, args.subject.seed),
            |sets, random| {
                let select = |set: usize| {
                    parameters.iter().zip(sets[set]).for_each(|(it, &value)| it.set(value));
                };
                trial.compare(&select, random)
            },
        )?;
        let done = progress.spsa.steps_done;
        if done % SAVING_INTERVAL == 1 || done == args.steps {
            Draft::write(&args.file, &serde_json::to_vec(&progress)?)
                .with_context(|| format!("cannot write {}", args.file.display()))?;
        }
        bar.set_position(done.into());
    }
    for ((name, before), after) in progress.names.iter().zip(before).zip(progress.spsa.values) {
        writeln!(io::stdout(), "{name:<36} {before:>6} {after:>8.1}")?;
    }
    Ok(())
}

impl Args {
    fn parameters(&self) -> Result<Vec<Parameter>> {
        let group = match self.subject.variant {
            _ if !self.endings.is_empty() => "solver_",
            Variant::Reversi(_) => "reversi_",
            Variant::Octi(_) => "octi_",
        };
        for prefix in &self.only {
            let is_known = Parameter::all().any(|it| it.name.starts_with(prefix));
            ensure!(is_known, "no number's name begins with {prefix:?}: `ugi` lists them");
        }
        let is_tuned = |Parameter { name, .. }: &Parameter| match &self.only[..] {
            [] => name.starts_with(group) && (self.tc.is_some() || !name.contains("_clock_")),
            prefixes => prefixes.iter().any(|prefix| name.starts_with(prefix)),
        };
        Ok(Parameter::all().filter(is_tuned).collect())
    }

    fn trial(&self) -> Result<Box<dyn Trial>> {
        let (variant, weights) = (self.subject.variant, self.weights.read()?);
        let engine = || -> Result<Engine> {
            let options = Options { move_overhead: Duration::ZERO, ..Options::default() };
            let mut engine = Engine::new(options)?.with_weights(weights.clone());
            engine.prepare(variant);
            Ok(engine)
        };
        let thinking = match (self.nodes, self.tc) {
            (Some(nodes), _) => Thinking::Nodes(nodes),
            (None, Some(TimeControl { base, increment, moves })) => {
                ensure!(moves.is_none(), "--tc takes a clock for the whole game, such as 1+0.01");
                let (remaining, increment) = (base.duration(), increment.duration());
                Thinking::Clock(Clock { remaining, increment, moves_to_go: None })
            }
            (None, None) => {
                let othello = Variant::Reversi(reversi::Variant::default());
                ensure!(variant == othello, "the solver is tuned on othello, not on {variant}");
                let empties = self.empties[0]..=self.empties[1];
                if self.branches {
                    return Ok(Box::new(Branches::new(engine()?, &self.endings, &empties)?));
                }
                let endings = train::reversi::endings(&self.endings, &empties)?;
                return Ok(Box::new(Solves { endings, engine: engine()? }));
            }
        };
        Ok(Box::new(Games { variant, thinking, engines: [engine()?, engine()?] }))
    }
}

impl Progress {
    /// What the file holds, or the start of a run if there is none.
    fn open(path: &Path, parameters: &[Parameter]) -> Result<Self> {
        let names: Vec<_> = parameters.iter().map(|it| it.name.clone()).collect();
        if !path.exists() {
            let values = parameters.iter().map(|it| it.get().into()).collect();
            return Ok(Self { names, spsa: Spsa { steps_done: 0, values } });
        }
        let file = path.display();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {file}"))?;
        let progress: Self = serde_json::from_slice(&bytes)
            .with_context(|| format!("{file} is not the progress of a tuning"))?;
        ensure!(
            progress.names == names && progress.spsa.values.len() == names.len(),
            "{file} is a tuning of other numbers"
        );
        Ok(progress)
    }
}
