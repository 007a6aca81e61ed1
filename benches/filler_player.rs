//! Times one move of the Filler player, and its analysis of a game. Work is counted, so a faster
//! move means faster evaluation.

use std::{fs, io};

use criterion::Criterion;
use filler_player::{Level, Player, Settings, Wrap, analyse};
use filler_rules::{Board, Driver, Edges, Map, Pieces, Protocol, Seat};
use grid_core::Piece;
use gridarena_tests::{command, program, project_file};

fn player(level: Level) -> Player {
    Player::new(Settings {
        level,
        watch_clock: false,
        ..Settings::default()
    })
}

/// The position after `rounds` moves each by two medium players.
fn opening(map: &str, rounds: usize) -> Board {
    let map = Map::read(
        Protocol::PLATEAU,
        &fs::read(project_file("maps/filler").join(map)).unwrap(),
    )
    .unwrap();
    let (mut game, mut pieces) = (
        Driver::new(Protocol::PLATEAU, map.board()),
        Pieces::new(&map, 1),
    );
    let mut turns = 0..2 * rounds;
    game.play_out(
        |_| pieces.deal(),
        |board, seat, piece| {
            turns
                .next()
                .and(player(Level::Medium).choose(board, seat, piece))
        },
    );
    game.board().clone()
}

fn analysis(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("analysis");
    group.sample_size(10);
    for map in ["map00", "map02"] {
        group.bench_function(map, |bencher| {
            let medium = format!("'{}' --level medium", program("filler_player").display());
            let referee = command("filler_vm")
                .args([
                    "--trace",
                    "/dev/null",
                    "-s",
                    "1",
                    "-p1",
                    &medium,
                    "-p2",
                    &medium,
                    "-f",
                ])
                .arg(project_file("maps/filler").join(map))
                .output();
            let transcript = referee.unwrap().stdout;
            let settings = Settings::default;
            bencher.iter(|| analyse(settings(), Wrap::Answer, &transcript[..], io::sink()).unwrap())
        });
    }
    group.finish();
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
    analysis(&mut criterion);
    criterion.final_summary();
}
