//! Working on several positions or games at once, with the results in their order.

use anyhow::Result;

use super::interrupt::Interrupt;
use crate::engine::{Control, Engine};
use crate::platform::pool::{self, Order};

/// Runs `work` on each task, with a thread for each engine, and hands the results to `finish` in
/// the order of the tasks. A result never waits for a later task to be read. After Ctrl-C, no new
/// task begins.
///
/// One hard problem can outlast all the others. Once the tasks run out, the solves that are left
/// share the `cores`, if those are given.
pub fn in_order<T: Send, R: Send>(
    engines: &mut [Engine],
    interrupt: &Interrupt,
    cores: Option<usize>,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut Engine, &T, &Control) -> R + Sync,
    mut finish: impl FnMut(T, R) -> Result<()>,
) -> Result<()> {
    let mut tasks = tasks.fuse();
    let tasks = std::iter::from_fn(|| if interrupt.happened() { None } else { tasks.next() });
    // Each worker comes here once, when it finds no task left.
    let share_cores = std::iter::from_fn(|| {
        let (cores, searches) = (cores?, interrupt.running());
        for search in &searches {
            search.offer_solver_threads(cores / searches.len());
        }
        None
    });
    let work = |engine: &mut Engine, task| {
        let result = interrupt.guard(|control| work(engine, &task, control));
        (task, result)
    };
    let finish = |(task, result)| finish(task, result).inspect_err(|_| interrupt.stop_all());
    pool::run(engines, Order::OfTasks, tasks.chain(share_cores), work, finish)
}
