//! Searching a book's tasks, each on one engine and several engines at once.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Certainty, Control, Engine, Game, Goal, Limits, Move};
use crate::book::reversi::{Class, most};
use crate::book::{Finding, Leaf, Task};
use crate::game::History;
use crate::reversi::BoardSize;

/// Searches the tasks in order for as long as `goes_on` says so, and returns the findings in that
/// order. A search that `control` stops gives none. One engine needs no thread.
pub fn search_tasks(
    engines: &mut [Engine],
    size: BoardSize,
    tasks: &[Task<Class>],
    control: &Control,
    goes_on: &(dyn Fn() -> bool + Sync),
) -> Vec<Finding<Class>> {
    let next = AtomicUsize::new(0);
    let work = |engine: &mut Engine| {
        let mut found = Vec::new();
        while !control.is_stopped() && goes_on() {
            let number = next.fetch_add(1, Relaxed);
            let Some(task) = tasks.get(number) else { break };
            found.extend(search_task(engine, size, task, control).map(|it| (number, it)));
        }
        found
    };
    let Some((first, others)) = engines.split_first_mut() else { return Vec::new() };
    let mut found = thread::scope(|scope| {
        // A thread that the system refuses only makes the work slower.
        let spawn = |engine| thread::Builder::new().spawn_scoped(scope, || work(engine)).ok();
        let helpers: Vec<_> =
            others.iter_mut().take(tasks.len().saturating_sub(1)).filter_map(spawn).collect();
        let mut found = work(first);
        for helper in helpers {
            found.extend(helper.join().unwrap_or_else(|cause| resume_unwind(cause)));
        }
        found
    });
    found.sort_by_key(|&(number, _)| number);
    found.into_iter().map(|(_, finding)| finding).collect()
}

/// The tables are left warm, since a book's positions lie close together.
pub fn search_task(
    engine: &mut Engine,
    size: BoardSize,
    &Task { class, ref moves, nodes }: &Task<Class>,
    control: &Control,
) -> Option<Finding<Class>> {
    if moves.is_empty() {
        return Some(Finding { class, leaf: None, depth: 0 });
    }
    let position = class.position(size);
    let legal: Vec<Move> = position.legal_moves().into_iter().map(Move::from).collect();
    let goal = if nodes.is_some() { Goal::Play } else { Goal::Solve };
    let mut limits = Limits { nodes, goal, ..Limits::default() };
    if moves.len() < legal.len() {
        limits.only = moves.iter().map(|&index| legal[usize::from(index)].clone()).collect();
    }
    let game = Game::Reversi(History::new(position.variant(), position));
    let report = engine.search(&game, &limits, control, |_| {});
    let best = report.best();
    let leaf = Leaf {
        index: legal.iter().position(|turn| Some(turn) == report.best_move())? as u8,
        value: best.score.value().clamp(-most(size), most(size)) as i16,
        is_exact: best.certainty == Certainty::Exact,
        effort: nodes.map_or(0, |nodes| nodes.ilog2() as u8),
    };
    (!control.is_stopped()).then_some(Finding { class, leaf: Some(leaf), depth: best.depth as u8 })
}
