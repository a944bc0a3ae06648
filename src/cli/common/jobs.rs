//! Working on several positions or games at once, with the results in their order.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::{Context, Result};

use super::interrupt::Interrupt;
use crate::engine::{Control, Engine};
use crate::platform::STACK_BYTES;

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
    let tasks = Mutex::new(tasks.fuse().enumerate());
    let do_next = |engine: &mut Engine| {
        let mut tasks = tasks.lock().unwrap_or_else(PoisonError::into_inner);
        let (index, task) = if interrupt.happened() { None } else { tasks.next() }?;
        drop(tasks);
        let result = interrupt.guard(|control| work(engine, &task, control));
        Some((index, task, result))
    };
    if let [engine] = engines {
        return std::iter::from_fn(|| do_next(engine))
            .try_for_each(|(_, task, it)| finish(task, it));
    }

    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(engines.len());
        let run = || {
            for engine in engines {
                let (sender, do_next) = (sender.clone(), &do_next);
                let job = move || {
                    let is_done =
                        std::iter::from_fn(|| do_next(engine)).all(|it| sender.send(it).is_ok());
                    if let Some(cores) = cores.filter(|_| is_done) {
                        share(cores, &interrupt.running());
                    }
                };
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, job).context("cannot start so many jobs")?;
            }
            drop(sender);
            let (mut early, mut next) = (HashMap::new(), 0);
            for (index, task, result) in results {
                early.insert(index, (task, result));
                while let Some((task, result)) = early.remove(&next) {
                    finish(task, result)?;
                    next += 1;
                }
            }
            Ok(())
        };
        run().inspect_err(|_| interrupt.stop_all())
    })
}

fn share(cores: usize, searches: &[Control]) {
    for search in searches {
        search.offer_solver_threads(cores / searches.len());
    }
}
