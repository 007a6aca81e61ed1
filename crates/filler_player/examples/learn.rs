//! Fits the hard level's evaluation to games of its own.
//!
//! It prints the features' weights, for `src/hard/weights.rs`. On a map of the network's size it
//! also writes the network to NETWORK, which replaces `src/hard/network.bin`.

use std::error::Error;
use std::{env, fs};

use filler_rules::Map;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [map, games, network_path] = &args[..] else {
        return Err("usage: learn MAP GAMES NETWORK".into());
    };
    let board = Map::parse(&fs::read(map)?)?.board();
    let learned = filler_player::learn(&board, games.parse()?, ChaCha8Rng::seed_from_u64(1))
        .ok_or("the map is too small")?;
    println!("{:.3?}", learned.feature_weights);
    if let Some(network) = learned.network {
        fs::write(network_path, network)?;
    }
    Ok(())
}
