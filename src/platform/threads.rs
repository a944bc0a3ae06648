//! Threads and stacks for a search. Where the system refuses them, the search goes on without.

use std::thread;

/// Ample stack for a search.
const STACK_BYTES: usize = 16 << 20;

/// Runs `main` on this thread, while up to `helpers` others each run `help` with a number from 1.
/// It returns when all have finished.
pub fn with_helpers(helpers: usize, help: &(dyn Fn(usize) + Sync), main: &mut dyn FnMut()) {
    let helpers = affordable(helpers, 0);
    if helpers == 0 {
        return main();
    }
    thread::scope(|scope| {
        for id in 1..=helpers {
            let job = move || with_search_stack(|| help(id));
            if thread::Builder::new().spawn_scoped(scope, job).is_err() {
                break;
            }
        }
        main();
    });
}

/// Starts `job` on a thread that nobody waits for. It must be one that can be left undone.
pub fn in_background(job: impl FnOnce() + Send + 'static) {
    if affordable(1, 0) > 0 {
        _ = thread::Builder::new().spawn(job);
    }
}

/// How many threads the address space has room for, if each needs `own_bytes` more. Starting
/// threads until one is refused would leave none for the next allocation, which aborts the process.
#[cfg(unix)]
pub fn affordable(mut threads: usize, own_bytes: usize) -> usize {
    /// A thread's own stack, and the heap that the allocator may reserve for it.
    const THREAD_BYTES: usize = (2 + 64) << 20;
    let has_room = |threads: usize| {
        let bytes =
            (threads + 1).saturating_mul(own_bytes.saturating_add(STACK_BYTES + THREAD_BYTES));
        memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok()
    };
    while threads > 0 && !has_room(threads) {
        threads /= 2;
    }
    threads
}

#[cfg(not(unix))]
pub fn affordable(threads: usize, _: usize) -> usize {
    if cfg!(target_family = "wasm") { 0 } else { threads }
}

/// Runs `search` on this thread but on a stack of [`STACK_BYTES`], whatever the caller's is.
/// Where stacks cannot be switched, the caller's must do.
pub fn with_search_stack<R>(search: impl FnOnce() -> R) -> R {
    // Cargo.toml has the same list of systems for `corosensei`.
    #[cfg(any(
        target_arch = "x86_64",
        target_arch = "x86",
        all(
            unix,
            any(
                target_arch = "aarch64",
                target_arch = "arm",
                target_arch = "riscv64",
                target_arch = "loongarch64"
            )
        )
    ))]
    {
        use std::sync::{Mutex, PoisonError};

        use corosensei::stack::DefaultStack;

        /// Kept between searches, so that their pages are not asked for again.
        static SPARE: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());
        let spare = || SPARE.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = spare().pop();
        if let Some(mut stack) = kept.or_else(|| DefaultStack::new(STACK_BYTES).ok()) {
            let result = corosensei::on_stack(&mut stack, search);
            spare().push(stack);
            return result;
        }
    }
    search()
}
