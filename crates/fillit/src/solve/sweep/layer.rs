//! The inner loop of a sweep.

use grid_core::Direction;

use super::route::Route;
use super::sieve::Sieve;
use super::{Group, Link};
use crate::solve::stock::Stock;

/// Some of the groups that a step leads to.
#[derive(Default)]
pub(super) struct Layer<const W: usize> {
    pub groups: Vec<Group<W>>,
    /// What the nodes' links refer to, until the sweep adds them to its trail.
    pub links: Vec<Link>,
    pub work: usize,
}

impl<const W: usize> Layer<W> {
    /// The groups that `routes` lead to, or `None` if they need more than `spare_bytes`.
    pub fn follow(
        stock: &Stock<W>,
        toward: Direction,
        routes: &[Route<W>],
        spare_bytes: usize,
    ) -> Option<Self> {
        let sieve = Sieve::new(stock, toward);
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has every feature that the function is compiled for.
            #[expect(unsafe_code, reason = "a sweep takes a quarter less time")]
            return unsafe { Self::fill_with_avx2(sieve, routes, spare_bytes) };
        }
        Self::fill(sieve, routes, spare_bytes)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn fill_with_avx2(sieve: Sieve<W>, routes: &[Route<W>], spare_bytes: usize) -> Option<Self> {
        Self::fill(sieve, routes, spare_bytes)
    }

    /// Finishes one group at a time, so that it stays in the cache.
    #[inline(always)]
    fn fill(mut sieve: Sieve<W>, routes: &[Route<W>], spare_bytes: usize) -> Option<Self> {
        let mut layer = Self::default();
        let mut bytes = 0;
        for into_one in routes.chunk_by(|a, b| a.left == b.left) {
            for route in into_one {
                if bytes + sieve.bytes_after(route.parents.len()) > spare_bytes {
                    return None;
                }
                sieve.add_children(route.parents, route.kind);
            }
            if let Some(group) = sieve.sift(into_one[0].left, &mut layer.links) {
                bytes += group.bytes() + group.nodes.len() * size_of::<Link>();
                layer.groups.push(group);
            }
        }
        layer.work = sieve.work();
        Some(layer)
    }
}
