//! What a tournament adds to its games, and what a second job gains.
//!
//! The same games are played three ways by turns: by starting the referee in a bare loop, and by
//! `tournament` with one job and with two. The figures are the medians of each turn's ratios.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gridarena_tests::{program, project_file};
use serde_json::Value;

/// Each map, and its number of games. The shorter a game, the more the overhead shows.
const MATCHES: [(&str, usize); 2] = [("map00", 100), ("map01", 20)];
const TURNS: usize = 7;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    for (name, games) in MATCHES {
        let map = project_file(&format!("maps/filler/{name}"));
        let turns: Vec<[f64; 3]> = (0..TURNS)
            .map(|_| {
                let [two, one] = [2, 1].map(|jobs| tournament(&map, games, jobs, &log));
                [bare_loop(&map, &log), one, two]
            })
            .collect();
        let median = |figure: fn([f64; 3]) -> f64| {
            let mut figures: Vec<_> = turns.iter().copied().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[TURNS / 2]
        };
        println!(
            "{name}, {games} games, {TURNS} turns: {:.1} ms a game, overhead {:+.1}%, two jobs {:.2} times one",
            1000.0 * median(|[bare, ..]| bare) / games as f64,
            100.0 * median(|[bare, one, _]| one / bare - 1.0),
            median(|[_, one, two]| one / two),
        );
    }
}

fn tournament(map: &Path, games: usize, jobs: usize, log: &Path) -> f64 {
    fs::write(log, "").unwrap();
    let player = format!("{} --level medium", program("filler_player").display());
    // The referee must be built too, though this does not name it.
    program("filler_vm");
    let mut command = Command::new(program("tournament"));
    command
        .args(["filler", &player, &player, "--map"])
        .arg(map)
        .arg("--log")
        .arg(log);
    command.args([format!("--games={games}"), format!("--jobs={jobs}")]);
    let start = Instant::now();
    assert!(command.output().unwrap().status.success());
    start.elapsed().as_secs_f64()
}

/// Plays the games of `log` again, and checks that they end alike.
fn bare_loop(map: &Path, log: &Path) -> f64 {
    let play = |line: &str| {
        let entry: Value = serde_json::from_str(line).unwrap();
        let player = entry["fixture"]["seats"][0]["command"].as_str().unwrap();
        let mut command = Command::new(program("filler_vm"));
        command
            .args(["--json", "--strict", "--trace", "/dev/null", "-f"])
            .arg(map);
        command.args([
            "-p1",
            player,
            "-p2",
            player,
            "-s",
            &entry["fixture"]["seed"].to_string(),
        ]);
        let start = Instant::now();
        let output = command.output().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            result["players"][0]["score"],
            entry["result"]["players"][0]["score"]
        );
        seconds
    };
    fs::read_to_string(log).unwrap().lines().map(play).sum()
}
