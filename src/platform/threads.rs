//! Threads and stacks for a search. Where the system refuses them, the search goes on without.

use std::thread;

/// Ample stack for a search.
pub const STACK_BYTES: usize = 16 << 20;

/// Runs `main` on this thread, while up to `helpers` others each run `help` with a number from 1.
/// It returns when all have finished.
pub fn with_helpers(helpers: usize, help: &(dyn Fn(usize) + Sync), main: &mut dyn FnMut()) {
    let helpers = affordable(helpers, 0);
    if helpers == 0 {
        return main();
    }
    thread::scope(|scope| {
        for id in 1..=helpers {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            if builder.spawn_scoped(scope, move || help(id)).is_err() {
                break;
            }
        }
        main();
    });
}

/// How many threads the address space has room for, if each needs `own_bytes` more. Starting
/// threads until one is refused would leave none for the next allocation, which aborts the process.
#[cfg(unix)]
pub fn affordable(mut threads: usize, own_bytes: usize) -> usize {
    /// The allocator may reserve a heap of this size for each thread, and needs some to spare.
    const HEAP_BYTES: usize = 64 << 20;
    let has_room = |threads: usize| {
        let bytes =
            (threads + 1).saturating_mul(own_bytes.saturating_add(STACK_BYTES + HEAP_BYTES));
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
// Cargo.toml has the same list of systems for `corosensei`.
#[cfg(any(
    all(unix, any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64")
))]
pub fn with_search_stack<R>(search: impl FnOnce() -> R) -> R {
    use std::cell::Cell;

    use corosensei::stack::DefaultStack;

    thread_local! {
        /// Kept between searches, so that its pages are not asked for again.
        static STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    }
    let Some(mut stack) = STACK.take().or_else(|| DefaultStack::new(STACK_BYTES).ok()) else {
        return search();
    };
    let result = corosensei::on_stack(&mut stack, search);
    STACK.set(Some(stack));
    result
}

/// Here stacks cannot be switched, and the caller's must do.
#[cfg(not(any(
    all(unix, any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64")
)))]
pub fn with_search_stack<R>(search: impl FnOnce() -> R) -> R {
    search()
}
