//! What we add to the original, and where we differ from it.

use serde_json::json;

use super::table::{GOOD, Table, bad};

#[test]
fn the_result_line_agrees_with_the_transcript() {
    let table = Table::new();
    let quitter = bad("play:3 read send:0%200%0A");
    let run = table.run(&["--json", "-p1", &quitter, "-p2", GOOD]);
    let result = run.json();
    assert_eq!(run.status, Some(2));
    assert_eq!([&result["game"], &result["map"]], ["filler", "map"]);
    assert_eq!(
        [&result["seed"], &result["ranks"]],
        [&json!(1), &json!([1, 0])]
    );
    let [one, two] = [0, 1].map(|seat| &result["players"][seat]);
    assert_eq!(
        [&one["ended"], &two["ended"], &two["name"]],
        ["illegal_move", "finished", GOOD]
    );
    assert_eq!(one["moves"], 4);
    assert!(one["slowest_ms"].as_f64() >= one["mean_ms"].as_f64());

    let plain = table.run(&["-p1", &quitter, "-p2", GOOD]);
    assert!(
        plain
            .stdout
            .ends_with(&format!("== O fin: 3\n== X fin: {}\n", two["score"]))
    );
    assert_eq!(
        plain.stderr,
        format!("filler_vm: {}\n", result["errors"][0].as_str().unwrap())
    );
}

#[test]
fn an_illegal_move_is_explained_only_if_a_legal_one_existed() {
    let table = Table::with_map("O#..\n...X\n");
    assert_eq!(table.run(&["-p1", "echo 0 0"]).stderr, "");
    let table = Table::with_map(".O#.\n...X\n");
    let expected = "filler_vm: turn 1: O made the illegal move `0 1`: the piece covers an obstacle at row 0, column 2; `0 0` was legal\n";
    assert_eq!(table.run(&["-p1", "echo 0 1"]).stderr, expected);
}

#[test]
fn strict_refuses_a_move_that_wraps() {
    let table = Table::with_map("O...\n..X.\n");
    assert!(
        table
            .run(&["-p1", "echo 0 -1"])
            .stdout
            .contains("000 o..O\n")
    );
    assert!(
        table
            .run(&["-p1", "echo 0 -1", "--strict"])
            .stdout
            .ends_with("[0, -1]\n== O fin: 0\n")
    );
}

#[test]
fn the_subjects_layout_changes_the_lines_and_the_players_boards() {
    let table = Table::with_map("O...\n..X.\n");
    let two = "echo 1 2x; echo 1 1; echo 0 0; cat > seen";
    let run = table.run(&[
        "--format",
        "subject",
        "-p1",
        "echo 0 0; echo 9 9",
        "-p2",
        two,
    ]);
    let start =
        format!("$$$ exec p1 : [echo 0 0; echo 9 9]\n$$$ exec p2 : [{two}]\nPlateau 2 4:\n0123\n");
    assert!(run.stdout.starts_with(&start), "{}", run.stdout);
    assert!(run.stdout.contains("\n<got (X) : [1 2x] (1,2)\n"));
    assert!(run.stdout.ends_with("== X fin : 2 [1]\n== O fin : 1 [1]\n"));
    assert!(
        table
            .read("seen")
            .contains("    0123\n000 oo..\n001 ..X.\n")
    );
}

#[test]
fn a_decided_game_stops_without_blaming_the_winner() {
    let (loser, winner) = (bad("play:3"), bad("play segfault"));
    let run = Table::new().run(&[
        "--json",
        "--stop-when-decided",
        "-p1",
        &winner,
        "-p2",
        &loser,
    ]);
    let result = run.json();
    assert_eq!(run.status, Some(1));
    assert_eq!(result["players"][0]["score"], 4);
    assert_eq!(result["players"][0]["ended"], "stopped");
    assert!(!result["errors"].to_string().contains("O ended"));
}

#[test]
fn a_game_is_not_decided_until_the_player_still_in_leads() {
    let run = Table::new().run(&[
        "-q",
        "--stop-when-decided",
        "-p1",
        &bad("play:3"),
        "-p2",
        GOOD,
    ]);
    assert!(run.stdout.ends_with("== O fin: 3\n== X fin: 4\n"));
}

#[test]
fn the_map_can_come_from_stdin_and_the_trace_go_elsewhere() {
    let table = Table::new();
    let expected = table.run(&["-p1", GOOD, "--trace", "other"]).stdout;
    assert_eq!(table.read("other"), "seed = 1\n");
    assert!(!table.path("filler.trace").exists());
    let saved = format!(
        "\u{feff}{}",
        table.read("map").to_lowercase().replace('\n', " \r\n")
    );
    assert_eq!(
        table
            .run_with_stdin(&["-f", "-", "-p1", GOOD], &saved)
            .stdout,
        expected
    );
}

#[test]
fn a_person_sees_the_same_game_as_a_program() {
    let table = Table::new();
    let from_the_board = |stdout: &str| stdout[stdout.find("Plateau").unwrap()..].to_owned();
    for opponent in [&[][..], &["-p2", GOOD]] {
        let person = table.run_with_stdin(opponent, "8 2\n");
        let program = table.run(&[opponent, &["-p1", "echo 8 2"]].concat());
        assert!(person.stdout.contains("== O fin: 1\n"));
        assert_eq!(
            from_the_board(&person.stdout),
            from_the_board(&program.stdout)
        );
    }
    assert!(table.run(&["-q"]).stdout.contains("Piece "));
}

#[test]
fn a_bad_map_gives_the_originals_status_and_its_cause() {
    for (map, status, cause) in [
        (
            "O...\n..X\n".to_owned(),
            251,
            "map: line 2: the row has 3 cells",
        ),
        (".".repeat(1001), 251, "1000 rows by 1000 columns"),
        (
            "O..\n...\n..X\n".to_owned(),
            21,
            "at least 4 rows or 4 columns",
        ),
    ] {
        let run = Table::with_map(map).run(&["--json", "-p1", GOOD]);
        assert_eq!((run.status, run.stdout.as_str()), (Some(status), ""));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
    let endless = Table::new().run(&["-f", "/dev/zero"]);
    assert_eq!(endless.stdout, "error:\nwrong map file\n");
}

#[test]
fn help_adds_our_flags_below_the_original_usage() {
    let table = Table::new();
    let (usage, help) = (
        table.shell("./filler_vm"),
        table.shell("./filler_vm --help"),
    );
    assert_eq!((usage.status, help.status), (Some(42), Some(0)));
    assert!(
        help.stdout
            .strip_prefix(&usage.stdout)
            .unwrap()
            .contains("--stop-when-decided")
    );
    assert!(
        table
            .shell("./filler_vm --version")
            .stdout
            .starts_with("filler_vm 0.")
    );
}
