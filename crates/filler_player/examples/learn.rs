//! Fits the hard level's evaluation to games of its own.
//!
//! Given a NETWORK path, it trains a network for the map's size and writes a file for `models/`.
//! Otherwise it prints the features' weights, as a paragraph of `models/features.txt`.

use std::error::Error;
use std::{env, fs};

use filler_rules::wire::Layout;
use filler_rules::{Edges, Map, Protocol};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "usage: learn [strict|wrap|anfield] MAP GAMES [NETWORK]";
const STRICT: Protocol = Protocol::Plateau {
    layout: Layout::Original,
    edges: Edges::Strict,
};
const RULES: [(&str, Protocol); 3] = [
    ("strict", STRICT),
    ("wrap", Protocol::PLATEAU),
    ("anfield", Protocol::Anfield),
];

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let named = (RULES.into_iter()).find(|(name, _)| args.first().is_some_and(|arg| arg == name));
    let (rules, protocol) = named.unwrap_or(RULES[0]);
    let (map, games, network_path) = match &args[usize::from(named.is_some())..] {
        [map, games] => (map, games, None),
        [map, games, path] => (map, games, Some(path)),
        _ => return Err(USAGE.into()),
    };
    let board = Map::read(protocol, &fs::read(map)?)?.board();
    let (games, rng) = (games.parse()?, ChaCha8Rng::seed_from_u64(1));
    let learned = filler_player::learn_under(protocol, &board, games, network_path.is_some(), rng)
        .ok_or("the map is too small")?;
    if let Some(path) = network_path {
        return Ok(fs::write(path, learned.file)?);
    }
    println!("{rules} {}x{}", board.size().rows, board.size().cols);
    for line in learned.feature_weights.chunks(8) {
        let words: Vec<String> = line.iter().map(|weight| format!("{weight:6.3}")).collect();
        println!("{}", words.join(" "));
    }
    println!();
    Ok(())
}
