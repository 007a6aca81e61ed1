//! The ways from one step's groups into the next step's.

use super::{Group, Link, Node};
use crate::solve::stock::{Kind, PieceSet, Stock};

/// A way into the group that has `left`: by placing a piece of `kind` in the nodes of another.
pub(super) struct Route<'a, const W: usize> {
    pub left: PieceSet,
    pub parents: &'a [Node<W>],
    pub kind: &'a Kind<W>,
}

impl<const W: usize> Route<'_, W> {
    /// A link that completes a packing for each parent, if this route places the last piece.
    pub fn last_links(&self) -> impl Iterator<Item = Link> {
        let parents = if self.left.is_empty() {
            self.parents
        } else {
            &[]
        };
        parents.iter().filter_map(|parent| {
            let anchor = self.kind.fits(parent.free).first()?;
            Some(parent.link_to(self.kind, anchor))
        })
    }
}

/// Every route out of `groups`, sorted by where it leads.
pub(super) fn routes<'a, const W: usize>(
    stock: &'a Stock<W>,
    groups: &'a [Group<W>],
) -> Vec<Route<'a, W>> {
    let out_of = |group: &'a Group<W>| {
        stock.kinds_in(group.left).map(|kind| Route {
            left: kind.taken_from(group.left),
            parents: &group.nodes,
            kind,
        })
    };
    let mut routes: Vec<_> = groups.iter().flat_map(out_of).collect();
    routes.sort_unstable_by_key(|route| route.left);
    routes
}

/// Cuts `routes` into at most `count` runs of about equal work, never between two into one group.
pub(super) fn shares<'r, 'a, const W: usize>(
    routes: &'r [Route<'a, W>],
    count: usize,
) -> Vec<&'r [Route<'a, W>]> {
    let total: usize = routes.iter().map(|route| route.parents.len()).sum();
    let mut taken = 0;
    let stays_in_share = |route: &Route<W>, next: &Route<W>| {
        taken += route.parents.len();
        let stays = route.left == next.left || taken * count < total;
        if !stays {
            taken = 0;
        }
        stays
    };
    routes.chunk_by(stays_in_share).collect()
}
