//! The placements that led to a sweep's nodes.

use std::iter;

use crate::solve::stock::Placement;

/// A tree of placements. To keep every one would take more memory than the nodes do, so it records
/// only the first layers.
pub(super) struct Trail {
    /// A placement, and where the one before it is. The first entry is a blank for the root.
    links: Vec<(u32, Placement)>,
    is_recording: bool,
}

impl Trail {
    const MAX_LINKS: usize = 1 << 14;

    pub fn new() -> Self {
        Self {
            links: vec![Default::default()],
            is_recording: true,
        }
    }

    /// A trail that records nothing.
    pub fn stopped() -> Self {
        Self {
            links: Vec::new(),
            is_recording: false,
        }
    }

    /// Whether it will record a step that makes up to so many `children`.
    pub fn has_room_for(&self, children: usize) -> bool {
        self.is_recording && self.links.len() + children <= Self::MAX_LINKS
    }

    /// Stops recording for good if up to `children` more links might be too many.
    pub fn prepare_for(&mut self, children: usize) {
        self.is_recording = self.has_room_for(children);
    }

    /// The link for a node whose parent has `previous`.
    #[inline(always)]
    pub fn extend(&mut self, previous: u32, placement: Placement) -> u32 {
        if !self.is_recording {
            return previous;
        }
        self.links.push((previous, placement));
        self.links.len() as u32 - 1
    }

    pub fn placements(&self, mut link: u32) -> Vec<Placement> {
        Vec::from_iter(iter::from_fn(|| {
            let placement;
            (link, placement) = (link != 0).then(|| self.links[link as usize])?;
            Some(placement)
        }))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.links[..])
    }
}
