//! How much memory the searches may take.

use std::hint::black_box;
use std::iter;
use std::sync::LazyLock;

/// With the program itself and the small buffers, this keeps a run under 256 MiB.
const FULL_BUDGET: usize = 180 << 20;
/// Address space for each 100 bytes of the budget, as the heap has gaps.
const HEADROOM: usize = 150;
/// Address space for what the searches need even with no budget, such as their buffers.
const RESERVE: usize = 6 << 20;
/// Address space for a thread: its stack, and the heap that glibc sets aside for it.
const THREAD_BYTES: usize = 130 << 20;

/// The bytes that the searches may hold together. Rust aborts when an allocation fails, so this tries
/// one first, without touching it, to learn of a limit such as `ulimit -v`.
pub(super) fn budget() -> usize {
    static BUDGET: LazyLock<usize> = LazyLock::new(|| {
        iter::successors(Some(FULL_BUDGET), |bytes| Some(bytes * 7 / 8))
            .take_while(|&bytes| bytes > 0)
            .find(|bytes| can_allocate(bytes / 100 * HEADROOM + RESERVE))
            .unwrap_or(0)
    });
    *BUDGET
}

/// Whether there is address space for so many `threads`, beside the budget.
pub(super) fn has_room_for(threads: usize) -> bool {
    can_allocate(
        (FULL_BUDGET / 100 * HEADROOM).saturating_add(threads.saturating_mul(THREAD_BYTES)),
    )
}

fn can_allocate(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let is_granted = block.try_reserve_exact(bytes).is_ok();
    // The compiler may skip an allocation that nothing looks at.
    black_box(block);
    is_granted
}
