//! Times one move of the Filler player. Work is counted, so a faster move means faster evaluation.

use std::fs;

use criterion::Criterion;
use filler_player::{Level, Player, Settings};
use filler_rules::{Board, Dealer, Edges, Map, Seat, seeded_words};
use grid_core::Piece;
use gridarena_tests::project_file;

fn player(level: Level) -> Player {
    Player::new(Settings {
        level,
        watch_clock: false,
        ..Settings::default()
    })
}

/// The position after `rounds` moves each by two medium players.
fn opening(map: &str, rounds: usize) -> Board {
    let mut board = Map::parse(&fs::read(project_file("maps/filler").join(map)).unwrap())
        .unwrap()
        .board();
    let (mut dealer, mut words) = (Dealer::new(board.size()).unwrap(), seeded_words(1));
    for seat in [Seat::One, Seat::Two].repeat(rounds) {
        let piece = dealer.deal(&mut words);
        let corner = player(Level::Medium).choose(&board, seat, &piece).unwrap();
        board.place(seat, &piece, corner, Edges::Strict).unwrap();
    }
    board
}

fn contested_move(criterion: &mut Criterion) {
    let piece = Piece::from_picture("**. .**");
    let mut group = criterion.benchmark_group("contested_move");
    group.sample_size(10);
    for (map, rounds) in [("map00", 5), ("map01", 10), ("map02", 30)] {
        let board = opening(map, rounds);
        for level in [Level::Medium, Level::Hard] {
            // A player that saw the same board twice would take its enemy to be out.
            let choose = || player(level).choose(&board, Seat::One, &piece).unwrap();
            let expected = choose();
            assert_eq!(
                board.check(Seat::One, &piece, expected, Edges::Strict),
                Ok(())
            );
            group.bench_function(format!("{map}/{level:?}"), |bencher| {
                bencher.iter(|| assert_eq!(choose(), expected))
            });
        }
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    contested_move(&mut criterion);
    criterion.final_summary();
}
