//! How the pieces of each shape count in a [tally](super::tallies).

use crate::solve::piece_set::PieceSet;
use crate::solve::sweep::board::{ByLabel, LABELS, Label};
use crate::solve::sweep::scan::Scan;

pub const WORD: usize = u64::BITS as usize;
/// Each turn starts so many shapes further down the list.
const ROTATION: usize = 3;

/// A digit for each counted shape, which goes up to the number of its pieces left.
pub struct Digits {
    /// What a piece adds to a tally. It is 0 if its shape is not counted.
    pub weights: ByLabel<usize>,
    /// For each label, the set of the tallies that can take one more piece.
    has_room: Vec<Vec<u64>>,
    /// The length of a set of tallies.
    pub words: usize,
    /// The tally of all the pieces left.
    pub total: usize,
}

impl Digits {
    /// Counts as many shapes as sets of `max_words` have room for. Each `turn` prefers others, and
    /// the first the rarest.
    pub fn new(scan: &Scan, left: PieceSet, max_words: usize, turn: usize) -> Self {
        let base = |label: Label| {
            scan.shapes
                .get(label)
                .map_or(0, |shape| (shape.pieces & left).count())
                + 1
        };
        let mut labels = Vec::from_iter(0..scan.shapes.len());
        labels.sort_by_key(|&label| base(label));
        let all_but_one: usize = labels
            .iter()
            .rev()
            .skip(1)
            .map(|&label| base(label))
            .product();
        // An outline has only paths of one length, so the other digits imply the last.
        if all_but_one > WORD * max_words {
            labels.rotate_left(turn * ROTATION % scan.shapes.len());
        } else {
            labels.pop();
        }
        let (mut weights, mut tallies) = ([0; LABELS], 1);
        for label in labels {
            if base(label) > 1 && tallies * base(label) <= WORD * max_words {
                weights[label] = tallies;
                tallies *= base(label);
            }
        }
        let words = tallies.div_ceil(WORD);
        let has_room = |label: Label| {
            let weight = weights[label];
            if weight == 0 {
                return vec![u64::MAX; words];
            }
            let mut set = vec![0; words];
            for start in (0..tallies).step_by(weight * base(label)) {
                for tally in start..start + weight * (base(label) - 1) {
                    set[tally / WORD] |= 1 << (tally % WORD);
                }
            }
            set
        };
        Self {
            has_room: (0..LABELS).map(has_room).collect(),
            total: tallies - 1,
            weights,
            words,
        }
    }

    /// Adds to `set` the tallies of `before`, each with one more piece of `label`.
    #[inline(always)]
    pub fn extend(&self, set: &mut [u64], before: &[u64], label: Label) {
        let (weight, has_room) = (self.weights[label], &self.has_room[label]);
        // The largest graphs have one word, which takes far longer in the loops below.
        if let [word] = set {
            return *word |= (before[0] & has_room[0]) << weight;
        }
        let (set, bits) = (&mut set[weight / WORD..], weight % WORD);
        for ((word, before), has_room) in set.iter_mut().zip(before).zip(has_room) {
            *word |= (before & has_room) << bits;
        }
        for ((word, before), has_room) in set[1..].iter_mut().zip(before).zip(has_room) {
            *word |= (before & has_room) >> 1 >> (WORD - 1 - bits);
        }
    }

    /// Hands `sink` the rank and the bits of each word in a set: that of the tallies in `before`
    /// which one more piece of `label` turns into one in `after`. Empty words may be left out.
    #[inline(always)]
    pub fn leading_to(
        &self,
        after: &[u64],
        before: &[u64],
        label: Label,
        mut sink: impl FnMut(usize, u64),
    ) {
        let (weight, has_room) = (self.weights[label], &self.has_room[label]);
        let (after, bits) = (&after[weight / WORD..], weight % WORD);
        let last = after.len() - 1;
        let (before, has_room) = (&before[..=last], &has_room[..=last]);
        for word in 0..last {
            let moved = after[word] >> bits | after[word + 1] << 1 << (WORD - 1 - bits);
            sink(word, moved & before[word] & has_room[word]);
        }
        sink(last, after[last] >> bits & before[last] & has_room[last]);
    }
}
