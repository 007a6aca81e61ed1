//! Seeded positions for the unit tests.

use grid_core::{Grid, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::field::Field;

/// `count` boards strewn with obstacles and with both players' cells, from sparse to crowded.
pub(super) fn fields(size: Size, count: usize) -> impl Iterator<Item = Field<Grid>> {
    let mut rng = ChaCha8Rng::seed_from_u64(size.area() as u64);
    (0..count).map(move |_| {
        let density = rng.random_range(0.02..0.2);
        let mut strew = || Grid::from_fn(size, |_| rng.random_bool(density));
        let mine = strew();
        let theirs = strew() - &mine;
        Field::new(!&(strew() | strew() | &mine | &theirs), mine, theirs)
    })
}
