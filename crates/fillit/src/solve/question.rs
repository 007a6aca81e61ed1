//! What a search is asked, and what it answers.

use grid_core::PackedGrid;

use super::position::Position;
use super::stock::{Placement, Stock};

/// Can the pieces of `position` be packed into its free cells?
#[derive(Clone, Copy, Debug)]
pub(super) struct Question<'a, const W: usize> {
    pub stock: &'a Stock<W>,
    pub position: Position<W>,
    /// A placement to beat: some piece of its shape must have an earlier anchor.
    pub pin: Option<Placement>,
}

impl<const W: usize> Question<'_, W> {
    /// The anchors at which a piece fits and beats `pin`.
    pub fn anchors_before(&self, pin: Placement) -> PackedGrid<W> {
        self.stock.shape(pin.shape).fits(self.position.free) & PackedGrid::before(pin.anchor.into())
    }

    /// The same question, but that lying on the pin is good enough. The pinned piece is fixed there
    /// or before, so this has the packings of all later questions.
    pub fn lenient(self) -> Self {
        let pin = self.pin.map(|pin| Placement {
            anchor: pin.anchor.saturating_add(1),
            ..pin
        });
        Self { pin, ..self }
    }

    /// What is left to ask once `placement` is made.
    pub fn after(self, placement: Placement) -> Self {
        let Placement { shape, anchor } = placement;
        Self {
            position: self.position.after(self.stock.shape(shape), anchor.into()),
            pin: self
                .pin
                .filter(|pin| pin.shape != shape || pin.anchor <= anchor),
            ..self
        }
    }
}

/// What a search with limited means has learnt.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict<T> {
    Packed(T),
    Impossible,
    Undecided,
}

impl<T> Verdict<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Verdict<U> {
        match self {
            Self::Packed(found) => Verdict::Packed(change(found)),
            Self::Impossible => Verdict::Impossible,
            Self::Undecided => Verdict::Undecided,
        }
    }

    pub fn or_else(self, search: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Undecided => search(),
            decided => decided,
        }
    }
}

/// The first placement of `shape`, of which there must be one.
pub(super) fn earliest(placements: &[Placement], shape: u8) -> Placement {
    let twins = placements
        .iter()
        .filter(|placement| placement.shape == shape);
    *twins
        .min_by_key(|twin| twin.anchor)
        .expect("a packing places every piece")
}
