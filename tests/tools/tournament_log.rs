//! A tournament's log, through breaks, shards and mistakes.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use gridarena_tests::project_file;
use gridarena_tests::waiting::eventually;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use super::desk::Desk;
use super::tournament::{EASY, GOOD, row};

/// A JSON report, without the figures that depend on the clock.
pub fn results(desk: &Desk, command: &str) -> Value {
    let mut report = desk.json(&format!("{command} --json"));
    for row in report["overall"]["bots"].as_array_mut().unwrap() {
        for figure in ["mean_ms", "slowest_ms", "cpu_ms", "peak_mb"] {
            row[figure].take();
        }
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
    let logs = [(); 2].map(|()| {
        assert_eq!(results(&desk, &format!("{play} torn --jobs 4")), unbroken);
        desk.read("torn")
    });
    assert_eq!(logs[0], logs[1]);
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
    let partial = desk.run("./tournament report 1.log 3.log 4.log");
    assert!(partial.contains("games are missing, with all of shard 2/4"));
    desk.assert_refuses("./tournament report --sprt 0,9 *.log", 2, "--gauntlet");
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
        (format!("{play} --seed 2 {GOOD} {EASY}"), "it has --seed 1"),
        (
            format!("{play} --no-strict {GOOD} {EASY}"),
            "another --no-strict",
        ),
        (format!("{play} {GOOD} ./filler_player"), "other bots"),
        (
            format!("cp maps/filler/map01 map; {play} {GOOD} {EASY}"),
            "the map map has been edited",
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
fn games_that_ended_behind_a_stuck_one_survive_a_signal() {
    let desk = Desk::new();
    let bot =
        "'x:mkdir lock 2>/dev/null && exec sleep 90; echo >> started; exec ./bad_bot filler play'";
    desk.run(": > started");
    let play =
        format!("exec ./tournament filler --games 12 --time 80 --jobs 2 --log log {bot} {EASY}");
    let mut shell = desk.shell(&play);
    let tournament = shell.stdout(Stdio::piped()).spawn().unwrap();
    eventually("the last game starts", || {
        desk.read("started").lines().count() == 11
    });
    kill_process(Pid::from_child(&tournament), Signal::INT).unwrap();
    tournament.wait_with_output().unwrap();
    assert!(desk.read("log").lines().count() >= 10);
}

#[test]
fn a_bot_killed_from_outside_is_not_charged_with_a_crash() {
    let desk = Desk::new();
    let play = format!("./tournament filler --games 6 --time 80 {STALLING} {EASY}");
    let unbroken = results(&desk, &play);
    let (tournament, bot) = start_until_stalled(&desk, &play);
    kill_process(bot, Signal::TERM).unwrap();
    assert!(tournament.wait_with_output().unwrap().status.success());
    assert_eq!(results(&desk, "./tournament report log"), unbroken);
}

#[test]
fn a_map_edited_in_play_is_not_mixed_in() {
    let desk = Desk::new();
    let editor = "'x:cat maps/filler/map01 > map; exec ./bad_bot filler play'";
    desk.run(&format!(
        "cp maps/filler/map00 map; ./tournament filler --games 4 --jobs 1 --map map --log log {editor} {GOOD}"
    ));
    desk.run(&format!(
        "./tournament filler --games 4 --log clean 'x:./bad_bot filler play' {GOOD}"
    ));
    let scores = |log| {
        let score = |line| {
            serde_json::from_str::<Value>(line).unwrap()["result"]["players"][0]["score"].as_u64()
        };
        let mut scores = Vec::from_iter(desk.read(log).lines().map(score));
        scores.sort_unstable();
        scores
    };
    assert_eq!(scores("log"), scores("clean"));
}

#[test]
fn a_rebuilt_bot_plays_its_games_again() {
    let desk = Desk::new();
    let play = format!("./tournament filler --games 4 --log log 'x:sh mine.sh' {GOOD}");
    let mut reports = Vec::new();
    for (script, lines) in [
        ("exec ./filler_player", 4),
        ("echo 99 99", 8),
        ("exec ./filler_player", 9),
    ] {
        desk.write("mine.sh", script);
        let report = results(&desk, &play);
        assert_eq!(desk.read("log").lines().count(), lines);
        assert_eq!(results(&desk, "./tournament report log"), report);
        reports.push(report);
    }
    assert_eq!(row(&reports[1]["overall"], "x")["losses"], 4);
    assert_eq!(reports[0], reports[2]);
}

#[test]
fn a_bot_rebuilt_in_play_is_named_under_the_table() {
    let desk = Desk::new();
    desk.write(
        "mine.sh",
        "echo '#' >> mine.sh; exec ./bad_bot filler play\n",
    );
    let report = desk.run(&format!(
        "./tournament filler --games 2 'x:sh mine.sh' {GOOD}"
    ));
    assert!(report.contains("Warning: mine.sh changed while x was playing"));
}

/// The release wrote these logs, with the commands below and `--games 2`.
#[test]
fn a_log_of_the_first_release_goes_on_and_takes_a_late_entrant() {
    let desk = Desk::new();
    for (game, flags, bots) in [
        (
            "filler",
            "--map maps/filler/map00 --time 60",
            "'a:./filler_player --level medium' 'b:./filler_player --level easy'",
        ),
        (
            "bomb",
            "--rounds 1 --time 60",
            "'a:./bomb_bot --level medium' 'b:./bomb_bot --level easy'",
        ),
    ] {
        let stored = project_file(&format!("tests/releases/5352f20/{game}.jsonl"));
        let stored = std::fs::read_to_string(stored).unwrap();
        desk.write("log", &stored);
        let play = format!("./tournament {game} {flags} --log log {bots}");
        let late = bots.split("' '").nth(1).unwrap().replace("b:", "'c:");
        for (more, lines) in [
            ("--games 2", 2),
            ("--games 4", 4),
            (&format!("--games 4 {late}"), 12),
        ] {
            let report = results(&desk, &format!("{play} {more}"));
            assert_eq!(report["overall"]["games"], lines);
            assert_eq!(results(&desk, "./tournament report log"), report);
            let log = desk.read("log");
            assert!(log.starts_with(&stored) && log.lines().count() == lines);
        }
        let program = if game == "bomb" {
            "bomb_bot"
        } else {
            "filler_player"
        };
        desk.run(&format!(
            "mv {program} old; echo 'exec ./old \"$@\"' > {program}; chmod +x {program}"
        ));
        desk.run(&format!("{play} --games 2"));
        let log = desk.read("log");
        assert_eq!(
            log.lines().filter(|line| line.contains("result")).count(),
            14
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_tournament() {
    let play = format!("./tournament filler --log /dev/full {GOOD} {EASY}");
    Desk::new().assert_refuses(&play, 1, "/dev/full: No space left");
}
