use proptest::prelude::*;

use super::*;
use crate::solve::tests::Question;
use crate::testing::seeded;

fn finish<'a>(
    mut sweep: Sweep<'a, 2>,
    mut step: impl FnMut(&mut Sweep<'a, 2>) -> Verdict,
) -> Verdict {
    loop {
        let verdict = step(&mut sweep);
        if verdict != Verdict::Undecided || sweep.is_over() {
            return verdict;
        }
    }
}

fn sweeps(question: &Question) -> [Sweep<'_, 2>; 4] {
    Direction::ALL.map(|toward| Sweep::new(&question.stock, question.position, toward))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_sweep_is_right_in_every_direction(question in Question::any()) {
        for sweep in sweeps(&question) {
            question.check(&finish(sweep, |sweep| sweep.step(usize::MAX)));
        }
    }

    #[test]
    fn threads_change_nothing(question in Question::any()) {
        let [alone, shared] = [1, 3].map(|threads| {
            let sweep = Sweep::new(&question.stock, question.position, Direction::Down);
            finish(sweep, |sweep| sweep.step_on(threads, usize::MAX))
        });
        prop_assert_eq!(alone, shared);
    }

    #[test]
    fn a_sweep_that_gives_positions_up_is_right_or_undecided(
        question in Question::any(),
        width in 1..4_usize,
        spare_bytes in 0..10_000_usize,
    ) {
        for sweep in sweeps(&question) {
            let verdict = finish(sweep, |sweep| {
                sweep.narrow(width);
                assert!(sweep.width() <= width);
                sweep.step(spare_bytes)
            });
            if verdict != Verdict::Undecided {
                question.check(&verdict);
            }
        }
    }
}
