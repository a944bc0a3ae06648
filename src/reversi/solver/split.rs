//! The Young Brothers Wait Concept (YBWC), with work stealing. A thread offers the younger moves
//! of a node at a split point, and idle threads take moves from the largest offer.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::deep::{Answer, ProofContext, Prover};
use super::middle::Endgame;
use super::ordering::Ranked;
use crate::isa::Isa;
use crate::platform;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// A node whose remaining moves any thread may take.
pub struct SplitPoint<S: Size> {
    board: Board<S>,
    alpha: i32,
    moves: Vec<Ranked<S>>,
    parent: Option<Arc<Self>>,
    taken: AtomicUsize,
    /// Moves whose bounds are in `answer`.
    finished: AtomicUsize,
    is_cut_off: AtomicBool,
    answer: Mutex<Answer>,
}

impl<S: Size> SplitPoint<S> {
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether a cutoff here or above has made the work pointless.
    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.lineage().any(|split| split.is_cut_off.load(Acquire))
    }

    fn has_work(&self) -> bool {
        self.taken.load(Relaxed) < self.moves.len() && !self.is_cancelled()
    }
}

/// One thread's open splits, outermost first, on a cache line of their own.
#[repr(align(128))]
struct Offers<S: Size>(Mutex<Vec<Arc<SplitPoint<S>>>>);

/// The threads of one proof.
pub struct Crew<S: Size> {
    offers: Vec<Offers<S>>,
    is_stopped: AtomicBool,
}

/// Stops the crew when dropped, so that not even a panic leaves a thread waiting.
struct StopOnDrop<'a, S: Size>(&'a Crew<S>);

impl<S: Size> Drop for StopOnDrop<'_, S> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Size> Crew<S> {
    pub fn new(size: usize) -> Self {
        let offers = (0..size).map(|_| Offers(Mutex::default())).collect();
        Self { offers, is_stopped: AtomicBool::new(false) }
    }

    pub fn size(&self) -> usize {
        self.offers.len()
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// Runs `lead` as thread 0, with the rest of the crew taking what it offers.
    pub fn run<I: Isa>(
        &self,
        context: &ProofContext<S, I>,
        counts_all_nodes: bool,
        lead: &mut dyn FnMut(),
    ) {
        let help = |id| {
            let _stop = StopOnDrop(self);
            let mut endgame = Endgame::new(context.evaluator.isa);
            endgame.counts_all_nodes = counts_all_nodes;
            let mut prover = Prover::new(context, self, id, &mut endgame);
            prover.help_while(None, || true);
            prover.report_nodes();
        };
        platform::with_helpers(self.size() - 1, &help, &mut || {
            let _stop = StopOnDrop(self);
            lead();
        });
    }

    /// The open split with the most empties, among those under `ancestor` if that is given.
    fn largest_offer(&self, ancestor: Option<&SplitPoint<S>>) -> Option<Arc<SplitPoint<S>>> {
        let suits = |split: &&Arc<SplitPoint<S>>| {
            let descends_from =
                |above: &SplitPoint<S>| split.lineage().any(|other| std::ptr::eq(other, above));
            split.has_work() && ancestor.is_none_or(descends_from)
        };
        (self.offers.iter())
            .filter_map(|offers| offers.0.try_lock().ok()?.iter().find(suits).cloned())
            .max_by_key(|split| split.board.empties().count())
    }
}

impl<S: Size, I: Isa> Prover<'_, S, I> {
    /// Finishes a node with whatever help comes.
    pub(super) fn share(
        &mut self,
        board: Board<S>,
        alpha: i32,
        moves: &[Ranked<S>],
        answer: Answer,
    ) -> Option<Answer> {
        let split = Arc::new(SplitPoint {
            board,
            alpha,
            moves: moves.to_vec(),
            parent: self.split.clone(),
            taken: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
            is_cut_off: AtomicBool::new(false),
            answer: Mutex::new(answer),
        });
        let offers = &self.crew.offers[self.id].0;
        lock(offers).push(Arc::clone(&split));
        self.work_on(&split);
        lock(offers).pop();

        // Helpful master: helping only under this node keeps the thread free to return when the node is done.
        let is_complete = || split.finished.load(Acquire) == moves.len();
        self.help_while(Some(&split), || !is_complete() && !split.is_cancelled());
        (is_complete() || split.is_cut_off.load(Acquire)).then(|| *lock(&split.answer))
    }

    fn work_on(&mut self, split: &Arc<SplitPoint<S>>) {
        let outer = self.split.replace(Arc::clone(split));
        while !split.is_cut_off.load(Relaxed)
            && let Some(&candidate) = split.moves.get(split.taken.fetch_add(1, Relaxed))
            && let Some(bound) = self.try_move(split.board, candidate, split.alpha)
        {
            if lock(&split.answer).include(candidate.square, bound, split.alpha) {
                split.is_cut_off.store(true, Release);
            }
            split.finished.fetch_add(1, Release);
        }
        self.split = outer;
    }

    fn help_while(&mut self, ancestor: Option<&SplitPoint<S>>, is_needed: impl Fn() -> bool) {
        let mut idle_rounds = 0;
        while is_needed() && !self.crew.is_stopped() {
            if let Some(split) = self.crew.largest_offer(ancestor) {
                self.work_on(&split);
                idle_rounds = 0;
            } else if idle_rounds < 2000 {
                idle_rounds += 1;
                thread::yield_now();
            } else {
                thread::sleep(Duration::from_micros(100));
            }
        }
    }
}
