//! One whole search: its threads, its stages and its reports.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::claims::Claims;
use super::deepening::Schedule;
use super::limits::Caution;
use super::proof::Claim;
use super::root::{Lines, Root};
use super::table::Table;
use super::time::Budget;
use super::watch::Watch;
use super::worker::{Style, Worker};
use super::{Certainty, Control, Goal, Limits, Line, Report};
use crate::game::tree::{Tree, TurnOf};
use crate::game::{History, Outcome, Rules, Score, Team, value};
use crate::memory::Memory;

/// Ample stack for a thread that searches.
pub const STACK_BYTES: usize = 16 << 20;

/// What a search may use.
pub struct Resources<'a> {
    pub table: &'a mut Memory,
    pub threads: usize,
    pub move_overhead: Duration,
    pub control: &'a Control,
}

/// Searches the current position of `history`, and reports along the way.
pub fn search<T: Tree>(
    mut tree: T,
    history: &History<T::Rules>,
    limits: &Limits<TurnOf<T>>,
    resources: Resources,
    on_progress: &mut dyn FnMut(Report<TurnOf<T>>),
) -> Report<TurnOf<T>> {
    let Resources { table, threads, move_overhead, control } = resources;
    let root = root(&tree, history, limits);
    let schedule = Schedule::new(limits, tree.ending(&root.node, limits.may_be_cut_short()));
    let style = match limits.goal {
        Goal::FullWidth => Style::FullWidth,
        Goal::Solve | Goal::SolveOutcome if schedule.ending.is_none() => Style::ForcedResults,
        _ => Style::Selective,
    };
    let caution = limits.caution(schedule.ending.is_some());
    if caution == Caution::Careful {
        tree.take_care();
    }
    let is_over = history.outcome().is_some();
    let budget = Budget::new(limits, move_overhead, tree.turns_to_play(&root.node));
    let watch = Watch {
        table: Table::new(table),
        threads,
        claims: Claims::new(threads),
        budget: if is_over || has_choice(&tree, &root.node) { budget } else { budget.hurried() },
        node_limit: limits.nodes.unwrap_or(u64::MAX),
        caution,
        control,
        started: Instant::now(),
        nodes: AtomicU64::new(0),
        helpers_dismissed: AtomicBool::new(false),
    };
    let earlier_keys = repeatable_keys(&tree, &root);
    let mut main = Worker::new(tree, &watch, style, &earlier_keys);
    let mut lines = vec![first_line(&root)];
    if lines[0].moves.is_empty() {
        return main.report(&lines);
    }

    let mut on_lines = |worker: &mut Worker<T>, lines: &Lines<T>| on_progress(worker.report(lines));
    let has_time_to_prove = thread::scope(|scope| {
        let _dismissal = Dismissal(&watch.helpers_dismissed);
        for _ in 1..threads {
            let (tree, root, watch, keys) = (main.tree.clone(), &root, &watch, &earlier_keys);
            let help = move || help(Worker::new(tree, watch, style, keys), root, schedule);
            // A thread that the system refuses only makes the search slower.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
        }
        main.deepen(&root, schedule, &mut lines, &mut on_lines)
    });
    if let Some(ending) = schedule.ending.filter(|_| has_time_to_prove) {
        let claim = Claim { ending, outcome_only: limits.goal == Goal::SolveOutcome };
        main.prove_root(&root, claim, &mut lines, &mut on_lines);
    }
    main.report(&lines)
}

/// Lazy SMP: a helper searches the same tree, and helps by what it leaves in the table.
fn help<T: Tree>(mut worker: Worker<T>, root: &Root<T>, schedule: Schedule) {
    let _alarm = PanicAlarm(worker.watch.control);
    worker.is_helper = true;
    worker.deepen(root, schedule, &mut Vec::new(), |_, _| {});
    worker.check_limits();
}

/// Stops the search if its thread panics, so that the panic reaches the caller.
struct PanicAlarm<'a>(&'a Control);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

/// Dismisses the helpers when dropped, so that not even a panic leaves them running.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn root<'a, T: Tree>(
    tree: &T,
    history: &'a History<T::Rules>,
    limits: &Limits<TurnOf<T>>,
) -> Root<'a, T> {
    let node = tree.node(history.position());
    let mut root = Root { history, node, only: Vec::new(), lines: limits.lines.max(1) };
    for turn in &limits.only {
        if let Some(child) = root.child(tree, turn)
            && root.only.iter().all(|(_, other)| tree.key(other) != tree.key(&child))
        {
            root.only.push((turn.clone(), child));
        }
    }
    root
}

fn has_choice<T: Tree>(tree: &T, node: &T::Node) -> bool {
    match *tree.all_parts(node) {
        [only] => tree.is_mid_turn(&tree.play(node, only)),
        _ => true,
    }
}

/// The keys of the game's earlier positions that could stand again.
fn repeatable_keys<T: Tree>(tree: &T, root: &Root<T>) -> Vec<u64> {
    let earlier = root.history.earlier();
    let recent = &earlier[earlier.len().saturating_sub(tree.repetition_span(&root.node))..];
    recent.iter().map(|position| tree.key(&tree.node(position))).collect()
}

/// Some legal turn to hold until the search has a better one, or the result of a finished game.
fn first_line<T: Tree>(root: &Root<T>) -> Line<TurnOf<T>> {
    let (rules, position) = (root.history.rules(), root.history.position());
    if let Some(outcome) = root.history.outcome() {
        let score = final_score(outcome, Team::of_seat(rules.seat(position)));
        return Line { score, certainty: Certainty::Exact, depth: 0, moves: Vec::new() };
    }
    let given = root.only.first().map(|(turn, _)| turn.clone());
    let moves = given.or_else(|| rules.any_turn(position)).into_iter().collect();
    Line { score: Score::Centi(0), certainty: Certainty::Estimate, depth: 0, moves }
}

fn final_score(outcome: Outcome, mover: Team) -> Score {
    match (outcome.margin, outcome.winner) {
        (Some(margin), _) => {
            Score::Centi(100 * if mover == Team::First { margin } else { -margin })
        }
        (None, None) => Score::Centi(value::DRAW),
        // A distance of zero has no sign, so a game already won counts as won in one.
        (None, Some(winner)) => Score::Mate(i32::from(winner == mover)),
    }
}

impl<T: Tree> Worker<'_, T> {
    fn report(&self, lines: &Lines<T>) -> Report<TurnOf<T>> {
        let longest = lines.iter().map(|line| line.depth.max(line.moves.len() as u32)).max();
        Report {
            lines: lines.clone(),
            selective_depth: longest.unwrap_or(0).max(self.selective_depth as u32),
            nodes: self.watch.nodes() + self.unreported_nodes,
            elapsed: self.watch.started.elapsed(),
            hash_full: self.table.fullness(),
        }
    }
}
