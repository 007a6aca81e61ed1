use proptest::prelude::*;

use super::*;
use crate::solve::MAX_SIDE;
use crate::solve::question::{Question, Verdict, earliest};
use crate::solve::stock::{Placement, Stock};
use crate::solve::sweep::{Scan, Symmetry};
use crate::solve::tests::{Case, assert_agrees_with_depth_first, assert_packs, fit, repeated};
use crate::testing::{pieces, seeded};

fn finish(mut builder: Builder) -> Pricing {
    while !builder.is_done() {
        builder.step(&mut 0);
    }
    builder.finish()
}

/// The packing that beats the pin by most, found by making the pin harder until none does.
fn pack<const W: usize>(mut pricing: Pricing, mut question: Question<W>) -> Option<Vec<Placement>> {
    let mut best = None;
    loop {
        match pricing.step(&mut 0) {
            Verdict::Undecided => {}
            Verdict::Impossible => return best,
            Verdict::Packed(placements) => {
                assert_packs(question, &placements);
                let Some(pin) = question.pin else {
                    return Some(placements);
                };
                let pin = earliest(&placements, pin.shape);
                pricing.set_pin(pin);
                (question.pin, best) = (Some(pin), Some(placements));
            }
        }
    }
}

fn pack_toward<const W: usize>(
    question: Question<W>,
    symmetry: Symmetry,
) -> Option<Vec<Placement>> {
    pack(
        finish(Builder::new(Scan::new(question, symmetry))),
        question,
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_graph_is_right_in_every_direction(case in Case::any()) {
        for symmetry in Symmetry::ALL {
            case.check(pack_toward(case.question(), symmetry));
        }
    }

    #[test]
    fn a_builder_goes_on_with_a_harder_pin(case in Case::any(), steps in 0..20, way in 0..8_usize) {
        let question = case.question();
        let Some(pin) = question.pin else { return Ok(()) };
        let easier = Question { pin: Some(Placement { anchor: pin.anchor + 20, ..pin }), ..question };
        let mut builder = Builder::new(Scan::new(easier, Symmetry::ALL[way]));
        for _ in 0..steps {
            builder.step(&mut 0);
        }
        builder.set_pin(pin);
        case.check(pack(finish(builder), question));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// These are too large for plain backtracking, and tight enough for the prices to matter.
    #[test]
    fn a_graph_agrees_with_a_full_depth_first_search(
        pieces in pieces(5),
        pin in 1..80_usize,
        way in 0..8_usize,
    ) {
        assert_agrees_with_depth_first(&pieces, pin, |question| pack_toward(question, Symmetry::ALL[way]));
    }
}

#[test]
fn a_graph_reaches_the_end_of_the_largest_board() {
    let stock = Stock::<4>::new(&repeated(&[(26, "XXXX")]));
    for symmetry in [Symmetry::ALL[0], Symmetry::ALL[1]] {
        assert!(pack_toward(fit(&stock, 26, MAX_SIDE), symmetry).is_some());
    }
}
