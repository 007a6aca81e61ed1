use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::*;

/// Duels with a seed each, from rows of two bots and the wins of each.
fn duels(scores: &[([usize; 2], [usize; 2])]) -> Vec<Comparison> {
    let games = scores.iter().flat_map(|&(bots, [wins, losses])| {
        (0..wins + losses).map(move |game| (bots, f64::from(game < wins)))
    });
    let duel = |((bots, points), seed)| Comparison {
        bots,
        points,
        seats: 2,
        seed,
    };
    games.zip(0..).map(duel).collect()
}

/// The expected values are those of choix 0.4's `opt_pairwise`, with `alpha` half the prior's precision.
#[test]
fn agrees_with_choix() {
    let scores = [
        ([0, 1], [5, 15]),
        ([0, 2], [20, 0]),
        ([0, 3], [18, 2]),
        ([1, 3], [7, 1]),
        ([2, 3], [3, 9]),
    ];
    for (rating, expected) in fit(4, duels(&scores))
        .iter()
        .zip([198.445, 354.708, -390.877, -162.276])
    {
        assert!((rating.estimate - expected).abs() < 0.05, "{rating:?}");
    }
}

#[test]
fn a_rival_that_beats_a_gauntlets_host_is_rated_above_it() {
    let ratings = fit(
        4,
        duels(&[([0, 1], [5, 15]), ([0, 2], [20, 0]), ([0, 3], [20, 0])]),
    );
    assert!(ratings[1].estimate > ratings[0].estimate + 150.0);
}

#[test]
fn a_sweep_is_finite_and_tells_more_the_longer_it_is() {
    let winner = |games| fit(2, duels(&[([0, 1], [games, 0])]))[0];
    let [one, ten, many] = [1, 10, 100_000].map(winner);
    assert!(one.low < 0.0 && 0.0 < ten.low && ten.low < many.low);
    assert!(many.estimate < many.high && many.high < 3000.0);
}

#[test]
fn bots_that_never_met_keep_the_priors_interval() {
    let ratings = fit(4, duels(&[([0, 1], [50, 50]), ([2, 3], [50, 50])]));
    assert!(
        ratings
            .iter()
            .all(|r| r.estimate.abs() < 1e-6 && r.high > 500.0)
    );
}

fn uniform(random: &mut ChaCha8Rng) -> f64 {
    (f64::from(random.next_u32()) + 0.5) / 2_f64.powi(32)
}

/// The share of intervals that hold the truth, in leagues of 8 bots whose `tables` are each played
/// `copies` times with the same result.
fn coverage(spread: f64, seats: usize, tables: u32, copies: usize) -> f64 {
    const BOTS: usize = 8;
    const LEAGUES: usize = 250;

    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut covered = 0;
    for _ in 0..LEAGUES {
        let truth: [f64; BOTS] = std::array::from_fn(|_| spread * uniform(random));
        let mut comparisons = Vec::new();
        for seed in 0..tables {
            let mut table = Vec::from_iter(0..BOTS);
            table.sort_by_cached_key(|_| random.next_u32());
            table.truncate(seats);
            // Strength plus Gumbel noise ranks bots as Plackett and Luce say.
            let form = truth.map(|elo| elo / ELO_PER_STRENGTH - (-uniform(random).ln()).ln());
            for (seat, &bot) in table.iter().enumerate() {
                let against = |&rival: &usize| Comparison {
                    bots: [bot, rival],
                    points: f64::from(form[bot] > form[rival]),
                    seats,
                    seed,
                };
                comparisons
                    .extend(Vec::from_iter(table[..seat].iter().map(against)).repeat(copies));
            }
        }
        let mean = truth.iter().sum::<f64>() / BOTS as f64;
        let holds = |(r, elo): &(Rating, f64)| (r.low..=r.high).contains(&(elo - mean));
        covered += fit(BOTS, comparisons)
            .into_iter()
            .zip(truth)
            .filter(holds)
            .count();
    }
    covered as f64 / (BOTS * LEAGUES) as f64
}

#[test]
fn nineteen_intervals_in_twenty_hold_the_truth() {
    for (spread, seats, tables, copies) in [
        (400.0, 2, 280, 1),
        (400.0, 2, 56, 1),
        (1500.0, 2, 280, 1),
        (400.0, 2, 280, 2),
        (400.0, 4, 100, 1),
        (1000.0, 4, 100, 1),
        (400.0, 4, 100, 4),
    ] {
        let coverage = coverage(spread, seats, tables, copies);
        println!("spread {spread}, {seats} seats, {tables} tables, {copies} copies: {coverage}");
        assert!((0.92..=0.98).contains(&coverage));
    }
}

/// In a round robin every pair of a round has one seed, and a bot may like that seed or not.
#[test]
fn they_still_do_when_everyone_meets_the_same_luck() {
    const BOTS: usize = 10;
    const LEAGUES: usize = 150;
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for (rounds, luck) in [(2, 0.0), (2, 2.0), (5, 0.0), (5, 2.0), (20, 2.0)] {
        let mut covered = 0;
        for _ in 0..LEAGUES {
            let mut comparisons = Vec::new();
            for seed in 0..rounds {
                let form: [f64; BOTS] = std::array::from_fn(|_| luck * uniform(random));
                for bots in
                    (0..BOTS).flat_map(|bot| (0..bot).flat_map(move |rival| [[bot, rival]; 2]))
                {
                    let chance = 1.0 / (1.0 + (form[bots[1]] - form[bots[0]]).exp());
                    comparisons.push(Comparison {
                        bots,
                        points: f64::from(uniform(random) < chance),
                        seats: 2,
                        seed,
                    });
                }
            }
            covered += fit(BOTS, comparisons)
                .iter()
                .filter(|it| (it.low..=it.high).contains(&0.0))
                .count();
        }
        let coverage = covered as f64 / (BOTS * LEAGUES) as f64;
        println!("{rounds} rounds, luck {luck}: {coverage}");
        assert!((0.92..=0.99).contains(&coverage));
    }
}
