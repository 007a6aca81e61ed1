//! Trains the hard level's ownership network, and writes a file for `models/`.

use std::error::Error;
use std::{env, fs};

use filler_rules::{Map, Protocol};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "usage: learn_ownership STEPS NETWORK [MAP...]";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [steps, network_path, map_paths @ ..] = &args[..] else {
        return Err(USAGE.into());
    };
    let mut maps = Vec::new();
    for path in map_paths {
        let file = fs::read(path)?;
        let protocol = if file.contains(&b'@') {
            Protocol::Anfield
        } else {
            Protocol::PLATEAU
        };
        maps.push(Map::read(protocol, &file)?);
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let network = filler_player::learn_ownership(&maps, steps.parse()?, rng);
    Ok(fs::write(network_path, network)?)
}
