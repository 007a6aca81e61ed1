//! The CPU time of writing a page and of an analysis, the judge included.
//!
//! With `REPLAY_PEER` set to another `replay`, its pages are written by turns with ours.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use gridarena_tests::{program, project_file};

/// Pages are written in batches, since the shell counts CPU time in hundredths of a second.
const BATCH: u32 = 25;
const BATCHES: usize = 3;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (game, page) = (folder.path().join("game"), folder.path().join("page"));
    let replays = Vec::from_iter(
        [program("replay")]
            .into_iter()
            .chain(env::var_os("REPLAY_PEER").map(Into::into)),
    );
    for name in ["map00", "map01", "map02", "six Bomb rounds"] {
        match name {
            "six Bomb rounds" => play_bomb(&game),
            map => play_filler(map, &game),
        }
        let mut times = vec![Vec::new(); replays.len()];
        for _ in 0..BATCHES {
            for (replay, times) in replays.iter().zip(&mut times).rev() {
                times.push(cpu_seconds(
                    BATCH,
                    &[replay, &game, "--html".as_ref(), &page],
                ));
            }
        }
        let medians = Vec::from_iter(times.into_iter().map(median));
        let ratio = medians
            .get(1)
            .map(|peer| format!(" ({:.2} times the peer's)", medians[0] / peer));
        println!(
            "{name}: a page of {} KB in {:.1} ms{}, an analysis in {:.1} s",
            fs::metadata(&page).unwrap().len() / 1000,
            1000.0 * medians[0],
            ratio.unwrap_or_default(),
            cpu_seconds(1, &[&replays[0], &game, "--analyse".as_ref()]),
        );
    }
}

fn play_filler(map: &str, game: &Path) {
    let player = format!("{} --level medium", program("filler_player").display());
    let mut referee = Command::new(program("filler_vm"));
    referee.args([
        "-s",
        "1",
        "--trace",
        "/dev/null",
        "-p1",
        &player,
        "-p2",
        &player,
        "-f",
    ]);
    referee.arg(project_file(&format!("maps/filler/{map}")));
    // Its exit status names the winner.
    referee
        .stdout(File::create(game).unwrap())
        .status()
        .unwrap();
}

fn play_bomb(game: &Path) {
    let bot = format!("--bot={} --level medium", program("bomb_bot").display());
    let mut server = Command::new(program("bomb_server"));
    server.args([
        "--listen=127.0.0.1:0",
        "--lockstep",
        "--tick-ms=60000",
        "--seed=1",
        "--rounds=6",
    ]);
    server
        .args([&bot; 4])
        .arg("--map")
        .arg(project_file("maps/bomb/arena.map"));
    assert!(
        server
            .arg("--record")
            .arg(game)
            .output()
            .unwrap()
            .status
            .success()
    );
}

/// The mean of so many `runs` of a command.
fn cpu_seconds(runs: u32, words: &[&Path]) -> f64 {
    let script = format!(r#"for _ in $(seq {runs}); do "$@" > /dev/null; done; times"#);
    let output = Command::new("sh")
        .args(["-ec", &script, "sh"])
        .args(words)
        .output()
        .unwrap();
    assert!(output.status.success());
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
    };
    // The shell's own user and system times come first, and then its children's.
    let times = String::from_utf8(output.stdout).unwrap();
    times.split_whitespace().skip(2).map(seconds).sum::<f64>() / f64::from(runs)
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
