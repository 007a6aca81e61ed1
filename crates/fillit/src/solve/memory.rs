//! How much memory the searches may take.

use std::hint::black_box;
use std::iter;
use std::sync::LazyLock;

/// With the program itself and the small buffers, this keeps a run under 64 MiB.
const FULL_BUDGET: usize = 48 << 20;
/// Address space for each byte of the budget, as a table reserves more than it fills.
const HEADROOM: usize = 3;

/// The bytes that the searches may hold together. Rust aborts when an allocation fails, so this tries
/// one first, without touching it, to learn of a limit such as `ulimit -v`.
pub(super) fn budget() -> usize {
    static BUDGET: LazyLock<usize> = LazyLock::new(|| {
        iter::successors(Some(FULL_BUDGET), |bytes| Some(bytes * 3 / 4))
            .find(|bytes| can_allocate(HEADROOM * bytes))
            .unwrap_or(0)
    });
    *BUDGET
}

fn can_allocate(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let is_granted = block.try_reserve_exact(bytes).is_ok();
    // The compiler may skip an allocation that nothing looks at.
    black_box(block);
    is_granted
}
