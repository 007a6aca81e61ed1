//! A number that chance has yet to settle.

/// Its mean and variance, in cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub mean: f32,
    pub variance: f32,
}

impl Estimate {
    /// The same with `cells` more.
    pub fn plus(self, cells: f32) -> Self {
        let mean = self.mean + cells;
        Self { mean, ..self }
    }

    /// The mean in standard deviations. It orders leads by their chance to stay above 0.
    pub fn z_score(self) -> f32 {
        self.mean / self.variance.sqrt()
    }
}
