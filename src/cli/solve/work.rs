//! `octello solve --work`: one long proof in a folder, by this process or by many.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

use super::{Args, LONG_SOLVE, write};
use crate::cli::common::interrupt::{self, Interrupt};
use crate::cli::common::output::Force;
use crate::cli::common::show;
use crate::cli::common::tally::Tally;
use crate::engine::{Certainty, Control, Engine, Position, Report};
use crate::proof_tree::{Folder, Journal, ProofTree, Round};
use crate::search::Window;
use crate::shard::Shard;

const JOBS_ARE_OPEN: u8 = 4;
/// One process cuts a proof as for this many shards, so that it often has progress to save.
const LEAST_SHARDS: u16 = 4;
/// A round that is too narrow for the shards is not handed out, if it takes at most these nodes.
const SMALL_ROUND: u64 = 1 << 26;
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Long solves")]
#[command(mut_arg("force", |arg| {
    arg.requires("work").help("Delete the files in DIR that are damaged or from another solve")
}))]
#[group(id = "long_solve")]
pub struct WorkArgs {
    /// Keep the progress of one Reversi position in this folder; the same command resumes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["multipv", "jobs", "depth"])]
    pub work: Option<PathBuf>,
    /// Take in the shards' results, and write the next jobs for N shards. Exits with 4 while there are any
    #[arg(long, value_name = "N", requires = "work", value_parser = clap::value_parser!(u16).range(1..))]
    split: Option<u16>,
    /// Do share I of N of the jobs in DIR, which say what the position is
    #[arg(long, value_name = "I/N", requires = "work", conflicts_with = "split")]
    shard: Option<Shard>,
    #[command(flatten)]
    force: Force,
}

/// How far a proof has come, over all runs and machines.
#[derive(Serialize)]
pub struct Progress {
    jobs_done: usize,
    jobs_open: usize,
    nodes: u64,
    nodes_left: u64,
}

/// This process's share of the searching.
struct Run<'a> {
    args: &'a Args,
    engine: Engine,
    control: &'a Control,
    journal: Journal,
    nodes: u64,
    started: Instant,
    saved: Instant,
}

pub fn run(args: &Args, dir: &Path) -> Result<ExitCode> {
    match args.work.shard {
        Some(shard) => do_shard(args, dir, shard),
        None => prove(args, dir),
    }
}

fn do_shard(args: &Args, dir: &Path, shard: Shard) -> Result<ExitCode> {
    let (folder, jobs) = Folder::open_jobs(dir)?;
    let journal = folder.shard_journal(shard.index)?;
    let finished: BTreeSet<_> = journal.jobs().cloned().collect();
    let ours = shard.share(jobs.iter());
    let interrupt = Interrupt::catch()?;
    interrupt.guard(|control| {
        let mut run = Run::new(args, journal, control)?;
        for job in ours.filter(|job| !finished.contains(job)) {
            if run.goes_on()
                && let Some(finding) = job.run(folder.variant, &mut run.engine, control)?
            {
                run.nodes += finding.nodes;
                run.journal.add(finding);
                run.save_if_due()?;
            }
        }
        run.journal.save()?;
        let (jobs, nodes) = (run.journal.jobs().len() - finished.len(), run.nodes);
        let mut out = io::stdout();
        if args.json {
            return show::write_json(
                &mut out,
                &serde_json::json!({ "jobs": jobs, "nodes": nodes }),
            );
        }
        Ok(writeln!(out, "shard {shard}: {jobs} jobs in {} nodes", show::count(nodes))?)
    })?;
    Ok(interrupt.status_or(ExitCode::SUCCESS))
}

fn prove(args: &Args, dir: &Path) -> Result<ExitCode> {
    let mut problems = args.positions.open()?;
    let (problem, faults) = (problems.next(), problems.faults());
    ensure!(
        problems.next().is_none(),
        "--work is for one position: choose it with --game and --ply"
    );
    let Some(problem) = problem.filter(|_| !faults.any()) else {
        bail!("there is no position to solve")
    };
    let root = match problem.game.position() {
        Position::Reversi(position) => position,
        Position::Octi { variant, .. } => {
            bail!("--work is for Reversi: {variant} cannot be solved to the end")
        }
    };
    args.resources.weights.check(problem.game.variant());
    let folder = Folder::create(dir, root)?;
    if args.work.force.force {
        let rule = args.work.force.sparing(problem.entry.file.as_deref());
        for path in folder.refused_files(root)? {
            rule.spare_inputs(&path)?;
            fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
    }
    let (mut tree, journal) = folder.gather(root).map_err(|error| {
        anyhow!("{error:#}. Choose another folder, or let --force delete such files")
    })?;

    let interrupt = Interrupt::catch()?;
    let (mut report, progress) =
        interrupt.guard(|control| Run::new(args, journal, control)?.advance(&folder, &mut tree))?;
    if args.wld && progress.jobs_open == 0 {
        report.lines[0].certainty = Certainty::Outcome;
    }
    let is_handed_out = args.work.split.is_some() && progress.jobs_open > 0;
    if args.json || !is_handed_out {
        let fault = write(args, &problem, &report, &Tally::default(), Some(&progress))?;
        if let Some(fault) = fault.filter(|_| progress.jobs_open == 0) {
            faults
                .reject(&problem.entry, &anyhow!("{fault}, found {}", show::score(report.best())));
        }
    }
    if !args.json {
        writeln!(io::stdout(), "{}", progress.text(&report))?;
    }
    Ok(interrupt.status_or(if is_handed_out { JOBS_ARE_OPEN.into() } else { faults.status() }))
}

impl<'a> Run<'a> {
    fn new(args: &'a Args, journal: Journal, control: &'a Control) -> Result<Self> {
        let (engine, started) = (args.resources.engine()?, Instant::now());
        if let Some(end) = args.effort.time.and_then(|time| started.checked_add(time)) {
            interrupt::stop_at(end, control.clone())?;
        }
        Ok(Self { args, engine, control, journal, nodes: 0, started, saved: started })
    }

    fn goes_on(&self) -> bool {
        !self.control.is_stopped() && self.args.effort.nodes.is_none_or(|most| self.nodes < most)
    }

    fn save_if_due(&mut self) -> Result<()> {
        if self.saved.elapsed() >= SAVE_INTERVAL {
            self.journal.save()?;
            self.saved = Instant::now();
        }
        Ok(())
    }

    /// Does one job after another, until the proof is complete or a round is worth handing out.
    fn advance(mut self, folder: &Folder, tree: &mut ProofTree) -> Result<(Report, Progress)> {
        let (window, split) = (Window::of(self.args.goal()), self.args.work.split);
        let shards = split.unwrap_or(0).max(LEAST_SHARDS);
        let (spinner, mut logged) = (show::spinner(), self.started);
        // A folder that cannot be written is found out before the first job.
        self.journal.save()?;
        loop {
            let Round { jobs, left } = Round::plan(tree, window, shards.into(), &mut self.engine)?;
            let report =
                Report::of(tree.line(&mut self.engine)?, self.nodes, self.started.elapsed());
            let progress = Progress {
                jobs_done: self.journal.jobs().len(),
                jobs_open: jobs.len(),
                nodes: tree.searched,
                nodes_left: left,
            };
            let is_wide = |shards: u16| {
                jobs.len() >= shards.into()
                    || jobs.iter().map(|(_, size)| size).sum::<u64>() > SMALL_ROUND
            };
            let Some((job, _)) =
                jobs.first().filter(|_| self.goes_on() && !split.is_some_and(is_wide))
            else {
                spinner.finish_and_clear();
                self.journal.save()?;
                folder.write_jobs(&jobs)?;
                return Ok((report, progress));
            };
            spinner.set_message(progress.text(&report));
            if spinner.is_hidden() && logged.elapsed() >= LONG_SOLVE {
                logged = Instant::now();
                let _ = writeln!(io::stderr(), "{}", progress.text(&report));
            }
            if let Some(finding) = job.run(folder.variant, &mut self.engine, self.control)? {
                self.nodes += finding.nodes;
                tree.add(&finding)?;
                self.journal.add(finding);
                self.save_if_due()?;
            }
        }
    }
}

impl Progress {
    fn text(&self, report: &Report) -> String {
        let Self { jobs_done, jobs_open, nodes, nodes_left } = *self;
        let done = format!("{jobs_done} jobs done in {} nodes", show::count(nodes));
        if jobs_open == 0 {
            return done;
        }
        let (proved, likely) = (show::score(report.best()), report.best().score);
        let left = show::count(nodes_left);
        format!(
            "proved {proved}, likely {likely}; {done}; {jobs_open} open, about {left} nodes left"
        )
    }
}
