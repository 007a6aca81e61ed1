//! What the Filler referee costs: whole recorded games, and one turn on boards of growing size.
//!
//! Set `FILLER_VM_PEER` to the absolute path of another referee to time it on the same games.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use criterion::{Criterion, SamplingMode, Throughput};
use filler_rules::wire::Dialect;
use filler_rules::{Driver, Map, Pieces, Protocol, Seat};
use gridarena_tests::filler_case::FillerCase;
use gridarena_tests::program;
use tempfile::TempDir;

/// Each game, and how often to play it beside the peer.
const GAMES: [(&str, usize); 2] = [("map00-seed-1", 21), ("map02-quiet", 5)];
const SIZES: [(usize, usize); 4] = [(100, 99), (250, 250), (500, 500), (1000, 1000)];
const SOLO_MOVES: u32 = 200;

fn main() {
    if let Some(peer) = env::var_os("FILLER_VM_PEER") {
        compare_with(&PathBuf::from(peer));
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    recorded_games(&mut criterion);
    turns(&mut criterion);
    criterion.final_summary();
}

fn command(referee: &Path, folder: &TempDir) -> Command {
    let mut command = Command::new(referee);
    // Cargo adds folders for the loader to search, which slows the start of every process.
    command.current_dir(folder).env_remove("LD_LIBRARY_PATH");
    command
}

/// Times one run of a recorded game, and checks its every byte.
fn replay(referee: &Path, case: &FillerCase) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let args = case.set_up(folder.path());
    // The players keep a copy of their input, which would time the disk.
    for copy in ["p1.seen", "p2.seen"] {
        std::os::unix::fs::symlink("/dev/null", folder.path().join(copy)).unwrap();
    }
    let start = Instant::now();
    let output = command(referee, &folder).args(args).output().unwrap();
    let time = start.elapsed();
    case.check(folder.path(), &output);
    time
}

fn compare_with(peer: &Path) {
    let ours = program("filler_vm");
    for (name, runs) in GAMES {
        let case = FillerCase::load(name);
        let pairs = (0..runs).map(|_| (replay(&ours, &case), replay(peer, &case)));
        let (our_times, peer_times): (Vec<_>, Vec<_>) = pairs.unzip();
        let [ours, peer] = [our_times, peer_times].map(|mut times| {
            times.sort();
            times[runs / 2]
        });
        let ratio = peer.div_duration_f64(ours);
        println!(
            "{name}: {ours:.1?} against the peer's {peer:.1?}, {ratio:.0} times faster (medians of {runs})"
        );
    }
}

fn recorded_games(criterion: &mut Criterion) {
    let referee = program("filler_vm");
    let mut group = criterion.benchmark_group("filler_vm/game");
    group.sampling_mode(SamplingMode::Flat);
    for (name, _) in GAMES {
        let case = FillerCase::load(name);
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| replay(&referee, &case)).sum());
        });
    }
    group.finish();
}

/// The throughput is in cells sent, so it stays level if a turn's time is in step with the area.
fn turns(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("filler_vm/{SOLO_MOVES} turns"));
    group.sampling_mode(SamplingMode::Flat);
    for (rows, cols) in SIZES {
        let folder = solo_game(rows, cols);
        let mut referee = command(&program("filler_vm"), &folder);
        referee.args(["-f", "map", "-s", "1", "-q"]);
        referee.args(["-p1", "cat replies; exec cat > /dev/null"]);
        let ending = format!("== O fin: {SOLO_MOVES}\n");
        group.throughput(Throughput::Elements(
            (rows * cols) as u64 * u64::from(SOLO_MOVES),
        ));
        group.bench_function(format!("{rows}x{cols}"), |bencher| {
            bencher.iter(|| {
                assert!(
                    referee
                        .output()
                        .unwrap()
                        .stdout
                        .ends_with(ending.as_bytes())
                )
            });
        });
    }
    group.finish();
}

/// A folder with an empty `map`, and the `replies` of a player who is alone on it with seed 1.
fn solo_game(rows: usize, cols: usize) -> TempDir {
    let mut text = (".".repeat(cols) + "\n").repeat(rows).into_bytes();
    text[rows / 2 * (cols + 1) + cols / 2] = b'O';
    let map = Map::read(Protocol::PLATEAU, &text).unwrap();
    let mut game = Driver::new(Protocol::PLATEAU, map.board()).without(Seat::Two);
    let mut replies = String::new();
    for piece in Pieces::new(&map, 1).take(SOLO_MOVES as usize) {
        let corner = game.board().legal_moves(Seat::One, &piece)[0];
        game.play(&piece, corner).unwrap();
        replies += &Dialect::Plateau.reply(corner);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), text).unwrap();
    fs::write(folder.path().join("replies"), replies + "stop\n").unwrap();
    folder
}
