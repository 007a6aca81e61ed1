use grid_core::PackedGrid;
use proptest::prelude::*;

use super::*;
use crate::CELLS;
use crate::solve::question::{Question, Verdict, earliest};
use crate::solve::stock::{Placement, Stock};
use crate::solve::sweep::{Scan, Symmetry};
use crate::solve::tests::{
    Case, POOLS, assert_agrees_with_depth_first, assert_packs, fit, repeated,
};
use crate::solve::{MAX_SIDE, Pool};
use crate::testing::{backtrack, pieces, seeded, square};

fn build<const W: usize>(question: Question<W>, symmetry: Symmetry, pool: &Pool) -> Pricing {
    let mut builder = Builder::new(Scan::new(question, symmetry));
    while !builder.is_done() {
        builder.step(pool, &mut 0);
    }
    builder.finish(question)
}

/// The packing that beats the pin by most, found by making the pin harder until none does.
fn pack<const W: usize>(
    pricing: &mut Pricing,
    mut question: Question<W>,
    pool: &Pool,
) -> Option<Vec<Placement>> {
    let mut best = None;
    pricing.ask(question);
    loop {
        match pricing.step(pool, &mut 0) {
            Verdict::Undecided => {}
            Verdict::Impossible => return best,
            Verdict::Packed(placements) => {
                assert_packs(question, &placements);
                let Some(pin) = question.pin else {
                    return Some(placements);
                };
                question.pin = Some(earliest(&placements, pin.shape));
                pricing.ask(question);
                best = Some(placements);
            }
        }
    }
}

fn pack_toward<const W: usize>(
    question: Question<W>,
    symmetry: Symmetry,
    pool: &Pool,
) -> Option<Vec<Placement>> {
    pack(&mut build(question, symmetry, pool), question, pool)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_graph_is_right_in_every_direction(case in Case::any()) {
        for (symmetry, pool) in Symmetry::ALL.into_iter().zip(POOLS.iter().cycle()) {
            case.check(pack_toward(case.question(), symmetry, pool));
        }
    }

    #[test]
    fn one_graph_and_its_prices_fix_every_letter(pieces in pieces(7), way in 0..8_usize, pool in 0..2_usize) {
        let (side, pool) = ((CELLS * pieces.len() - 1).isqrt() + 1, &POOLS[pool]);
        let mut stock = Stock::<2>::new(&pieces);
        let mut position = fit(&stock, pieces.len(), side).position;
        let mut pricing = build(fit(&stock, pieces.len(), side), Symmetry::ALL[way], pool);
        let anchors = (0..pieces.len()).map(|piece| {
            let shape = *stock.shape_of(piece);
            let question = Question { stock: &stock, position, pin: Some(shape.at(u8::MAX.into())) };
            let placement = earliest(&pack(&mut pricing, question, pool)?, shape.number);
            position = position.after(&shape, placement.anchor.into());
            stock.forbid_before(placement);
            Some(PackedGrid::<2>::point_at(placement.anchor.into()))
        });
        prop_assert_eq!(Option::from_iter(anchors), backtrack(&pieces, &square(side), |_| true));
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
        assert_agrees_with_depth_first(&pieces, pin, |question, pool| pack_toward(question, Symmetry::ALL[way], pool));
    }
}

#[test]
fn a_graph_reaches_the_end_of_the_largest_board() {
    let stock = Stock::<4>::new(&repeated(&[(26, "XXXX")]));
    for symmetry in [Symmetry::ALL[0], Symmetry::ALL[1]] {
        assert!(pack_toward(fit(&stock, 26, MAX_SIDE), symmetry, &POOLS[0]).is_some());
    }
}
