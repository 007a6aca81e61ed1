//! Runs the built `filler_player` under the referee, and against referees that misbehave.

mod analysis;

use std::io::Write;
use std::process::{Command, Stdio};

use gridarena_tests::{command, program, project_file};
use predicates::str::{contains, is_empty};
use serde_json::Value;

/// Only one move is legal: the corner at row 0, column 1.
const TURN: &str =
    "$$$ exec p2 : [bot]\nPlateau 2 4:\n    0123\n000 OO.x\n001 OOOO\nPiece 1 3:\n.**\n";

fn answer(input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    command("filler_player").write_stdin(input).assert()
}

#[test]
fn it_plays_to_the_end_in_both_seats() {
    let player = program("filler_player");
    let [hard, easy] = ["--effort 0.02 --no-clock", "--level easy"]
        .map(|flags| format!("'{}' {flags}", player.display()));
    for map in ["map00", "map01", "obstacles"] {
        for (seat, [first, second]) in [[&hard, &easy], [&easy, &hard]].into_iter().enumerate() {
            let output = command("filler_vm")
                .args([
                    "--json",
                    "--strict",
                    "--trace",
                    "/dev/null",
                    "-t",
                    "0",
                    "-s",
                    "1",
                    "-p1",
                    first,
                    "-p2",
                    second,
                    "-f",
                ])
                .arg(project_file("maps/filler").join(map))
                .output()
                .unwrap();
            let result: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(result["ranks"][seat], 0, "{result}");
            assert_eq!(result["players"][0]["ended"], "finished", "{result}");
            assert_eq!(result["players"][1]["ended"], "finished", "{result}");
        }
    }
}

#[test]
fn it_reads_either_line_end() {
    answer(TURN).success().stdout("0 1\n");
    answer(TURN.replace('\n', "\r\n")).success().stdout("0 1\n");
}

#[test]
fn it_lets_the_box_hang_over_the_edge() {
    answer("$$$ exec p1 : [bot]\nPlateau 1 4:\n    0123\n000 O.XX\nPiece 2 3:\n...\n.**\n")
        .success()
        .stdout("-1 -1\n");
}

#[test]
fn it_answers_anfield_column_first() {
    answer("$$$ exec p2 : [bot]\nAnfield 4 2:\n    0123\n000 @@.s\n001 @aa@\nPiece 3 1:\n.OO\n")
        .success()
        .stdout("1 0\n");
}

#[test]
fn it_gives_up_only_with_no_legal_move() {
    answer(TURN.replace(".**", "***")).success().stdout("0 0\n");
}

#[test]
fn a_referee_that_vanishes_is_no_error() {
    answer("").success().stdout(is_empty()).stderr(is_empty());
    answer(&TURN[..40])
        .success()
        .stdout(is_empty())
        .stderr(is_empty());
}

#[test]
fn a_referee_that_stops_listening_is_no_error() {
    let mut player = Command::new(program("filler_player"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(player.stdout.take());
    player
        .stdin
        .take()
        .unwrap()
        .write_all(TURN.as_bytes())
        .unwrap();
    let output = player.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn a_malformed_turn_names_its_line() {
    answer(TURN.replace("001 OOOO", "001 OO"))
        .code(1)
        .stderr(contains("line 5"));
    answer(TURN.replace("Plateau 2 4", "Plateau 2 4000000"))
        .code(1)
        .stderr(contains("line 2"));
}

#[test]
fn a_wrong_flag_names_its_cause() {
    command("filler_player")
        .args(["--level", "best"])
        .assert()
        .code(2)
        .stderr(contains("sloppy, medium and hard"));
    command("filler_player")
        .args(["--effort", "nan"])
        .assert()
        .code(2)
        .stderr(contains("from 0 to 1000"));
    command("filler_player")
        .args(["--wrap", "often"])
        .assert()
        .code(2)
        .stderr(contains("never, answer and always"));
}
