//! What `examples/learn.rs` found, and which of it suits a game.

use std::sync::LazyLock;

use filler_rules::Edges;
use filler_rules::wire::Dialect;
use grid_core::Size;

use super::features::Features;
use super::network::{Network, input_count};

/// Pieces grow with the board, but hardly change their shapes once its sides are this long.
const LONG_SIDE: usize = 32;
const NETWORK_SIZE: Size = Size::new(15, 17);

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let file = include_bytes!("../../models/15x17.bin");
    Network::from_bytes(input_count(NETWORK_SIZE), file).expect("15x17.bin fits its inputs")
});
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
    let gap = |a: usize, b: usize| a.min(LONG_SIDE).abs_diff(b.min(LONG_SIDE));
    let unlikeness = |fit: &&Fit| {
        let apart = gap(fit.size.rows, size.rows) + gap(fit.size.cols, size.cols);
        (fit.rules != (dialect, edges), apart)
    };
    let nearest = FITS.iter().min_by_key(unlikeness);
    &nearest.expect("features.txt is not empty").weights
}

/// The network for a game, if it has one.
pub(super) fn network(dialect: Dialect, edges: Edges, size: Size) -> Option<&'static Network> {
    ((dialect, edges, size) == (Dialect::Plateau, Edges::Strict, NETWORK_SIZE)).then(|| &*NETWORK)
}

#[cfg(test)]
mod tests {
    use super::*;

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
