//! Trains the hard level's sudden-death network from nothing, and prints its file.
//!
//! ```text
//! cargo run --release -p bomb_bot --example train -- GENERATIONS > risk_network.bin
//! ```

use std::env;
use std::error::Error;

use bomb_bot::Trainer;

const FIRST_LEARNING_RATE: f32 = 0.003;

fn main() -> Result<(), Box<dyn Error>> {
    let generations: u16 = env::args()
        .nth(1)
        .ok_or("expected the number of generations")?
        .parse()?;
    let mut trainer = Trainer::new(0);
    for generation in 0..generations {
        let left = 1.0 - f32::from(generation) / f32::from(generations);
        let lifetime = trainer.run_generation(FIRST_LEARNING_RATE * left);
        eprintln!("generation {generation}: a player lived {lifetime:.1} ticks");
    }
    Ok(cli_manners::print(trainer.file())?)
}
