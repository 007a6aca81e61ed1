//! A record is whole, and no output costs the user a file.

use std::fs;
use std::os::unix::fs::symlink;

use filler_rules::Seat;
use filler_rules::wire::transcript::{Exit, Transcript};

use super::table::{GOOD, Table, bad};

/// Why `seat` went out, according to the file `record`.
fn recorded_exit(table: &Table, seat: Seat) -> Exit {
    let record = table.read("record");
    let mut transcript = Transcript::new(record.as_bytes()).unwrap();
    while transcript.next_event().unwrap().is_some() {}
    transcript.exit(seat).unwrap().clone()
}

#[test]
fn the_record_is_the_whole_transcript_whatever_stdout_gets() {
    for table in Table::of_both_schools() {
        let whole = table.run(&["-p1", GOOD, "-p2", GOOD]).stdout;
        for flag in ["-q", "--json"] {
            let run = table.run(&[flag, "--record", "record", "-p1", GOOD, "-p2", GOOD]);
            assert!(!run.stdout.contains("Piece"));
            assert_eq!(table.read("record"), whole);
        }
    }
}

#[test]
fn the_record_keeps_the_cause_and_the_turn_of_a_fault() {
    for table in Table::of_both_schools() {
        for (script, time) in [
            ("play:3 read send:a%20b%20c%0A", "80"),
            ("play:3 segfault", "80"),
            ("hang", "1"),
        ] {
            let run = table.run(&[
                "--json",
                "-t",
                time,
                "--record",
                "record",
                "-p1",
                &bad(script),
                "-p2",
                GOOD,
            ]);
            let (fault, exit) = (
                &run.json()["players"][0]["fault"],
                recorded_exit(&table, Seat::One),
            );
            assert_eq!(
                *fault,
                serde_json::json!({"turn": exit.turn, "cause": exit.to_string()})
            );
        }
    }
}

#[test]
fn a_run_that_plays_no_game_leaves_the_record_alone() {
    for table in Table::of_both_schools() {
        fs::write(table.path("record"), "kept").unwrap();
        table.run(&["--record", "record", "-p1", GOOD, "-p2", "./typo"]);
        table.run(&["--record", "record", "-p1", GOOD, "-p2", GOOD, "-f", "typo"]);
        assert_eq!(table.read("record"), "kept");
    }
}

#[test]
fn no_output_is_written_over_an_input() {
    let outputs = [
        (Table::new(), "--trace"),
        (Table::new(), "--record"),
        (Table::anfield(), "--record"),
    ];
    for (table, flag) in outputs {
        let (map, script) = (table.read("map"), format!("exec {GOOD}\n"));
        fs::write(table.path("bot.sh"), &script).unwrap();
        symlink("map", table.path("link")).unwrap();
        for output in ["map", "link", "./bot.sh"] {
            let run = table.run(&[flag, output, "-p1", GOOD, "-p2", "sh bot.sh"]);
            assert!(
                run.stderr.contains("would be written over"),
                "{flag} {output}"
            );
        }
        let from_stdin = format!(
            "./{} {flag} map -f - -p1 ./bad_bot -p2 ./bad_bot < map",
            table.referee
        );
        assert!(
            table
                .shell(&from_stdin)
                .stderr
                .contains("written over stdin")
        );
        assert_eq!([table.read("map"), table.read("bot.sh")], [map, script]);
    }
    let run = Table::new().run(&["--trace", "both", "--record", "./both", "-p1", GOOD]);
    assert_eq!(run.status, Some(252));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_under_the_record_is_an_error_but_the_result_is_printed() {
    for (table, status) in Table::of_both_schools().iter().zip([252, 1]) {
        let run = table.run(&["--json", "--record", "/dev/full", "-p1", GOOD, "-p2", GOOD]);
        assert_eq!(run.status, Some(status));
        assert!(
            run.json()["errors"][0]
                .as_str()
                .unwrap()
                .contains("No space left")
        );
    }
}
