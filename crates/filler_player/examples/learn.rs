//! Fits the hard level's evaluation to games of its own.
//!
//! Given a MODEL path, it trains a network for the map's size and writes a file for `models/`.
//! Otherwise it prints plain weights for the features, for `src/hard/weights.rs`.

use std::error::Error;
use std::{env, fs};

use filler_rules::Map;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let (map, games, model_path) = match &args[..] {
        [map, games] => (map, games, None),
        [map, games, model_path] => (map, games, Some(model_path)),
        _ => return Err("usage: learn MAP GAMES [MODEL]".into()),
    };
    let board = Map::parse(&fs::read(map)?)?.board();
    let rng = ChaCha8Rng::seed_from_u64(1);
    let learned = filler_player::learn(&board, games.parse()?, model_path.is_some(), rng)
        .ok_or("the map is too small")?;
    match model_path {
        Some(path) => fs::write(path, learned.file)?,
        None => println!("{:.3?}", learned.feature_weights),
    }
    Ok(())
}
