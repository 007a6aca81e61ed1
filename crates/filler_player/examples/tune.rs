//! Fits the hard level's other weights by simultaneous perturbation.
//!
//! Each trial nudges the chosen weights one way and the opposite way, lets both versions play with
//! the same pieces, and moves toward the one that placed more. The opponent is the medium level or
//! the hard level itself, by turns. Against `nobody`, only packing counts, which shows far sooner.

use std::error::Error;
use std::{env, fs};

use filler_player::{Level, Player, Settings};
use filler_rules::{Board, Dealer, Driver, Map, Protocol, Seat, seeded_words};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "usage: tune MAP mix|nobody TRIALS EFFORT RATE NAME_PREFIX...";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [map, opponent, trials, effort, rate, prefixes @ ..] = &args[..] else {
        return Err(USAGE.into());
    };
    let opponents: &[Option<Level>] = match opponent.as_str() {
        "mix" => &[Some(Level::Medium), Some(Level::Hard)],
        "nobody" => &[None],
        _ => return Err(USAGE.into()),
    };
    let board = Map::read(Protocol::PLATEAU, &fs::read(map)?)?.board();
    let (trials, rate): (usize, f32) = (trials.parse()?, rate.parse()?);
    let is_chosen = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));

    let original = Settings {
        effort: effort.parse()?,
        watch_clock: false,
        ..Settings::default()
    };
    let mut best = original.clone();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for trial in 0..trials {
        let mut nudge = |(name, _, step): (&str, &mut f32, f32)| {
            if is_chosen(name) {
                if rng.random() { step } else { -step }
            } else {
                0.0
            }
        };
        let nudges: Vec<f32> = best.weights.tunable().into_iter().map(&mut nudge).collect();
        let (seat, seed) = (
            if rng.random() { Seat::One } else { Seat::Two },
            rng.random(),
        );
        let opponent = opponents[trial % opponents.len()].map(|level| Settings {
            level,
            effort: 1.0 / 16.0,
            ..original.clone()
        });
        let [up, down] = [1.0, -1.0].map(|sign| {
            lead(
                board.clone(),
                seat,
                [Some(moved(&best, &nudges, sign)), opponent.clone()],
                seed,
            )
        });
        let cooling = 1.0 - trial as f32 / trials as f32;
        best = moved(&best, &nudges, rate * cooling * (up - down));
    }
    for (name, value, _) in best
        .weights
        .tunable()
        .into_iter()
        .filter(|(name, ..)| is_chosen(name))
    {
        println!("{name} = {value:.2}");
    }
    Ok(())
}

fn moved(settings: &Settings, nudges: &[f32], times: f32) -> Settings {
    let mut moved = settings.clone();
    for ((_, value, _), nudge) in moved.weights.tunable().into_iter().zip(nudges) {
        *value += nudge * times;
    }
    moved
}

/// How many more pieces the first of `players` places from `seat` than the second does.
fn lead(board: Board, seat: Seat, players: [Option<Settings>; 2], seed: u32) -> f32 {
    let mut dealer =
        Dealer::new(Protocol::PLATEAU, board.size()).expect("a map has room for pieces");
    let mut players = players.map(|settings| settings.map(Player::new));
    // Each side has its own pieces, so that both versions get the same ones whoever goes out first.
    let mut words = [0, 1].map(|side| seeded_words(u128::from(seed) * 2 + side));
    let side = |mover| usize::from(mover != seat);
    let scores = Driver::new(Protocol::PLATEAU, board).play_out(
        |mover| dealer.deal(&mut words[side(mover)]),
        |board, mover, piece| players[side(mover)].as_mut()?.choose(board, mover, piece),
    );
    scores[seat.index()] as f32 - scores[seat.other().index()] as f32
}
