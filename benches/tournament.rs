//! What a tournament adds to its games, what a site adds to that, and how fast a large log is rated.
//!
//! The same games are played three ways by turns: by starting the referee in a bare loop, by
//! `tournament`, and by `tournament --site`. The figures are the medians of each turn's ratios of
//! CPU time, with every child counted.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gridarena_tests::{program, project_file};
use launch::Usage;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// Each map, a level for both players, and the number of games. The shorter a game, the more any
/// overhead shows.
const MATCHES: [(&str, &str, usize); 2] = [("map00", "medium", 100), ("map01", "medium", 20)];
const TURNS: usize = 5;
const LEAGUE_BOTS: usize = 100;
const LEAGUE_GAMES: u64 = 100_000;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (log, site) = (folder.path().join("log"), folder.path().join("site"));
    // It must be built too, though no command below names it.
    let _ = program("filler_vm");
    for (name, level, games) in MATCHES {
        let map = project_file(&format!("maps/filler/{name}"));
        let turn = |_| {
            let [with_site, plain] =
                [Some(&*site), None].map(|site| play(&map, level, games, &log, site));
            [bare_loop(&map, &log), plain, with_site]
        };
        let turns = Vec::from_iter((0..TURNS).map(turn));
        let figure = |of: fn([f64; 3]) -> f64| median(turns.iter().copied().map(of));
        println!(
            "{name}, {games} games, {TURNS} turns: {:.1} ms a game; the tournament adds {:.1}%, and a site {:.1}% and {} KB a game",
            1000.0 * figure(|[bare, ..]| bare) / games as f64,
            100.0 * figure(|[bare, plain, _]| plain / bare - 1.0),
            100.0 * figure(|[_, plain, with_site]| with_site / plain - 1.0),
            bytes_in(&site.join("games")) / 1024 / games as u64,
        );
    }
    let league = folder.path().join("league");
    invent_league(&log, &league);
    println!(
        "{LEAGUE_BOTS} bots and {LEAGUE_GAMES} games ({} MB) are rated in {:.2} s by the wall clock",
        fs::metadata(&league).unwrap().len() >> 20,
        median((0..TURNS).map(|_| rate(&league))),
    );
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn bytes_in(folder: &Path) -> u64 {
    let files = fs::read_dir(folder).unwrap();
    files
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum()
}

/// The stdout of `command`, and the seconds of CPU time that it and its children took.
fn timed(command: &mut Command) -> (Vec<u8>, f64) {
    let before = Usage::of_children().cpu;
    let stdout = command.output().unwrap().stdout;
    (stdout, (Usage::of_children().cpu - before).as_secs_f64())
}

fn play(map: &Path, level: &str, games: usize, log: &Path, site: Option<&Path>) -> f64 {
    fs::write(log, "").unwrap();
    let player = format!("{} --level {level}", program("filler_player").display());
    let mut command = Command::new(program("tournament"));
    command.args(["filler", &player, &player, "--jobs=1"]);
    command.arg(format!("--games={games}"));
    command.arg("--map").arg(map).arg("--log").arg(log);
    if let Some(site) = site {
        let _ = fs::remove_dir_all(site);
        command.arg("--site").arg(site);
    }
    let (_, seconds) = timed(&mut command);
    assert_eq!(fs::read_to_string(log).unwrap().lines().count(), games);
    seconds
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
        command.args(["-p1", player, "-p2", player, "-s"]);
        let (stdout, seconds) = timed(command.arg(entry["fixture"]["seed"].to_string()));
        let result: Value = serde_json::from_slice(&stdout).unwrap();
        assert_eq!(
            result["players"][0]["score"],
            entry["result"]["players"][0]["score"]
        );
        seconds
    };
    fs::read_to_string(log).unwrap().lines().map(play).sum()
}

/// Writes a round robin in the likeness of a real `log`. Each bot is 10 Elo better than the last.
fn invent_league(log: &Path, league: &Path) {
    let real = fs::read_to_string(log).unwrap();
    let mut entry: Value = serde_json::from_str(real.lines().next().unwrap()).unwrap();
    entry["run"].take();
    let mut league = BufWriter::new(File::create(league).unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let rivals = (0..LEAGUE_BOTS).flat_map(|a| (0..a).flat_map(move |b| [[a, b], [b, a]]));
    for (number, seats) in (0..LEAGUE_GAMES).zip(rivals.cycle()) {
        let lead = 10.0 * (seats[0] as f64 - seats[1] as f64);
        let first_wins = random.random_bool(1.0 / (1.0 + 10_f64.powf(-lead / 400.0)));
        entry["number"] = json!(number);
        entry["meeting"] = json!(number / 2);
        entry["fixture"]["seed"] = json!(number / 2);
        for (seat, bot) in seats.into_iter().enumerate() {
            let name = json!(format!("bot{bot}"));
            (
                entry["fixture"]["seats"][seat]["label"],
                entry["fixture"]["seats"][seat]["id"],
            ) = (name.clone(), name);
        }
        entry["result"]["ranks"] = json!([u8::from(!first_wins), u8::from(first_wins)]);
        writeln!(league, "{entry}").unwrap();
    }
}

fn rate(league: &Path) -> f64 {
    let mut command = Command::new(program("tournament"));
    let start = Instant::now();
    let output = command
        .args(["report", "--json"])
        .arg(league)
        .output()
        .unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let table = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["overall"];
    let best = table["bots"][0]["rating"]["estimate"].as_f64().unwrap();
    assert!(table["games"] == LEAGUE_GAMES && (450.0..560.0).contains(&best));
    seconds
}
