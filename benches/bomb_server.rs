//! How fast and how punctual `bomb_server` is, as its clients see it.
//!
//! `cargo bench --bench bomb_server [-- lockstep|crowd]`

use std::io::Write;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use gridarena_tests::bomb::{Client, Server, is_state};
use gridarena_tests::project_file;

const LOCKSTEP_RUNS: usize = 5;
const LOCKSTEP_TICKS: usize = 50_000;
const CROWD_TICKS: u32 = 500;
const TURBO: Duration = Duration::from_millis(80);

fn main() {
    let named: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    // `cargo test --benches` passes no `--bench`, and should not wait a minute.
    let benching = env::args().any(|word| word == "--bench");
    for (name, bench) in [("lockstep", lockstep as fn()), ("crowd", crowd)] {
        if benching && (named.is_empty() || named.iter().any(|word| word == name)) {
            bench();
        }
    }
}

/// One of the project's maps, with sudden death put off.
fn endless(name: &str) -> String {
    let map = fs::read_to_string(project_file(&format!("maps/bomb/{name}.map"))).unwrap();
    format!("999999\n{}", map.split_once('\n').unwrap().1)
}

fn lockstep() {
    let mut rates = [(); LOCKSTEP_RUNS].map(|()| lockstep_rate());
    rates.sort_by(f64::total_cmp);
    let [slowest, .., fastest] = rates;
    println!(
        "lockstep, 2 clients, 13 x 17: {:.0} ticks/s (median of {LOCKSTEP_RUNS} runs of \
         {LOCKSTEP_TICKS} ticks; {slowest:.0} to {fastest:.0})",
        rates[LOCKSTEP_RUNS / 2]
    );
}

fn lockstep_rate() -> f64 {
    let server = Server::start(&endless("arena"), "--lockstep --tick-ms 10000");
    let mut clients = [server.join("one"), server.join("two")];
    let start = Instant::now();
    for command in ["LEFT\n", "RIGHT\n"]
        .into_iter()
        .cycle()
        .take(LOCKSTEP_TICKS)
    {
        for client in &mut clients {
            assert!(is_state(&client.message()));
            client.send(command);
        }
    }
    LOCKSTEP_TICKS as f64 / start.elapsed().as_secs_f64()
}

fn crowd() {
    let server = Server::start(&endless("crowd"), "--tick-ms 80 --players 40");
    let mut timekeeper = server.join("timekeeper");
    let deaf = [(); 4].map(|()| server.join("deaf"));
    for text in ["UP\n", "DOWN\n", "SAY spam\n", "\0\u{1b}\n"] {
        pester(server.join("flood"), text.repeat(1000), Duration::ZERO);
    }
    for _ in 0..2 {
        pester(
            server.join("drip"),
            "LEFT\n".into(),
            Duration::from_millis(10),
        );
    }
    for _ in 0..29 {
        let client = server.join("player");
        thread::spawn(|| client.play_out(|_| "RIGHT\n"));
    }

    let arrival = |_| {
        assert!(is_state(&timekeeper.message()));
        Instant::now()
    };
    let arrivals: Vec<Instant> = (0..CROWD_TICKS).map(arrival).collect();
    report_punctuality(&arrivals);
    println!("  memory: {:.1} MiB", server.memory() as f64 / 1024.0);
    drop(deaf);
}

/// Sends `text` for ever and reads nothing: all at once, or a byte after each `pause`.
fn pester(client: Client, text: String, pause: Duration) {
    let at_once = if pause.is_zero() { text.len() } else { 1 };
    thread::spawn(move || {
        let mut parts = text.as_bytes().chunks(at_once).cycle();
        while parts
            .next()
            .is_some_and(|part| client.socket().write_all(part).is_ok())
        {
            thread::sleep(pause);
        }
    });
}

/// A tick cannot come early, so the most punctual one shows when the schedule began.
fn report_punctuality(arrivals: &[Instant]) {
    let starts = Vec::from_iter((0..).zip(arrivals).map(|(tick, &time)| time - TURBO * tick));
    let start = *starts.iter().min().unwrap();
    let mut delays = Vec::from_iter(
        starts
            .iter()
            .map(|&own| (own - start).as_secs_f64() * 1000.0),
    );
    let least = |delays: &[f64]| delays.iter().copied().fold(f64::MAX, f64::min);
    let tenth = delays.len() / 10;
    let drift = least(&delays[delays.len() - tenth..]) - least(&delays[..tenth]);
    delays.sort_by(f64::total_cmp);
    let percentile = |share| delays[(delays.len() - 1) * share / 100];
    println!("crowd, 40 clients (10 misbehaving), {CROWD_TICKS} ticks of 80 ms:");
    println!(
        "  late by: median {:.2} ms, 99% {:.2} ms, worst {:.2} ms",
        percentile(50),
        percentile(99),
        percentile(100)
    );
    println!("  drift from the first tenth to the last: {drift:.2} ms");
}
