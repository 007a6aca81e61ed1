//! A tournament's log, through breaks, shards and mistakes.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use gridarena_tests::waiting::eventually;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use crate::desk::Desk;
use crate::tournament::{EASY, GOOD};

/// A JSON report, without the figures that depend on the clock.
fn results(desk: &Desk, command: &str) -> Value {
    let mut report = desk.json(&format!("{command} --json"));
    for row in report["overall"]["bots"].as_array_mut().unwrap() {
        row["mean_ms"].take();
        row["slowest_ms"].take();
    }
    report["maps"].take();
    report
}

/// While the file `stall` exists, this bot notes its process id there and hangs in the fifth game.
const STALLING: &str = r#"'staller:echo >> started; if [ -e stall ] && [ $(wc -l < started) = 5 ]; then echo $$ > stall; exec sleep 60; fi; exec ./bad_bot filler play'"#;

/// Starts `play`, and gives it with the hanging bot once four games are logged.
fn start_until_stalled(desk: &Desk, play: &str) -> (Child, Pid) {
    desk.run("rm -f log started; : > stall");
    let mut shell = desk.shell(&format!("exec {play} --jobs 1 --log log"));
    let tournament = shell
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the bot stalls", || {
        desk.read("stall").ends_with('\n') && desk.read("log").lines().count() == 4
    });
    let bot = Pid::from_raw(desk.read("stall").trim().parse().unwrap()).unwrap();
    desk.run("rm stall");
    (tournament, bot)
}

#[test]
fn after_any_signal_the_same_command_gives_the_results_of_an_unbroken_run() {
    let desk = Desk::new();
    let play = format!("./tournament filler --games 10 --time 80 {STALLING} {EASY}");
    let unbroken = results(&desk, &play);
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let (tournament, bot) = start_until_stalled(&desk, &play);
        desk.assert_refuses(
            &format!("{play} --log log"),
            1,
            "another tournament is writing",
        );
        kill_process(Pid::from_child(&tournament), signal).unwrap();
        let output = tournament.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        if signal == Signal::KILL {
            kill_process(bot, signal).unwrap();
        } else {
            eventually("the bot is gone", || test_kill_process(bot).is_err());
        }
        let before = desk.read("log");
        assert_eq!(results(&desk, &format!("{play} --log log")), unbroken);
        assert!(desk.read("log").starts_with(&before) && desk.read("log").lines().count() == 10);
    }
}

#[test]
fn a_sequential_test_stops_at_one_point_whatever_the_jobs_and_breaks() {
    let desk = Desk::new();
    let play =
        format!("./tournament filler --sprt 0,200 './filler_player --level medium' {EASY} --log");
    let unbroken = results(&desk, &format!("{play} whole --jobs 1"));
    assert_eq!(unbroken["sprt"]["accepted"], "H1");
    let whole = desk.read("whole");
    desk.write("torn", &whole[..whole.len() / 2 + 100]);
    for _ in 0..2 {
        assert_eq!(results(&desk, &format!("{play} torn --jobs 4")), unbroken);
        assert_eq!(desk.read("torn").lines().count(), whole.lines().count());
    }
    assert_eq!(
        results(&desk, "./tournament report --sprt 0,200 torn"),
        unbroken
    );
}

#[test]
fn shards_merge_into_the_whole_and_duplicates_are_ignored() {
    let desk = Desk::new();
    let play = format!("./tournament filler --games 6 {GOOD} {EASY} 'echo 99 99'");
    desk.run(&format!(
        "for i in 1 2 3 4; do {play} --shard $i/4 --log $i.log; done"
    ));
    assert_eq!(desk.run("cat *.log").lines().count(), 18);
    let merged = results(&desk, "./tournament report 3.log *.log 1.log");
    assert_eq!(merged, results(&desk, &play));
    desk.run(&format!("{play} --seed 2 --log other"));
    desk.assert_refuses(
        "./tournament report 1.log other",
        1,
        "other: line 1: this game comes from other settings",
    );
}

#[test]
fn a_log_takes_more_games_but_no_other_settings() {
    let desk = Desk::new();
    desk.run("cp maps/filler/map00 map");
    let play = "./tournament filler --map map --log log";
    desk.run(&format!(
        "{play} --games 2 {GOOD} {EASY}; {play} --games 4 {GOOD} {EASY}"
    ));
    let log = desk.read("log");
    assert_eq!(log.lines().count(), 4);
    for (command, cause) in [
        (format!("{play} --seed 2 {GOOD} {EASY}"), "another --seed"),
        (format!("{play} --no-strict {GOOD} {EASY}"), "other flags"),
        (format!("{play} {GOOD} ./filler_player"), "other bots"),
        (
            format!("cp maps/filler/map01 map; {play} {GOOD} {EASY}"),
            "the maps",
        ),
        (
            format!("./tournament filler --log map {GOOD} {EASY}"),
            "map: line 1: not a game",
        ),
    ] {
        desk.assert_refuses(&command, 1, cause);
    }
    assert_eq!(
        [desk.read("log"), desk.read("map")],
        [log, desk.read("maps/filler/map01")]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_tournament() {
    let play = format!("./tournament filler --log /dev/full {GOOD} {EASY}");
    Desk::new().assert_refuses(&play, 1, "/dev/full: No space left");
}
