//! Instructions that only some processors have.

/// Runs `job` with vector and bit-counting instructions, if the processor has them. That reaches
/// only the code that is inlined into it.
#[inline(always)]
pub(super) fn accelerated<R>(job: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        // SAFETY: the processor has every feature that the function is compiled for.
        #[expect(unsafe_code, reason = "a sweep takes a quarter less time")]
        return unsafe { with_avx2(job) };
    }
    job()
}
