//! A contest at scale: how soon it starts, how closely its site follows, the memory that a game
//! keeps, and what the sandbox and a large hand-in add to a game. Memory is read from `/proc`.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use gridarena_tests::program;

const ENTRANTS: [usize; 2] = [30, 300];
/// The games that the log has before the run that is watched.
const LOGGED: usize = 100_000;
const WATCHED: Duration = Duration::from_secs(20);
const GLANCE: Duration = Duration::from_millis(10);
const TURNS: usize = 5;
const GAMES: u32 = 100;

fn main() {
    for entrants in ENTRANTS {
        crowd(tempfile::tempdir().unwrap().path(), entrants);
    }
    hand_ins(tempfile::tempdir().unwrap().path());
}

fn tournament(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new(program("tournament"));
    command
        .current_dir(folder)
        .arg("filler")
        .args(flags.split(' '));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn crowd(folder: &Path, entrants: usize) {
    let bot = |number| {
        format!(
            "b{number}:{} --level easy --seed {number}\n",
            program("filler_player").display()
        )
    };
    fs::write(
        folder.join("roster"),
        String::from_iter((0..entrants).map(bot)),
    )
    .unwrap();
    let fresh = watch(folder, Duration::from_secs(3));
    pad_log(&folder.join("log"), entrants);
    let full = watch(folder, WATCHED);
    println!(
        "{entrants} entrants: the first game is logged after {:.2} s; with {LOGGED} games, the site's updates are {:.1} s apart \
         (at most {:.1} s), and a game keeps {} bytes",
        fresh.first_game,
        full.gaps[full.gaps.len() / 2],
        full.gaps[full.gaps.len() - 1],
        full.peak_kib.saturating_sub(fresh.peak_kib) * 1024 / LOGGED,
    );
}

struct Watched {
    first_game: f64,
    /// Between the site's updates, in seconds, the shortest first.
    gaps: Vec<f64>,
    peak_kib: usize,
}

/// Runs the contest until it has played for this `time`.
fn watch(folder: &Path, time: Duration) -> Watched {
    let length = || fs::metadata(folder.join("log")).map_or(0, |facts| facts.len());
    let (before, start) = (length(), Instant::now());
    let mut run = tournament(
        folder,
        "--no-sandbox --roster roster --games 1000000 --log log --site site",
    )
    .spawn()
    .unwrap();
    while length() == before {
        assert!(
            run.try_wait().unwrap().is_none(),
            "the tournament has failed"
        );
        sleep(GLANCE);
    }
    let (first_game, mut updates) = (start.elapsed(), Vec::new());
    while start.elapsed() < first_game + time {
        updates
            .extend(fs::metadata(folder.join("site/live.js")).and_then(|facts| facts.modified()));
        updates.dedup();
        sleep(GLANCE);
    }
    let status = fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    Command::new("kill")
        .arg(run.id().to_string())
        .status()
        .unwrap();
    run.wait().unwrap();
    // The first may be of the run before.
    let mut gaps = Vec::from_iter(
        updates
            .windows(2)
            .skip(1)
            .map(|it| it[1].duration_since(it[0]).unwrap().as_secs_f64()),
    );
    gaps.sort_by(f64::total_cmp);
    Watched {
        first_game: first_game.as_secs_f64(),
        gaps,
        peak_kib: peak.unwrap_or(0),
    }
}

/// Adds games in the likeness of the first, from rounds that the run will not come to.
fn pad_log(log: &Path, entrants: usize) {
    let mut text = fs::read_to_string(log).unwrap();
    let mut game: serde_json::Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    let bots = game["run"].take()["entrants"].take();
    let duels = |round| {
        (0..entrants).flat_map(move |a| (0..a).flat_map(move |b| [(round, a, b), (round, b, a)]))
    };
    for (number, (round, a, b)) in (1000..).flat_map(duels).take(LOGGED).enumerate() {
        (game["number"], game["meeting"], game["fixture"]["seed"]) =
            ((1_000_000 + number).into(), round.into(), round.into());
        game["fixture"]["seats"] = serde_json::json!([bots[a], bots[b]]);
        text += &format!("{game}\n");
    }
    fs::write(log, text).unwrap();
}

/// Every figure is the wall time that a game adds to a run that has begun, so that no first copy counts.
fn hand_ins(folder: &Path) {
    let script = "#!/bin/sh\nexec ./engine --level easy\n";
    for name in ["small", "rival", "large"] {
        fs::create_dir(folder.join(name)).unwrap();
        fs::copy(program("filler_player"), folder.join(name).join("engine")).unwrap();
        fs::write(folder.join(name).join("bot"), format!("{script}# {name}\n")).unwrap();
    }
    for file in 0..1000 {
        File::create(folder.join(format!("large/{file}.dat")))
            .unwrap()
            .set_len(205 << 10)
            .unwrap();
    }
    let a_game = |flags: &str| {
        let [few, many] = [2, 2 + GAMES].map(|games| {
            let start = Instant::now();
            assert!(
                tournament(folder, &format!("--jobs 1 --games {games} {flags} rival"))
                    .status()
                    .unwrap()
                    .success()
            );
            start.elapsed().as_secs_f64()
        });
        1000.0 * (many - few) / f64::from(GAMES)
    };
    let turns = Vec::from_iter(
        (0..TURNS).map(|_| ["small", "--sandbox small", "--sandbox large"].map(a_game)),
    );
    let [free, confined, large] = [0, 1, 2].map(|kind| {
        let mut times = Vec::from_iter(turns.iter().map(|turn| turn[kind]));
        times.sort_by(f64::total_cmp);
        times[TURNS / 2]
    });
    println!(
        "a game between easy hand-ins takes {free:.1} ms, {confined:.1} ms in the sandbox, and {large:.1} ms there with 200 MB in 1,000 files"
    );
}
