use fearless_simd::Level;
use proptest::prelude::*;

use super::search::Sweep;
use super::*;
use crate::solve::depth_first::{self, DeadEnds};
use crate::solve::portfolio::Portfolio;
use crate::solve::question::{Question, Verdict};
use crate::solve::stock::{Placement, Stock};
use crate::solve::tests::{Case, POOLS, assert_packs, fit, repeated};
use crate::solve::{MAX_SIDE, Pool};
use crate::testing::{pieces, seeded};

fn finish(mut sweep: Sweep, pool: &Pool, spare_bytes: usize) -> Verdict<Opening> {
    loop {
        match sweep.step(pool, spare_bytes, &mut 0) {
            Verdict::Undecided => {}
            verdict => return verdict,
        }
    }
}

/// A scan in one of the eight directions. They take turns at the instruction sets of this processor.
pub(super) fn scan<const W: usize>(question: Question<W>, way: usize) -> Scan {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    Scan {
        level: levels[way % levels.len()],
        ..Scan::new(question, Symmetry::ALL[way])
    }
}

fn sweep<const W: usize>(question: Question<W>, way: usize) -> Sweep {
    Sweep::new(scan(question, way))
}

/// Checks a decided verdict against plain backtracking.
fn check(case: &Case, verdict: Verdict<Opening>) {
    let Verdict::Packed(opening) = verdict else {
        return assert_eq!(case.earliest, None);
    };
    assert_packs(
        Question {
            pin: opening.pin,
            ..case.question()
        },
        &opening.placements,
    );
    assert_packs(case.question(), &opening.placements);
    if let Some(pin) = opening.pin.filter(|_| opening.is_earliest) {
        assert_eq!(Some(pin.anchor - 1), case.earliest);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_sweep_is_right_in_every_direction(case in Case::any()) {
        for way in 0..8 {
            check(&case, finish(sweep(case.question(), way), &POOLS[0], usize::MAX));
        }
    }

    #[test]
    fn a_sweep_that_threads_share_is_right(case in Case::any(), way in 0..8_usize) {
        let sweep = Sweep::without_trail(scan(case.question(), way));
        match finish(sweep, &POOLS[1], usize::MAX) {
            Verdict::Packed(Opening { pin: Some(pin), .. }) => prop_assert_eq!(Some(pin.anchor - 1), case.earliest),
            verdict => prop_assert_eq!(verdict == Verdict::Impossible, case.earliest.is_none()),
        }
    }

    #[test]
    fn a_sweep_goes_on_with_a_harder_pin(case in Case::any(), steps in 0..4) {
        let question = case.question();
        let Some(pin) = question.pin else { return Ok(()) };
        let easier = Some(Placement { anchor: pin.anchor + 20, ..pin });
        for way in 0..8 {
            let mut sweep = sweep(Question { pin: easier, ..question }, way);
            let mut step = |_| sweep.step(&POOLS[0], usize::MAX, &mut 0) == Verdict::Undecided;
            if (0..steps).all(&mut step) {
                sweep.set_pin(pin);
                check(&case, finish(sweep, &POOLS[0], usize::MAX));
            }
        }
    }

    #[test]
    fn what_a_beam_finds_is_a_packing(case in Case::any(), width in 1..20_usize) {
        for way in 0..8 {
            if let Some(placements) = beam_search(&scan(case.question(), way), width, || false) {
                assert_packs(case.question(), &placements);
            }
        }
    }

    #[test]
    fn a_wide_beam_finds_a_packing_if_there_is_one(case in Case::any(), way in 0..8_usize) {
        let found = beam_search(&scan(case.question(), way), 2000, || false);
        prop_assert_eq!(found.is_some(), case.earliest.is_some());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_sweep_without_memory_agrees_with_a_depth_first_search(pieces in pieces(6)) {
        let pieces = Vec::from_iter(pieces.iter().cycle().take(11).cloned());
        let stock = Stock::<2>::new(&pieces);
        let question = fit(&stock, pieces.len(), 7);
        let expected = depth_first::search(question, &mut DeadEnds::default(), usize::MAX);
        match finish(sweep(question, 0), &POOLS[0], 0) {
            Verdict::Packed(opening) => {
                let rest = opening.placements.into_iter().fold(question, Question::after);
                prop_assert!(Portfolio::new(&POOLS[0]).pack(rest).is_some());
            }
            _ => prop_assert_eq!(expected, Verdict::Impossible),
        }
    }
}

#[test]
fn a_window_holds_a_standing_bar_on_the_largest_board() {
    let stock = Stock::<4>::new(&repeated(&[(13, "X X X X"), (13, "XXXX")]));
    let question = fit(&stock, 26, MAX_SIDE);
    for way in 0..8 {
        assert_packs(
            question,
            &beam_search(&scan(question, way), 4, || false).unwrap(),
        );
    }
}
