//! Placement and dealing, against drawn positions, a naive twin and Ruby's own numbers.

use filler_rules::{Board, Dealer, Edges, IllegalMove, Map, Protocol, Seat, seeded_words};
use grid_core::{Bitboard, Grid, Piece, Point, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn board(rows: &str) -> Board {
    Map::read(Protocol::PLATEAU, rows.replace(' ', "\n").as_bytes())
        .unwrap()
        .board()
}

#[test]
fn each_refusal_has_its_reason() {
    let board = board("OO.. .#O. ..X.");
    let upright = Piece::from_picture("* *");
    let check = |row, col| board.check(Seat::One, &upright, Point::new(row, col), Edges::Strict);
    assert_eq!(check(0, 0), Ok(()));
    assert_eq!(check(0, 3), Err(IllegalMove::Overlap(0)));
    assert_eq!(check(0, 1), Err(IllegalMove::OnObstacle(Point::new(1, 1))));
    assert_eq!(check(1, 2), Err(IllegalMove::OnOpponent(Point::new(2, 2))));
    for far in [-1, 4, i32::MIN, i32::MAX] {
        assert_eq!(check(far, 0), Err(IllegalMove::OffBoard));
        assert_eq!(check(0, far), Err(IllegalMove::OffBoard));
    }
    let flat = Piece::from_picture("**");
    assert_eq!(
        board.check(Seat::One, &flat, Point::new(0, 0), Edges::Strict),
        Err(IllegalMove::Overlap(2))
    );
}

#[test]
fn stars_wrap_only_from_above_and_from_the_left() {
    let mut board = board("O... .... ...X");
    let slant = Piece::from_picture("*. .*");
    assert_eq!(
        board.check(Seat::Two, &slant, Point::new(2, 3), Edges::Wrap),
        Err(IllegalMove::OffBoard)
    );
    let flat = Piece::from_picture("**");
    board
        .place(Seat::One, &flat, Point::new(0, -1), Edges::Wrap)
        .unwrap();
    assert_eq!(
        board.cells(Seat::One),
        &Grid::from_picture("X..X .... ....")
    );
}

#[test]
fn a_box_far_above_the_board_is_refused_even_if_its_stars_would_wrap() {
    let board = board("O... .... ...X");
    let check = |picture, row| {
        board.check(
            Seat::One,
            &Piece::from_picture(picture),
            Point::new(row, 0),
            Edges::Wrap,
        )
    };
    assert_eq!(check("**", -3), Ok(()));
    assert_eq!(check(".. **", -4), Err(IllegalMove::OffBoard));
}

#[test]
fn seeds_of_every_length_give_rubys_first_word() {
    // From `srand(seed); rand(2**32)` in Ruby 3.1.
    for (seed, word) in [
        (0, 2_357_136_044),
        (5, 953_453_411),
        ((1 << 32) - 1, 419_326_371),
        ((1 << 32) + 5, 953_453_411),
        ((1 << 33) + 5, 3_185_278_367),
        ((1 << 64) + 5, 2_349_986_032),
        ((1 << 64) + (1 << 32) + 5, 675_479_763),
        ((1 << 100) + 7, 1_786_885_132),
    ] {
        assert_eq!(seeded_words(seed)(), word, "seed {seed}");
    }
}

#[test]
fn only_boards_with_a_side_of_four_have_pieces() {
    for (rows, cols) in [(0, 9), (1, 1), (3, 3)] {
        assert!(Dealer::new(Protocol::PLATEAU, Size::new(rows, cols)).is_none());
    }
    let piece = Dealer::new(Protocol::PLATEAU, Size::new(4, 1))
        .unwrap()
        .deal(seeded_words(1));
    assert_eq!(piece, Piece::from_picture("* *"));
}

fn rows() -> impl Strategy<Value = Vec<String>> {
    (1..12_usize, 4..140_usize).prop_flat_map(|(rows, cols)| {
        let cell = prop_oneof![12 => Just('.'), 2 => Just('O'), 1 => Just('X'), 1 => Just('#')];
        let row = prop::collection::vec(cell, cols).prop_map(String::from_iter);
        prop::collection::vec(row, rows)
    })
}

fn naively_legal(rows: &[String], piece: &Piece, corner: Point) -> bool {
    let under = |cell: Point| {
        rows.get(cell.row as usize)?
            .as_bytes()
            .get(cell.col as usize)
    };
    let covered: Vec<_> = piece
        .cells()
        .iter()
        .map(|&star| under(corner + star))
        .collect();
    let count = |mark| covered.iter().filter(|&&cell| cell == Some(&mark)).count();
    count(b'O') == 1 && count(b'.') == covered.len() - 1
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_legal_moves_are_those_of_a_naive_search(rows in rows(), seed: u128) {
        let board = board(&rows.join(" "));
        let piece = Dealer::new(Protocol::PLATEAU, board.size()).unwrap().deal(seeded_words(seed));
        let (size, margin) = (board.size(), piece.size());
        let corners = Size::new(size.rows + margin.rows + 1, size.cols + margin.cols + 1)
            .points()
            .map(|point| point - Point::new(margin.rows as i32, margin.cols as i32));

        let naive: Vec<_> = corners.clone().filter(|&corner| naively_legal(&rows, &piece, corner)).collect();
        let checked: Vec<_> = corners.filter(|&corner| board.check(Seat::One, &piece, corner, Edges::Strict).is_ok()).collect();
        prop_assert_eq!(&checked, &naive);
        prop_assert_eq!(&board.legal_moves(Seat::One, &piece), &naive);

        if let Some(&corner) = naive.first() {
            let mut after = board.clone();
            after.place(Seat::One, &piece, corner, Edges::Strict).unwrap();
            let gained = after.cells(Seat::One) - board.cells(Seat::One);
            prop_assert_eq!(gained.count(), piece.cells().len() - 1);
            prop_assert_eq!(after.free(), &(board.free() - &gained));
        }
    }
}
