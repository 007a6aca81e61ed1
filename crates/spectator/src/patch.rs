//! Some of a board's cells, packed into as few bits as the board needs.

use bitvec::prelude::*;
use grid_core::{Point, Size};
use serde::{Serialize, Serializer};

use crate::cell::Cell;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const SEXTET: usize = 6;

/// A list of cells, each with its index in reading order.
///
/// Nearly all of a stored game is patches. On map02 an entry takes 20 bits, where a pair takes 128.
///
/// It is serialised in base 64: one digit for the width of an index, then the entries' bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    index_bits: usize,
    /// Each entry is an index and then a cell's code, high bit first.
    bits: BitVec<u32, Msb0>,
}

impl Patch {
    /// An empty patch for a board of `size`.
    pub fn new(size: Size) -> Self {
        Self {
            index_bits: size.area().next_power_of_two().ilog2() as usize,
            bits: BitVec::new(),
        }
    }

    /// Adds those of `points` that are on the board, which must be the same for all its entries.
    pub fn paint(&mut self, size: Size, points: impl IntoIterator<Item = Point>, cell: Cell) {
        if self.is_empty() {
            *self = Self::new(size);
        }
        for index in points.into_iter().filter_map(|point| size.index_of(point)) {
            self.push(index, cell);
        }
    }

    /// The entries, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.bits.chunks_exact(self.entry_bits()).map(|entry| {
            let entry: usize = entry.load_be();
            let code = entry % (1 << Cell::BITS);
            (entry >> Cell::BITS, Cell::from_code(code as u8))
        })
    }

    /// Whether it has no entry.
    pub fn is_empty(&self) -> bool {
        self.bits.is_empty()
    }

    /// The same without the entries of one `kind`.
    #[must_use]
    pub fn without(&self, kind: Cell) -> Self {
        let mut rest = Self {
            index_bits: self.index_bits,
            bits: BitVec::new(),
        };
        for (index, cell) in self.iter().filter(|&(_, cell)| cell != kind) {
            rest.push(index, cell);
        }
        rest
    }

    /// Writes its entries into a board's `cells`.
    pub fn lay_over(&self, cells: &mut [Cell]) {
        for (index, cell) in self.iter() {
            cells[index] = cell;
        }
    }

    pub(crate) fn push(&mut self, index: usize, cell: Cell) {
        let end = self.bits.len();
        self.bits.resize(end + self.entry_bits(), false);
        self.bits[end..].store_be(index << Cell::BITS | usize::from(cell.code()));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bits.capacity() / 8
    }

    fn entry_bits(&self) -> usize {
        self.index_bits + Cell::BITS
    }
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sextets =
            (self.bits.chunks(SEXTET)).map(|bits| bits.load_be::<usize>() << (SEXTET - bits.len()));
        let digits = [self.index_bits].into_iter().chain(sextets);
        serializer.serialize_str(&String::from_iter(digits.map(|d| char::from(BASE64[d]))))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_patch_gives_back_what_went_in(
            (rows, cols) in (1..1000_usize, 1..1000_usize),
            entries in prop::collection::vec((any::<usize>(), 0..11_u8, 0..4_u8), 0..40),
        ) {
            let size = Size::new(rows, cols);
            let entry = |&(index, kind, seat): &(usize, u8, u8)| {
                (index % size.area(), Cell::from_code(kind | seat << 4))
            };
            let entries: Vec<_> = entries.iter().map(entry).collect();
            let mut patch = Patch::new(size);
            entries.iter().for_each(|&(index, cell)| patch.push(index, cell));
            prop_assert_eq!(Vec::from_iter(patch.iter()), entries);
        }
    }
}
