//! The line's exact text is a promise to scripts.

use std::time::Duration;

use formats::{GameSummary, Line, LineError, MoveTimes, to_line};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const VERSION_1: &str = concat!(
    r#"{"version":1,"game":"bomb","map":"duel","seed":7,"ranks":[0],"errors":[],"players":"#,
    r#"[{"name":"a","wins":2,"score":30,"ended":"finished","moves":4,"mean_ms":1.5,"slowest_ms":3.0}]}"#
);

#[test]
fn a_version_1_line_is_read_and_written_unchanged() {
    assert_eq!(
        to_line(&GameSummary::parse(VERSION_1.as_bytes()).unwrap()).trim_end(),
        VERSION_1
    );
}

#[test]
fn a_tie_shares_a_rank() {
    assert_eq!(formats::ranks(&[5, 9, 9, 1]), [2, 0, 0, 3]);
}

#[test]
fn a_seed_may_be_any_64_bit_number() {
    for seed in [i128::from(i64::MIN), i128::from(u64::MAX)] {
        let line = VERSION_1.replace(r#""seed":7"#, &format!(r#""seed":{seed}"#));
        assert_eq!(GameSummary::parse(line.as_bytes()).unwrap().seed, seed);
    }
}

#[test]
fn a_later_version_is_refused_whatever_its_shape() {
    assert!(matches!(
        GameSummary::parse(r#"{"version":2}"#.as_bytes()),
        Err(LineError::TooNew(2, 1))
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
        let mut result: GameSummary = GameSummary::parse(VERSION_1.as_bytes()).unwrap();
        result.players[0].name = name;
        let line = to_line(&result);
        prop_assert!(!line.trim_end().contains('\n'));
        prop_assert_eq!(GameSummary::parse(line.as_bytes()).unwrap(), result);
    }

    #[test]
    fn a_line_cut_short_is_refused(length in 0..VERSION_1.len()) {
        prop_assert!(GameSummary::parse(&VERSION_1.as_bytes()[..length]).is_err());
    }
}
