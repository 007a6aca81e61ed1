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

fn sweep<const W: usize>(question: Question<W>, symmetry: Symmetry) -> Sweep {
    Sweep::new(Scan::new(question, symmetry))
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
        for symmetry in Symmetry::ALL {
            check(&case, finish(sweep(case.question(), symmetry), &POOLS[0], usize::MAX));
        }
    }

    #[test]
    fn a_sweep_that_threads_share_is_right(case in Case::any(), way in 0..8_usize) {
        let sweep = Sweep::without_trail(Scan::new(case.question(), Symmetry::ALL[way]));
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
        for symmetry in Symmetry::ALL {
            let mut sweep = sweep(Question { pin: easier, ..question }, symmetry);
            let mut step = |_| sweep.step(&POOLS[0], usize::MAX, &mut 0) == Verdict::Undecided;
            if (0..steps).all(&mut step) {
                sweep.set_pin(pin);
                check(&case, finish(sweep, &POOLS[0], usize::MAX));
            }
        }
    }

    #[test]
    fn a_beam_is_right_or_undecided(case in Case::any(), width in 1..20_usize) {
        for symmetry in Symmetry::ALL {
            let scan = Scan::new(case.question(), symmetry);
            match beam_search(scan, width, &POOLS[0], usize::MAX, || false) {
                Verdict::Undecided => {}
                verdict => check(&case, verdict),
            }
        }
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
        match finish(sweep(question, Symmetry::ALL[0]), &POOLS[0], 0) {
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
    for symmetry in Symmetry::ALL {
        let scan = Scan::new(question, symmetry);
        match beam_search(scan, 4, &POOLS[0], usize::MAX, || false) {
            Verdict::Packed(opening) => assert_packs(question, &opening.placements),
            verdict => panic!("{verdict:?}"),
        }
    }
}
