use proptest::prelude::{ProptestConfig, prop_assert, proptest};
use proptest::test_runner::RngSeed;

use super::*;

/// The values after 3,200 games between bots whose strength in Elo is `elo` of their values.
fn tuned(template: &str, seed: u64, elo: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut tuning = Tuning::resume(&League::default(), &template.parse().unwrap(), "");
    let mut random = ChaCha8Rng::seed_from_u64(1000 + seed);
    for _ in 0..200 {
        let lead = |pair: &[Vec<f64>]| {
            let chance = 1.0 / (1.0 + 10_f64.powf((elo(&pair[1]) - elo(&pair[0])) / 400.0));
            let wins = (0..2).filter(|_| f64::from(random.next_u32()) < chance * 2_f64.powi(32));
            wins.count() as f64 - 1.0
        };
        let leads = Vec::from_iter(tuning.probes().chunks(2).map(lead));
        tuning.learn(&leads);
    }
    tuning.values()
}

#[test]
fn a_planted_optimum_is_found_in_one_dimension() {
    for seed in 0..20 {
        let found = tuned("{x=0.2:0..2}", seed, |it| -200.0 * (it[0] - 1.3).powi(2));
        assert!((found[0] - 1.3).abs() < 0.1, "{found:?}");
    }
}

#[test]
fn and_in_several_with_a_whole_number_and_one_at_its_bound() {
    let elo = |it: &[f64]| {
        -100.0 * (it[0] - 1.3).powi(2) - 15.0 * (it[1] - 5.0).powi(2) - (it[2] + 4.0).powi(2)
            + 100.0 * it[3]
    };
    for seed in 0..20 {
        let found = tuned(
            "{x=0.2:0..2} {n=2:1..6} {y=5.0:-10..10} {z=0.5:0..1}",
            seed,
            elo,
        );
        assert!(elo(&found) > 80.0, "{found:?}");
    }
}

#[test]
fn holes_are_filled_and_other_braces_are_left() {
    let template: Template = "A=${B=1} x {a=1:-3..3},{a} {b=0.5:0..1} awk '{print}' {"
        .parse()
        .unwrap();
    assert_eq!(
        template.command(&[-2.0, 0.25]),
        "A=${B=1} x -2,-2 0.25 awk '{print}' {"
    );
    for (text, cause) in [
        ("./bot", "no number"),
        ("{a=7:1..6}", "START from LOW to HIGH"),
        ("{a=1}", "{a=START:LOW..HIGH}"),
        ("{a=1:0..nan}", "START"),
        ("{a=1:0..2} {a=1:0..3}", "two ranges"),
    ] {
        assert!(
            text.parse::<Template>().unwrap_err().contains(cause),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_gives_values_in_range(text in r"([{}$é ]|\{[ab](=-?[0-2](\.5)?:-?[0-2]\.\.[1-3])?\}){0,6}") {
        if let Ok(template) = text.parse::<Template>() {
            for values in Tuning::resume(&League::default(), &template, "").probes() {
                prop_assert!(values.iter().all(|value| (-2.0..=3.0).contains(value)));
                prop_assert!(template.command(&values).len() < 10 * text.len());
            }
        }
    }
}
