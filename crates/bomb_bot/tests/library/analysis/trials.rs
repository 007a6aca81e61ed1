//! The figures in the manual, which take some minutes.
//!
//! `cargo test --release -p bomb_bot --test library -- --ignored --nocapture --test-threads 1`

use std::ops::Range;

use bomb_bot::Level::{self, Easy, Hard, Medium};

use super::checks::{play_out_escape, rank_of_planted_move};
use super::games::{Setup, map};

/// The model was fitted on seeds below these.
const SEEDS: Range<u64> = 1000..1300;

/// The stated chances within 5% of one multiple of 10%, and how they turned out.
#[derive(Clone, Copy, Default)]
struct Bin {
    moves: f64,
    stated: f64,
    won: f64,
    games: usize,
    last_game: Option<u64>,
}

fn add(bins: &mut [Bin; 11], game: u64, stated: f64, won: f64) {
    let bin = &mut bins[(stated * 10.0).round() as usize];
    bin.moves += 1.0;
    bin.stated += stated;
    bin.won += won;
    bin.games += usize::from(bin.last_game.replace(game) != Some(game));
}

#[test]
#[ignore = "plays 300 games"]
fn calibration() {
    let maps = [map("arena", 60), map("duel", 60), map("duel", 60)];
    let tables: [&[Level]; 4] = [&[Medium; 2], &[Hard; 2], &[Medium; 4], &[Hard; 2]];
    let [mut for_game, mut for_round] = [[Bin::default(); 11]; 2];
    for seed in SEEDS {
        let levels = tables[seed as usize % tables.len()];
        let map = &maps[if levels.len() > 2 {
            0
        } else {
            seed as usize % maps.len()
        }];
        let setup = Setup {
            map,
            levels,
            rounds: 6,
            seed,
            effort: 0.1,
        };
        let played = setup.play();
        for line in played.analysis(setup.effort) {
            let winner = played.winners[played.turns[line.turn - 1].round];
            add(&mut for_game, seed, line.chance, played.result(line.player));
            add(
                &mut for_round,
                seed,
                line.round_chance,
                f64::from(winner == Some(line.player)),
            );
        }
    }
    for pair in for_game.iter().zip(&for_round) {
        for bin in [pair.0, pair.1] {
            let [stated, won] = [bin.stated, bin.won].map(|sum| 100.0 * sum / bin.moves);
            print!("| {stated:.0}% | {won:.0}% | {} ", bin.games);
        }
        println!("|");
    }
    assert!((0.75..=0.85).contains(&(for_game[8].won / for_game[8].moves)));
}

#[test]
#[ignore = "plays 60 games"]
fn planted_moves() {
    let map = map("duel", 60);
    let tables = [
        [Hard, Hard],
        [Hard, Medium],
        [Medium, Medium],
        [Medium, Hard],
    ];
    let rank = |seed: u64| {
        let levels = &tables[seed as usize % tables.len()];
        rank_of_planted_move(&Setup {
            map: &map,
            levels,
            rounds: 6,
            seed,
            effort: 0.3,
        })
    };
    let ranks: Vec<_> = SEEDS.take(60).filter_map(rank).collect();
    let within = |worst| ranks.iter().filter(|&&rank| rank <= worst).count();
    println!(
        "of {} planted moves, {} were the worst and {} among the three worst",
        ranks.len(),
        within(1),
        within(3)
    );
    assert!(10 * within(3) >= 9 * ranks.len());
}

#[test]
#[ignore = "plays 60 games"]
fn escapes() {
    let maps = [map("duel", 160), map("arena", 240)];
    let tables: [&[Level]; 2] = [&[Hard, Medium], &[Hard, Medium, Medium, Easy]];
    let (mut deaths, mut escapes, mut unconditional) = (0, 0, 0);
    for seed in SEEDS.take(60) {
        let kind = seed as usize % 2;
        let setup = Setup {
            map: &maps[kind],
            levels: tables[kind],
            rounds: 2,
            seed,
            effort: 0.1,
        };
        let played = setup.play();
        for line in played.analysis(setup.effort) {
            let is_early = !played.turns[line.turn - 1].before.in_sudden_death();
            if let Some(death) = line.death.as_ref().filter(|_| is_early) {
                deaths += 1;
                escapes += usize::from(play_out_escape(&played, &line));
                unconditional += usize::from(death.unconditional);
            }
        }
    }
    println!(
        "{deaths} deaths before sudden death: {escapes} escapes, {unconditional} unconditional"
    );
    assert!(2 * escapes > deaths);
}
