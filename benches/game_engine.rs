//! What a game on map02 between two easy players takes under `game_engine`, the players included.
//!
//! Set `GAME_ENGINE_PEER` to the absolute path of 01-edu's engine to time it on the same games.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use gridarena_tests::filler_case::write_script;
use gridarena_tests::{program, project_file};

/// Far apart, since nearby seeds deal nearly the same game.
const SEEDS: [&str; 5] = ["1000000", "2000000", "3000000", "4000000", "5000000"];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    // The school's engine passes no arguments to a player.
    let easy = folder.path().join("easy");
    let player = program("filler_player");
    write_script(
        &easy,
        &format!("#!/bin/sh\nexec '{}' --level easy\n", player.display()),
    );
    let (ours, peer) = (
        program("game_engine"),
        env::var_os("GAME_ENGINE_PEER").map(PathBuf::from),
    );

    for (title, flag) in [("with -q", "-q"), ("with its transcript", "-q=false")] {
        let (mut our_times, mut peer_times) = (Vec::new(), Vec::new());
        for seed in SEEDS {
            let (time, transcript) = play(&ours, &easy, seed, flag);
            our_times.push(time);
            if let Some((time, theirs)) = peer.as_ref().map(|peer| play(peer, &easy, seed, flag)) {
                assert!(transcript == theirs, "the engines differ on seed {seed}");
                peer_times.push(time);
            }
        }
        let ours = median(our_times).expect("there are seeds");
        let comparison = median(peer_times).map(|peer| {
            let ratio = peer.div_duration_f64(ours);
            format!(" against the peer's {peer:.1?}, {ratio:.0} times as fast")
        });
        let (comparison, games) = (comparison.unwrap_or_default(), SEEDS.len());
        println!("map02 {title}: {ours:.1?}{comparison} (medians of {games} games)");
    }
}

/// The time of one game, and its stdout.
fn play(engine: &Path, player: &Path, seed: &str, flag: &str) -> (Duration, Vec<u8>) {
    let mut command = Command::new(engine);
    // Cargo adds folders for the loader to search, which slows the start of every process.
    command
        .env_remove("LD_LIBRARY_PATH")
        .args([flag, "-s", seed]);
    command.arg("-f").arg(project_file("maps/anfield/map02"));
    command.arg("-p1").arg(player).arg("-p2").arg(player);
    let start = Instant::now();
    let output = command.output().unwrap();
    let time = start.elapsed();
    assert!(output.stdout.ends_with(b"!\n"), "the game has no verdict");
    (time, output.stdout)
}

fn median(mut times: Vec<Duration>) -> Option<Duration> {
    times.sort();
    times.get(times.len() / 2).copied()
}
