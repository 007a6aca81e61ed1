//! The line's exact text is a promise to scripts.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use result_line::{GameSummary, MoveTimes, ParseError};

const VERSION_1: &str = concat!(
    r#"{"version":1,"game":"bomb","map":"duel","seed":7,"ranks":[0],"errors":[],"players":"#,
    r#"[{"name":"a","wins":2,"score":30,"ended":"finished","moves":4,"mean_ms":1.5,"slowest_ms":3.0}]}"#
);

#[test]
fn a_version_1_line_is_read_and_written_unchanged() {
    assert_eq!(
        VERSION_1.parse::<GameSummary>().unwrap().to_string(),
        VERSION_1
    );
}

#[test]
#[allow(deprecated)]
fn the_first_type_reads_a_line_with_added_fields() {
    let mut summary: GameSummary = VERSION_1.parse().unwrap();
    summary.starved_ms = Some(40);
    summary.players[0].late = Some(3);
    let first: result_line::GameResult = summary.to_string().parse().unwrap();
    assert_eq!(first.to_string(), VERSION_1);
}

#[test]
fn a_seed_may_be_any_64_bit_number() {
    for seed in [i128::from(i64::MIN), i128::from(u64::MAX)] {
        let line = VERSION_1.replace(r#""seed":7"#, &format!(r#""seed":{seed}"#));
        assert_eq!(line.parse::<GameSummary>().unwrap().seed, seed);
    }
}

#[test]
fn a_later_version_is_refused_whatever_its_shape() {
    assert!(matches!(
        r#"{"version":2}"#.parse::<GameSummary>(),
        Err(ParseError::TooNew(2))
    ));
}

#[test]
fn times_keep_their_mean_and_slowest() {
    let mut times = MoveTimes::default();
    times.merge(MoveTimes::default());
    [500, 2000, 500]
        .into_iter()
        .for_each(|ms| times.record(Duration::from_millis(ms)));
    assert_eq!(
        times,
        MoveTimes {
            moves: 3,
            mean_ms: 1000.0,
            slowest_ms: 2000.0
        }
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_name_survives_on_one_line(name in "(?s).{0,20}") {
        let mut result: GameSummary = VERSION_1.parse().unwrap();
        result.players[0].name = name;
        let line = result.to_string();
        prop_assert!(!line.contains('\n'));
        prop_assert_eq!(line.parse::<GameSummary>().unwrap(), result);
    }

    #[test]
    fn a_line_cut_short_is_refused(length in 0..VERSION_1.len()) {
        prop_assert!(VERSION_1[..length].parse::<GameSummary>().is_err());
    }
}
