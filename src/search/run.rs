//! One whole search: its threads, its stages and its reports.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::abdada::Abdada;
use super::config::{Config, Mode};
use super::history::HistoryTable;
use super::repetition::Repetitions;
use super::root::Lines;
use super::root_moves::Root;
use super::shared::SharedState;
use super::table::TranspositionTable;
use super::time::TimeBudget;
use super::worker::Worker;
use super::{Certainty, Control, Goal, Limits, Line, Report};
use crate::game::searchable::{Contempt, Searchable};
use crate::game::solver::Solver;
use crate::game::tree::TurnOf;
use crate::game::{History, Outcome, Score, Team, Value, value};
use crate::memory::Memory;
use crate::platform::{self, Instant};

/// A search with contempt chooses a move well but scores it falsely, so a neutral one goes first.
#[derive(Clone, Copy)]
pub enum Role {
    /// It has all the time that the limits give.
    Main { contempt: Value },
    /// It has a small share of the time, and does not wait for a ponder hit to count it.
    Scoring,
}

/// What a search may use, and the settings that last from one search to the next.
pub struct Resources<'a> {
    pub table: &'a mut Memory,
    /// The search begins with it, and leaves its own in its place.
    pub history_table: &'a mut HistoryTable,
    pub threads: usize,
    pub move_overhead: Duration,
    pub role: Role,
    pub control: &'a Control,
}

/// Searches the current position of `history`, and reports along the way.
pub fn search<T: Searchable>(
    tree: &T,
    history: &History<T::Rules>,
    limits: &Limits<Option<TurnOf<T>>>,
    resources: Resources,
    on_progress: &mut dyn FnMut(Report<TurnOf<T>>),
) -> Report<TurnOf<T>> {
    let Resources { table, history_table, threads, move_overhead, role, control } = resources;
    let root = Root::new(tree, history, limits);
    let (team, outcome) = (tree.team(&root.node), history.outcome());
    // More selective passes leave a better estimate if a limit ends the proof. A window wants none.
    let wants_estimate = !matches!(limits.goal, Goal::SolveWindow { .. });
    let endgame = T::Solver::plan(tree, &root.node, wants_estimate && limits.may_be_cut_short());
    let clock_shares = tree.clock_shares(&root.node);
    let budget = TimeBudget::new(limits, move_overhead, clock_shares, &T::PARAMETERS.time);
    let (hundredths, budget, is_scoring) = match role {
        Role::Main { contempt } => (contempt, budget, false),
        Role::Scoring => (0, budget.for_scoring(), true),
    };
    let config = Config::new(limits, endgame, Contempt { team, hundredths }, &T::PARAMETERS);
    let shared = SharedState {
        config,
        table: TranspositionTable::new(table),
        threads,
        abdada: Abdada::new(threads),
        budget: if outcome.is_some() || root.has_choice(tree) { budget } else { budget.hurried() },
        control,
        started: Instant::now(),
        has_own_clock: is_scoring,
        nodes: AtomicU64::new(0),
        helpers_dismissed: AtomicBool::new(false),
    };
    let twofold = config.mode == Mode::Selective;
    let repetitions = Repetitions::new(tree, root.repeatable(tree), twofold);
    let worker = || Worker::new(tree.clone(), &shared, repetitions.clone(), history_table);
    let mut main = worker();

    if let Some(outcome) = outcome {
        let has_lead = outcome.margin.is_some_and(|margin| margin != 0);
        let certainty =
            if config.outcome_only && has_lead { Certainty::Outcome } else { Certainty::Exact };
        let line = Line::new(final_score(outcome, team), certainty, 0, Vec::new());
        return main.report(&root, &[line]);
    }
    // Some legal turn, to hold until the search has a better one.
    let moves = root.any_turn().into_iter().collect();
    let mut lines = vec![Line::new(Score::Centi(0), Certainty::Estimate, 0, moves)];
    let is_static = config.last_depth == 0 || lines[0].moves.is_empty();
    if is_static || config.mode != Mode::MateSearch {
        lines[0].score = Score::Centi(main.tree.evaluate(&root.node).value);
    }
    if is_static {
        return main.report(&root, &lines);
    }

    // Lazy SMP: the helpers search the same tree, and help by what they leave in the table.
    let on_lines =
        &mut |worker: &Worker<T>, lines: &Lines<T>| on_progress(worker.report(&root, lines));
    let mut has_time_to_prove = false;
    platform::with_helpers(threads - 1, &|_| worker().help(&root), &mut || {
        let _dismissal = Dismissal(&shared.helpers_dismissed);
        has_time_to_prove = main.deepen(&root, &mut lines, on_lines);
    });
    if let Some(plan) = config.endgame.filter(|_| has_time_to_prove) {
        main.prove_root(&root, plan, &mut lines, on_lines);
    }
    *history_table = std::mem::take(&mut main.history);
    main.report(&root, &lines)
}

impl<T: Searchable> Worker<'_, T> {
    fn help(mut self, root: &Root<T>) {
        let _alarm = PanicAlarm(self.shared.control);
        self.is_helper = true;
        self.deepen(root, &mut Vec::new(), &mut |_, _| {});
        self.check_limits();
    }

    fn report(&self, root: &Root<T>, lines: &[Line<TurnOf<T>>]) -> Report<TurnOf<T>> {
        let longest = lines.iter().map(|line| line.depth.max(line.moves.len() as u32)).max();
        Report {
            lines: root.with_symmetric(lines),
            selective_depth: longest.unwrap_or(0).max(self.selective_depth as u32),
            nodes: self.nodes(),
            elapsed: self.shared.started.elapsed(),
            hash_full: self.table.fullness(),
        }
    }
}

/// Stops the search if its thread panics, so that the panic reaches the caller.
struct PanicAlarm<'a>(&'a Control);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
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
