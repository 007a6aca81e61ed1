//! A sample of the contested cells, and the distance from any cell to each of them.
//!
//! Distances ignore the players' cells, and lose nothing by it: if the way from my cell to a probe
//! crosses the enemy, then the enemy is nearer to that probe anyway.

use grid_core::{Bitboard, Grid, Point, Size};

use super::Weights;

/// The number of probes in one vector.
pub(super) const LANES: usize = 64;
/// The most vectors of probes.
pub(super) const MOST_BLOCKS: usize = 16;
/// The lead in distance at which a probe counts wholly for one side.
pub(super) const CERTAIN: u8 = 7;

/// One distance for each of 64 probes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [u8; LANES]);

pub(super) struct Probes {
    size: Size,
    rows: Vec<f32>,
    cols: Vec<f32>,
    metric: Metric,
    /// The number of cells that each probe stands for.
    pub weight: f32,
    /// For each cell, where its distances start in `distances`, once they have been worked out.
    starts: Vec<Option<u32>>,
    distances: Vec<Block>,
}

impl Probes {
    /// Takes every contested cell if there are few enough, and else the finest lattice that has room.
    pub fn new(contested: &Grid, aspect: f32, weights: &Weights) -> Self {
        let cells: Vec<Point> = contested.points().collect();
        let mut sparseness = cells.len().div_ceil(MOST_BLOCKS * LANES);
        let mut sample = lattice(&cells, sparseness);
        while sample.len() > MOST_BLOCKS * LANES {
            sparseness += 1;
            sample = lattice(&cells, sparseness);
        }
        let padded = |of: fn(&Point) -> i32| {
            let mut values: Vec<f32> = sample.iter().map(|probe| of(probe) as f32).collect();
            // A probe at an endless distance is tied for ever.
            values.resize(sample.len().next_multiple_of(LANES), 1e9);
            values
        };
        Self {
            size: contested.size(),
            rows: padded(|probe| probe.row),
            cols: padded(|probe| probe.col),
            metric: Metric::new((sparseness as f32).sqrt(), aspect, weights),
            weight: sparseness as f32,
            starts: vec![None; contested.size().area()],
            distances: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.rows.len() / LANES
    }

    /// Works out the distances from `cell` if need be, and returns where they start.
    #[inline(always)]
    pub fn locate(&mut self, cell: Point) -> usize {
        let index = cell.row as usize * self.size.cols + cell.col as usize;
        if let Some(start) = self.starts[index] {
            return start as usize;
        }
        let start = self.distances.len();
        self.starts[index] = Some(start as u32);
        crate::vectors::vectorised(
            #[inline(always)]
            || self.measure_from(cell),
        );
        start
    }

    /// The distances that were [located](Self::locate) at `start`.
    #[inline(always)]
    pub fn distances(&self, start: usize) -> &[Block] {
        &self.distances[start..start + self.blocks()]
    }

    #[inline(always)]
    fn measure_from(&mut self, cell: Point) {
        let (row, col) = (cell.row as f32, cell.col as f32);
        for (rows, cols) in self
            .rows
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(self.cols.as_chunks::<LANES>().0)
        {
            let mut block = Block([0; LANES]);
            for lane in 0..LANES {
                block.0[lane] = self.metric.distance(rows[lane] - row, cols[lane] - col);
            }
            self.distances.push(block);
        }
    }
}

/// One cell in `sparseness`, each row's share shifted against the last so as to spread them evenly.
fn lattice(cells: &[Point], sparseness: usize) -> Vec<Point> {
    let period = sparseness.max(1) as i32;
    let nearest_pair = |shift: &i32| {
        let gap = |rows: i32| (rows * shift % period).min(period - rows * shift % period);
        (1..=period)
            .map(|rows| rows * rows + gap(rows).pow(2))
            .min()
    };
    let shift = (0..period).max_by_key(nearest_pair).unwrap_or(0);
    cells
        .iter()
        .copied()
        .filter(|cell| (cell.row * shift + cell.col) % period == 0)
        .collect()
}

/// How long pieces take to cover a distance, in units of which [`CERTAIN`] decide a probe.
struct Metric {
    per_row: f32,
    per_col: f32,
    bulge: f32,
    fade: f32,
}

impl Metric {
    fn new(spacing: f32, aspect: f32, weights: &Weights) -> Self {
        let unit = f32::from(CERTAIN) / (weights.certain_lead * spacing);
        let stretch = aspect.powf(weights.stretch).sqrt();
        Self {
            per_row: unit * stretch,
            per_col: unit / stretch,
            bulge: weights.diagonal * weights.diagonal - 2.0,
            fade: weights.fade / unit / spacing,
        }
    }

    #[inline(always)]
    fn distance(&self, rows: f32, cols: f32) -> u8 {
        let (down, across) = (rows.abs() * self.per_row, cols.abs() * self.per_col);
        let length = (down * down + across * across + self.bulge * down * across).sqrt();
        let faded = length / (1.0 + self.fade * length).max(0.1).sqrt();
        // Adding 2^23 leaves the rounded number in the low bits; `as u8` would not vectorise.
        (faded.min(f32::from(u8::MAX - CERTAIN)) + 8_388_608.0).to_bits() as u8
    }
}
