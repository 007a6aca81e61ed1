//! Who would reach each free cell first.

use grid_core::{Bitboard, Grid, Point};

use crate::cell::Cell;
use crate::picture::Picture;

impl Picture {
    /// Turns each free cell that one player is nearest to into [`Cell::Reach`]. Distance is in steps
    /// up, down, left or right over free cells, and a player that is out reaches nothing.
    ///
    /// The page's `ground.js` does the same, so that a page need not store the result.
    pub fn shade_reach(&mut self) {
        let size = self.size();
        let all = |wanted| {
            let is_wanted = |at: Point| size.index_of(at).is_some_and(|i| self.cells[i] == wanted);
            Grid::from_fn(size, is_wanted)
        };
        let mut free = all(Cell::Floor);
        let mut fronts = [0, 1].map(|seat| match self.cards.get(usize::from(seat)) {
            Some(card) if !card.out => all(Cell::Held(seat)),
            _ => Grid::empty(size),
        });
        while fronts.iter().any(|front| !front.is_empty()) {
            // A tied cell stays in both fronts, so what lies behind it is tied too.
            fronts = fronts.map(|front| front.neighbours() & &free);
            let [one, two] = &fronts;
            self.paint((one.clone() - two).points(), Cell::Reach(0));
            self.paint((two.clone() - one).points(), Cell::Reach(1));
            free = free - one - two;
        }
    }

    /// The cells that `seat` holds, and after [`shade_reach`](Self::shade_reach) those it would reach.
    pub fn ground(&self, seat: u8) -> usize {
        let is_own = |cell: &&Cell| [Cell::Held(seat), Cell::Reach(seat)].contains(cell);
        self.cells.iter().filter(is_own).count()
    }
}

#[cfg(test)]
mod tests {
    use filler_rules::{Map, Protocol};

    use crate::games::filler;

    #[test]
    fn ties_and_walled_off_cells_are_nobodys_and_a_player_that_is_out_reaches_nothing() {
        let board = Map::read(Protocol::PLATEAU, b"O...X#.\n.....#.\n")
            .unwrap()
            .board();
        let ground = |is_out| {
            let mut picture = filler::picture(Protocol::PLATEAU, &board);
            picture.cards[1].out = is_out;
            picture.shade_reach();
            [picture.ground(0), picture.ground(1)]
        };
        assert_eq!([ground(false), ground(true)], [[4, 4], [9, 1]]);
    }
}
