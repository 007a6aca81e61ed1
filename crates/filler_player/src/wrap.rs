//! When to wrap a piece round the edges.

use filler_rules::Edges;
use grid_core::{Grid, Step};

use crate::position::Position;

/// When a player may lay a piece across an edge, to come in from the opposite one. École 42's
/// referee allows that, though its written rules do not. 01-edu's never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// Not even if the enemy does.
    Never,
    /// Once the enemy has, which shows that the referee allows it.
    #[default]
    Answer,
    /// From the first move.
    Always,
}

/// Watches the enemy's cells for a piece that wrapped.
pub(crate) enum Lookout {
    /// The enemy's cells at my last turn, if there was one.
    Watching(Option<Grid>),
    /// There is nothing more to learn.
    Settled(Edges),
}

impl Lookout {
    pub fn new(wrap: Wrap) -> Self {
        match wrap {
            Wrap::Never => Self::Settled(Edges::Strict),
            Wrap::Answer => Self::Watching(None),
            Wrap::Always => Self::Settled(Edges::Wrap),
        }
    }

    /// The edges to play by in `position`, which is that of my next turn.
    pub fn edges(&mut self, position: Position) -> Edges {
        match self {
            Self::Settled(edges) => *edges,
            Self::Watching(Some(before)) if has_wrapped(before, position) => {
                *self = Self::Settled(Edges::Wrap);
                Edges::Wrap
            }
            Self::Watching(before) => {
                *before = Some(position.theirs.clone());
                Edges::Strict
            }
        }
    }
}

/// A dealt piece is joined by sides or corners. So the enemy has wrapped if its new cells are
/// joined to those that it had `before` only across an edge.
fn has_wrapped(before: &Grid, position: Position) -> bool {
    if before.size() != position.size() {
        return false;
    }
    let new = position.theirs - before;
    let are_joined =
        |edges| Position { edges, ..position }.flood(before, Step::SidesAndCorners, &new) == new;
    !are_joined(Edges::Strict) && are_joined(Edges::Wrap)
}
