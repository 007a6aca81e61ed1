//! Makes the files in `models/`.

use std::fs;

use filler_player::{Variety, learn_judge, learn_ownership};
use filler_rules::wire::Layout;
use filler_rules::{Edges, Map, Protocol};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Result, USAGE};

/// Prints a paragraph of `features.txt`.
pub fn judge(rules: &str, variety: &str, games: u32, path: &str) -> Result {
    let protocol = match rules {
        "strict" => Protocol::Plateau {
            layout: Layout::Original,
            edges: Edges::Strict,
        },
        "wrap" => Protocol::PLATEAU,
        "anfield" => Protocol::Anfield,
        _ => return Err(USAGE.into()),
    };
    let variety = match variety {
        "any-map" => Variety::FOR_ANY_MAP,
        "this-map" => Variety::FOR_ONE_MAP,
        _ => return Err(USAGE.into()),
    };
    let board = Map::read(protocol, &fs::read(path)?)?.board();
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let weights =
        learn_judge(protocol, &board, variety, games, rng).ok_or("the map is too small")?;
    println!("{rules} {}x{}", board.size().rows, board.size().cols);
    for line in weights.chunks(8) {
        let words = Vec::from_iter(line.iter().map(|weight| format!("{weight:6.3}")));
        println!("{}", words.join(" "));
    }
    println!();
    Ok(())
}

/// Writes the ownership network to `file`.
pub fn ownership(steps: u32, file: &str, maps: &[Map]) -> Result {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    Ok(fs::write(file, learn_ownership(maps, steps, rng))?)
}
