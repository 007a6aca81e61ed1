//! A player's trouble is explained, and the machine's is not charged to it.

use std::fs;

use gridarena_tests::filler_case::write_script;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::surroundings::start_until_note;
use super::table::{GOOD, Run, Table, bad};

/// The account of `command` as player 2, whose fault must be on stderr too.
fn second_player(table: &Table, command: &str) -> Value {
    let run = table.run(&["--json", "-p1", GOOD, "-p2", command]);
    let player = run.json()["players"][1].take();
    if let Some(cause) = player["fault"]["cause"].as_str() {
        let start = format!("{}: turn {}: ", table.referee, player["fault"]["turn"]);
        let is_note = |line: &str| line.starts_with(&start) && line.ends_with(cause);
        assert!(run.stderr.lines().any(is_note), "{}", run.stderr);
    }
    player
}

fn assert_cause(player: &Value, words: &str) {
    let cause = player["fault"]["cause"].as_str().unwrap_or_default();
    assert!(cause.contains(words), "no {words:?} in {player}");
}

#[test]
fn a_fault_has_its_turn_and_quotes_the_line() {
    for table in Table::of_both_schools() {
        for (step, words) in [
            ("send:best%20is%20%283,%204%29%0A", "sent `best is (3, 4)`"),
            ("send:turn%201%0A", "sent `turn 1`"),
            ("send:%1B%5B2J%0A", r"sent `\u{1b}[2J`"),
            ("send:1%201%0A", "made the illegal move `1 1`"),
            ("flood:y", "limit of"),
            ("exit:3", "hung up; it ended with exit status: 3"),
            ("segfault", "SIGSEGV"),
        ] {
            let player = second_player(&table, &bad(&format!("play:2 read {step}")));
            assert_eq!(player["fault"]["turn"], 6, "{step}");
            assert_cause(&player, words);
        }
        assert_eq!(second_player(&table, GOOD)["fault"], Value::Null);
    }
}

#[test]
fn a_stray_line_that_happens_to_be_legal_is_still_a_fault() {
    let run = Table::with_map(".O..\n...X\n").run(&["--json", "-p1", "echo turn 1; echo 9 9"]);
    assert!(run.stderr.starts_with("filler_vm: turn 1: O sent `turn 1`, which is not two numbers and counts as `0 1`, a legal move\n"));
}

/// What a player is doing at a deadline depends on the machine, so each gets longer until it is ready.
fn assert_timeout(table: &Table, script: &str, words: &str) {
    let is_explained = ["1", "4", "30"].iter().any(|time| {
        let run = table.run(&["-q", "-t", time, "-p1", &bad(script), "-p2", "sh -c ''"]);
        let note = run.stderr.lines().find(|line| line.contains("turn 1: "));
        note.is_some_and(|note| note.ends_with(&format!("did not answer in time{words}")))
    });
    assert!(is_explained, "{script}");
}

#[test]
fn a_timeout_tells_of_half_a_line() {
    let words = ": it had printed part of a line, `8 2`, with no newline";
    for table in Table::of_both_schools() {
        assert_timeout(&table, "read send:8%202 read", words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_timeout_tells_a_missing_flush_from_slowness() {
    let waiting = ": it had read its turn and was itself waiting for input (a missing flush, or a read past the piece)";
    assert_timeout(&Table::new(), "read read", waiting);
    assert_timeout(&Table::new(), "read hang", "");
    assert_timeout(&Table::new(), "hang", ": it had not read all of its turn");
}

#[test]
fn startup_time_is_for_the_first_answer_alone() {
    for (table, flag) in Table::of_both_schools().iter().zip(["-t", "--move-time"]) {
        let slow = bad("sleep-ms:300 play:1 hang");
        let args = [
            "--json",
            flag,
            "0.1",
            "--startup",
            "80",
            "-p1",
            &slow,
            "-p2",
            GOOD,
        ];
        let player = table.run(&args).json()["players"][0].take();
        assert_eq!(player["moves"], 1);
        assert_eq!(player["ended"], "timeout");
    }
}

#[test]
fn time_for_which_the_referee_was_stopped_is_not_charged() {
    let table = Table::with_map("O...\n...X\n");
    // It answers once the referee has been stopped for longer than the limit, and is running again.
    let player =
        "read greeting; read heading; echo >&2; until [ -e go ]; do sleep 0.02; done; echo 0 0";
    let referee = start_until_note(&mut table.referee(&["--json", "-t", "4", "-p1", player]));
    let signal = |signal| kill_process(Pid::from_child(&referee), signal).unwrap();
    signal(Signal::STOP);
    std::thread::sleep(std::time::Duration::from_millis(4200));
    signal(Signal::CONT);
    fs::write(table.path("go"), "").unwrap();
    let result = Run::from(referee.wait_with_output().unwrap()).json();
    assert_eq!(result["players"][0]["score"], 1);
}

#[test]
fn a_map_without_a_start_is_played_with_a_warning() {
    let warning = |map| {
        Table::with_map(map)
            .run(&["-q", "-p1", GOOD, "-p2", GOOD])
            .stderr
    };
    assert_eq!(
        warning("O...\n....\n"),
        "filler_vm: map: the map has no start for X, who can never move\n"
    );
    assert!(warning("@...\n...$\n").contains("a map for 01-edu's Filler"));
    assert_eq!(
        Table::with_map("O...\n....\n").run(&["-p1", GOOD]).stderr,
        ""
    );
}

#[test]
fn a_file_that_cannot_be_executed_is_named_as_such() {
    for table in Table::of_both_schools() {
        fs::write(table.path("bot"), "#!/bin/sh\n").unwrap();
        for command in ["bot", "./bot --fast"] {
            let stderr = table.run(&["-p1", command, "-p2", GOOD]).stderr;
            assert!(stderr.contains("exists, but is not executable"), "{stderr}");
        }
    }
}

#[test]
fn a_script_on_the_path_needs_no_first_line() {
    let table = Table::with_map("O...\n...X\n");
    fs::create_dir(table.path("bin")).unwrap();
    write_script(&table.path("bin/bare"), "echo 0 $1\n");
    let run = table.shell("PATH=$PWD/bin:$PATH ./filler_vm -f map -s 1 -q -p1 'bare 0'");
    assert!(run.stdout.ends_with("== O fin: 1\n"), "{}", run.stdout);
}
