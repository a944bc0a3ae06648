//! Searching a book's tasks, each on one engine and several engines at once.

use std::convert::Infallible;

use super::{Certainty, Control, Engine, Game, Goal, Limits, Move, Position};
use crate::book::reversi::{Class, most};
use crate::book::{Finding, Search, Task};
use crate::platform::pool::{self, Order};
use crate::reversi::BoardSize;

/// Each pass to the end of the game takes the nodes this many times as high. One that cannot be
/// finished adds nothing, so it is not begun.
const PASS_GROWTH: u64 = 3;

/// What each search finds in its engine's tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tables {
    /// What the last left there, which helps since a book's positions lie close together.
    Warm,
    /// Nothing, so that the findings are the same with any number of engines.
    Empty,
}

/// Searches the tasks in order for as long as `goes_on` says so, and returns the findings in that
/// order. A search that `control` stops gives none.
pub fn search_tasks(
    engines: &mut [Engine],
    size: BoardSize,
    tasks: &[Task<Class>],
    tables: Tables,
    control: &Control,
    goes_on: &(dyn Fn() -> bool + Sync),
) -> Vec<Finding<Class>> {
    let (mut found, tasks) = (Vec::new(), tasks.iter());
    let tasks = tasks.take_while(|_| !control.is_stopped() && goes_on());
    let work = |engine: &mut Engine, task| {
        if tables == Tables::Empty {
            engine.new_game();
        }
        search_task(engine, size, task, control)
    };
    let Ok(()) = pool::run(engines, Order::OfTasks, tasks, work, |finding| {
        found.extend(finding);
        Ok::<_, Infallible>(())
    });
    found
}

pub fn search_task(
    engine: &mut Engine,
    size: BoardSize,
    &Task { class, ref moves, nodes }: &Task<Class>,
    control: &Control,
) -> Option<Finding<Class>> {
    if moves.is_empty() {
        return Some(Finding { class, best: None, is_whole: false });
    }
    let position = class.position(size);
    let legal: Vec<Move> = position.legal_moves().into_iter().map(Move::from).collect();
    let goal = if nodes.is_some() { Goal::Play } else { Goal::Solve };
    let mut limits = Limits { nodes, goal, ..Limits::default() };
    let is_whole = moves.len() == legal.len();
    if !is_whole {
        limits.only = moves.iter().map(|&index| legal[usize::from(index)].clone()).collect();
    }
    let game = Game::from(Position::from(position));
    let own = control.child();
    let report = engine.search(&game, &limits, &own, |so_far| {
        let is_pass = matches!(so_far.best().certainty, Certainty::Selective(_));
        if is_pass && nodes.is_some_and(|nodes| so_far.nodes > nodes / PASS_GROWTH) {
            own.stop();
        }
    });
    let best = report.best();
    let best = Search {
        index: legal.iter().position(|turn| Some(turn) == report.best_move())? as u8,
        value: best.score.value().clamp(-most(size), most(size)) as i16,
        is_exact: best.certainty == Certainty::Exact,
        effort: nodes.map_or(0, |nodes| nodes.ilog2() as u8),
        depth: best.depth as u8,
    };
    (!control.is_stopped()).then_some(Finding { class, best: Some(best), is_whole })
}
