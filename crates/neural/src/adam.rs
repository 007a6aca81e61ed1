//! Gradient descent.

const KEEP_MEAN: f32 = 0.9;
const KEEP_VARIANCE: f32 = 0.999;
/// Keeps the history of unused weights from becoming subnormal numbers, which are slow.
const FLOOR: f32 = 1e-20;

/// Kingma and Ba's optimiser, which scales each weight's step by its own history.
///
/// ```
/// let (mut adam, mut weight) = (neural::Adam::default(), [0.0]);
/// for _ in 0..500 {
///     let mut slope = [2.0 * (weight[0] - 3.0)]; // of (weight - 3)²
///     adam.step([(&mut weight[..], &mut slope[..])], 0.1);
/// }
/// assert!((weight[0] - 3.0).abs() < 0.01);
/// ```
#[derive(Debug, Default)]
pub struct Adam {
    /// For each part, the running means of its weights' slopes and of their squares.
    history: Vec<(Vec<f32>, Vec<f32>)>,
    steps: i32,
}

impl Adam {
    /// Moves each part's weights against its slopes, and sets those to 0. Every step must get the
    /// same parts, as `(weights, slopes)`, in the same order.
    pub fn step<'a>(
        &mut self,
        parts: impl IntoIterator<Item = (&'a mut [f32], &'a mut [f32])>,
        learning_rate: f32,
    ) {
        self.steps += 1;
        let rate = learning_rate * (1.0 - KEEP_VARIANCE.powi(self.steps)).sqrt()
            / (1.0 - KEEP_MEAN.powi(self.steps));
        for (index, (weights, slopes)) in parts.into_iter().enumerate() {
            if index == self.history.len() {
                self.history
                    .push((vec![0.0; weights.len()], vec![0.0; weights.len()]));
            }
            let (means, variances) = &mut self.history[index];
            for ((weight, slope), (mean, variance)) in weights
                .iter_mut()
                .zip(slopes)
                .zip(means.iter_mut().zip(variances))
            {
                let slope = std::mem::take(slope);
                *mean = KEEP_MEAN * *mean + (1.0 - KEEP_MEAN) * slope + FLOOR;
                *variance =
                    KEEP_VARIANCE * *variance + (1.0 - KEEP_VARIANCE) * slope * slope + FLOOR;
                *weight -= rate * *mean / (variance.sqrt() + 1e-6);
            }
        }
    }
}
