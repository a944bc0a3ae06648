//! The worker pool: independent tasks, shared among workers that each have a thread.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::{iter, thread};

/// The order in which results are handed back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// That of their tasks.
    OfTasks,
    /// Each as soon as it is ready.
    AsFinished,
}

/// Does `work` on each task with whichever worker is free, and gives each result to `finish` on
/// the caller's thread. A result never waits for a later task to be read.
///
/// Each worker takes tasks until it gets `None`, so `tasks` can end the work early. After an error
/// from `finish`, the tasks in hand are waited for and their results dropped. One worker needs no
/// thread, and a thread that the system refuses only makes the work slower.
///
/// ```
/// use octello::platform::pool::{self, Order};
/// use octello::{Engine, Game, Limits};
///
/// let search = |engine: &mut Engine, depth| engine.analyze(&Game::default(), &Limits::depth(depth));
/// let mut engines = [Engine::default(), Engine::default()];
/// pool::run(&mut engines, Order::OfTasks, 1..5, search, |it| serde_json::to_writer(std::io::stdout(), &it))?;
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// # Errors
/// The first error from `finish`.
pub fn run<W: Send, T, R: Send, E>(
    workers: &mut [W],
    order: Order,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> R + Sync,
    mut finish: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = if workers.len() > 1 { workers.len() } else { 0 };
    let (tasks, workers) = (Mutex::new(tasks.enumerate()), Mutex::new(workers.iter_mut()));
    let results_of_next_worker = || {
        let (mut worker, tasks, work) = (next(&workers), &tasks, &work);
        iter::from_fn(move || {
            let worker = worker.as_mut()?;
            next(tasks).map(|(number, task)| (number, work(worker, task)))
        })
    };
    let results_of_next_worker = &results_of_next_worker;
    thread::scope(move |scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        let start = move |_| {
            let sender = sender.clone();
            let job = move || results_of_next_worker().all(|result| sender.send(result).is_ok());
            thread::Builder::new().spawn_scoped(scope, job).ok()
        };
        if (0..threads).map_while(start).count() == 0 {
            return results_of_next_worker().try_for_each(|(_, result)| finish(result));
        }
        let (mut early, mut finished) = (HashMap::new(), 0);
        for (number, result) in results {
            early.insert(if order == Order::OfTasks { number } else { finished }, result);
            while let Some(result) = early.remove(&finished) {
                finish(result)?;
                finished += 1;
            }
        }
        Ok(())
    })
}

fn next<I: Iterator>(shared: &Mutex<I>) -> Option<I::Item> {
    shared.lock().unwrap_or_else(PoisonError::into_inner).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Task 0 ends only after task 2 has begun, by when the result of task 1 has been sent.
    fn results(order: Order) -> Vec<u8> {
        let (barrier, mut results) = (std::sync::Barrier::new(2), Vec::new());
        let work = |(): &mut (), task: u8| {
            if task != 1 {
                barrier.wait();
            }
            task
        };
        let keep = |result| {
            results.push(result);
            Ok::<_, ()>(())
        };
        run(&mut [(), ()], order, 0..3, work, keep).unwrap();
        results
    }

    #[test]
    fn results_come_in_the_order_asked_for() {
        assert_eq!(results(Order::OfTasks), [0, 1, 2]);
        assert_eq!(results(Order::AsFinished)[0], 1);
    }

    #[test]
    fn one_worker_stays_on_the_callers_thread() {
        let work = |(): &mut (), _| thread::current().id();
        assert_eq!(run(&mut [()], Order::OfTasks, 0..1, work, Err), Err(thread::current().id()));
    }

    #[test]
    fn an_error_ends_endless_work() {
        assert_eq!(run(&mut [(); 3], Order::OfTasks, 7.., |(), task| task, Err), Err(7));
    }
}
