use grid_core::PackedGrid;
use proptest::prelude::*;

use super::digits::{Digits, WORD};
use super::graph::STAGES;
use super::prune::pruned;
use super::tallies::Tallies;
use super::terms::Terms;
use super::*;
use crate::solve::question::{Question, Verdict, earliest};
use crate::solve::stock::{Placement, Stock};
use crate::solve::sweep::tests::scan;
use crate::solve::tests::{
    Case, POOLS, assert_agrees_with_depth_first, assert_packs, fit, repeated,
};
use crate::solve::{MAX_SIDE, Pool};
use crate::testing::{backtrack, pieces, seeded, square};
use crate::{CELLS, MAX_PIECES};

fn built<const W: usize>(question: Question<W>, way: usize, pool: &Pool) -> Builder {
    let mut builder = Builder::new(scan(question.lenient(), way));
    while !builder.is_done() {
        builder.step(pool, &mut 0);
    }
    builder
}

fn build<const W: usize>(question: Question<W>, way: usize, pool: &Pool) -> Pricing {
    Pricing::new(built(question, way, pool), question)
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
        match pricing.step(pool, usize::MAX, &mut 0) {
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
    way: usize,
    pool: &Pool,
) -> Option<Vec<Placement>> {
    pack(&mut build(question, way, pool), question, pool)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_graph_is_right_in_every_direction(case in Case::any()) {
        for (way, pool) in (0..8).zip(POOLS.iter().cycle()) {
            case.check(pack_toward(case.question(), way, pool));
        }
    }

    /// So small a puzzle has few enough tallies for all to be counted.
    #[test]
    fn tallies_alone_tell_whether_there_is_a_packing(case in Case::any(), way in 0..8_usize, pool in 0..2_usize) {
        let (question, pool) = (case.question(), &POOLS[pool]);
        let (scan, mut graph) = built(question, way, pool).into_parts();
        let terms = Terms::new(&scan, question);
        // A pruned graph must tell the same.
        for _ in 0..2 {
            let tallies = Tallies::new(&graph, &terms, Digits::new(&scan, terms.left, 4, 0), pool);
            let has_all = graph.outlines_at(STAGES - 1) > 0 && tallies.has(graph.outlines() - 1, tallies.total());
            prop_assert!(has_all == case.earliest.is_some() || has_all && question.pin.is_some());
            if !has_all {
                break;
            }
            graph = pruned(&graph, &tallies, usize::MAX, pool).unwrap();
        }
    }

    #[test]
    fn a_piece_moves_each_tally_that_has_room_for_it(
        pieces in pieces(MAX_PIECES),
        set in prop::collection::vec(any::<u64>(), 1..6),
        turn in 0..9_usize,
    ) {
        let stock = Stock::<4>::new(&pieces);
        let scan = scan(fit(&stock, pieces.len(), MAX_SIDE), 0);
        let digits = Digits::new(&scan, scan.pieces, set.len(), turn);
        let members = |set: &[u64]| Vec::from_iter((0..=digits.total).filter(|tally| set.get(tally / WORD).is_some_and(|word| word >> (tally % WORD) & 1 == 1)));
        let (set, all) = (&set[..digits.words], members(&set));
        for (label, shape) in scan.shapes.iter().enumerate() {
            let (weight, most) = (digits.weights[label], shape.pieces.count());
            let has_room = |tally: &usize| weight == 0 || tally / weight % (most + 1) < most;
            let mut after = vec![0; digits.words];
            digits.extend(&mut after, set, label);
            let later = all.iter().copied().filter(has_room).map(|tally| tally + weight);
            prop_assert_eq!(members(&after), Vec::from_iter(later));
            let earlier = all.iter().filter_map(|tally| tally.checked_sub(weight)).filter(has_room);
            let mut before = vec![0; digits.words];
            digits.leading_to(set, &vec![u64::MAX; digits.words], label, |word, bits| before[word] = bits);
            prop_assert_eq!(members(&before), Vec::from_iter(earlier));
        }
    }

    /// The pins lie on the answer or just after it, and the first gets harder while the graph is built.
    #[test]
    fn one_graph_and_its_prices_fix_every_letter(
        pieces in pieces(7),
        delays in prop::array::uniform7(0..3_usize),
        early_steps in 0..12,
        way in 0..8_usize,
        pool in 0..2_usize,
    ) {
        let solved = |side| Some((side, backtrack(&pieces, &square(side), |_| true)?));
        let (side, anchors) = ((CELLS * pieces.len() - 1).isqrt() + 1..).find_map(solved).unwrap();
        let (mut stock, pool) = (Stock::<2>::new(&pieces), &POOLS[pool]);
        let anchors = Vec::from_iter(anchors.iter().map(|at| at.row as usize * PackedGrid::<2>::SIDE + at.col as usize));
        let first = |delay: usize| Question {
            pin: Some(stock.shape_of(0).at(anchors[0] + delay)),
            ..fit(&stock, pieces.len(), side)
        };
        let mut builder = Builder::new(scan(first(20).lenient(), way));
        for step in 0.. {
            if builder.is_done() {
                break;
            }
            if step == early_steps {
                builder.set_pin(first(delays[0]).lenient().pin.unwrap());
            }
            builder.step(pool, &mut 0);
        }
        let (mut position, mut pricing) = (first(0).position, Pricing::new(builder, first(delays[0])));
        for (piece, (anchor, delay)) in anchors.into_iter().zip(delays).enumerate() {
            let shape = *stock.shape_of(piece);
            let question = Question { stock: &stock, position, pin: Some(shape.at(anchor + delay)) };
            let found = pack(&mut pricing, question, pool).map(|packing| earliest(&packing, shape.number));
            prop_assert_eq!(found, (delay > 0).then_some(shape.at(anchor)));
            position = position.after(&shape, anchor);
            stock.forbid_before(shape.at(anchor));
        }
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
        assert_agrees_with_depth_first(&pieces, pin, |question, pool| pack_toward(question, way, pool));
    }
}

#[test]
fn a_graph_reaches_the_end_of_the_largest_board() {
    let stock = Stock::<4>::new(&repeated(&[(26, "XXXX")]));
    for way in 0..2 {
        assert!(pack_toward(fit(&stock, 26, MAX_SIDE), way, &POOLS[0]).is_some());
    }
}
