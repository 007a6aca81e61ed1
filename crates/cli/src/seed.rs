//! A seed for a user who gave none.

use std::hash::{BuildHasher, RandomState};

/// A number below `limit` that differs from run to run. Keep it short enough to type again.
pub fn random_seed(limit: u64) -> u64 {
    // The standard hasher takes its keys from the system's randomness.
    RandomState::new().hash_one(()) % limit
}
