//! What [`learn_judge`](super::learn_judge) found, and which of it suits a game.

use std::sync::LazyLock;

use filler_rules::Edges;
use filler_rules::wire::Dialect;
use grid_core::Size;

use super::features::Features;

/// A piece's box is up to a fifth of the board's side, but its shape hardly changes past this length.
const LONG_BOX: usize = 7;

static FITS: LazyLock<Vec<Fit>> = LazyLock::new(|| {
    let paragraphs = include_str!("../../models/features.txt").split_terminator("\n\n");
    let fits = paragraphs.map(|text| Fit::parse(text).expect("features.txt is well formed"));
    fits.collect()
});

/// The features' weights for one game on one size of board.
struct Fit {
    rules: (Dialect, Edges),
    size: Size,
    weights: Features,
}

impl Fit {
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let rules = match words.next()? {
            "strict" => (Dialect::Plateau, Edges::Strict),
            "wrap" => (Dialect::Plateau, Edges::Wrap),
            "anfield" => (Dialect::Anfield, Edges::Strict),
            _ => return None,
        };
        let (rows, cols) = words.next()?.split_once('x')?;
        let weights: Option<Vec<f32>> = words.map(|word| word.parse().ok()).collect();
        Some(Self {
            rules,
            size: Size::new(rows.parse().ok()?, cols.parse().ok()?),
            weights: weights?.try_into().ok()?,
        })
    }
}

/// The weights that were fitted under the same rules, with the most similar pieces.
pub(super) fn feature_weights(dialect: Dialect, edges: Edges, size: Size) -> &'static Features {
    let box_side = |side: usize| (side.saturating_sub(1) / 5).clamp(1, LONG_BOX);
    let ratio = |a: usize, b: usize| {
        let [a, b] = [a, b].map(box_side);
        100 * a.max(b) / a.min(b)
    };
    let unlikeness = |fit: &&Fit| {
        let apart = ratio(fit.size.rows, size.rows) * ratio(fit.size.cols, size.cols);
        (fit.rules != (dialect, edges), apart)
    };
    let nearest = FITS.iter().min_by_key(unlikeness);
    &nearest.expect("features.txt is not empty").weights
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One more row takes the pieces from two rows to three, and those need other weights.
    #[test]
    fn a_board_gets_the_fit_for_its_pieces_and_not_the_nearest_in_size() {
        let of =
            |rows, cols| feature_weights(Dialect::Plateau, Edges::Strict, Size::new(rows, cols));
        assert_eq!(of(16, 17), of(20, 20));
        assert_ne!(of(16, 17), of(15, 17));
    }

    #[test]
    fn each_fit_serves_its_own_game() {
        for Fit {
            rules,
            size,
            weights,
        } in FITS.iter()
        {
            assert_eq!(feature_weights(rules.0, rules.1, *size), weights);
        }
    }
}
