//! Runs an inner loop with the widest vector instructions that the processor has.

/// Calls `work`, compiled once for each instruction set. Only what is inlined into `work` gains,
/// so it and all that it calls in a loop must be `#[inline(always)]`.
#[allow(unsafe_code, reason = "the gain is measured in docs/filler-player.md")]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            if has!("avx512bw") && has!("avx512vl") {
                // SAFETY: the processor has every feature that the function enables.
                return unsafe { with_avx512(work) };
            }
            // SAFETY: as above.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
