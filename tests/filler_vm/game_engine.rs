//! What `game_engine` adds to 01-edu's engine, and where it differs.

use std::fs;

use gridarena_tests::filler_case::write_script;
use gridarena_tests::project_file;
use serde_json::json;

use super::table::{GOOD, Table, bad};

#[test]
fn the_result_line_counts_cells_as_the_transcript_does() {
    let table = Table::anfield();
    let args = ["-s", "-7", "-p1", GOOD, "-p2", GOOD];
    let result = table.run(&[&args[..], &["--json"]].concat()).json();
    assert_eq!(
        [&result["game"], &result["seed"]],
        [&json!("anfield"), &json!(-7)]
    );
    let plain = table.run(&args);
    for (seat, player) in (1..).zip(result["players"].as_array().unwrap()) {
        let line = format!("Player{seat} ({GOOD:>40}): {}\n", player["score"]);
        assert!(plain.stdout.contains(&line), "{line}");
        assert_eq!(player["ended"], "finished");
    }
    assert_eq!(plain.stderr, "");
}

#[test]
fn a_player_that_errs_loses_however_far_it_led() {
    for (step, ended) in [
        ("exit:0", "crashed"),
        ("send:1%201%0D%0A", "bad_reply"),
        ("send:1%201", "bad_reply"),
    ] {
        let leader = bad(&format!("play:5 read {step}"));
        let run = Table::anfield().run(&["--json", "-p1", &leader, "-p2", "echo 0 0"]);
        let result = run.json();
        assert_eq!((run.status, &result["ranks"]), (Some(0), &json!([1, 0])));
        assert_eq!(result["players"][0]["ended"], ended);
        assert!(
            run.stderr
                .ends_with("\nError: Unexpected error for player1\n")
        );
    }
}

#[test]
fn a_player_that_never_reads_a_large_board_times_out() {
    let map = format!("@{}$\n", ".".repeat(9998)).repeat(100);
    let hang = bad("ignore-signals hang");
    let run = Table::with("game_engine", map).run(&[
        "--json",
        "--move-time",
        "0.1",
        "-p1",
        &hang,
        "-p2",
        &hang,
    ]);
    assert_eq!(run.json()["ranks"], json!([1, 0]));
    assert!(run.stderr.ends_with("\nError: Timeout for player1\n"));
}

#[test]
fn a_reply_with_more_behind_it_counts_and_draws_one_warning() {
    let table = Table::with("game_engine", "@....\n.....\n.....\n....$\n");
    let run = table.run(&[
        "-q",
        "-p1",
        "printf '0 0\\n0 1\\n0 2\\n9 9\\n'",
        "-p2",
        GOOD,
    ]);
    assert!(run.stdout.contains("'): 4\nPlayer2"), "{}", run.stdout);
    assert_eq!(
        run.stderr
            .matches("in parts or with more behind it")
            .count(),
        1
    );
}

#[test]
fn a_reply_may_have_1024_bytes_with_its_newline() {
    let errors = |length| {
        let player = format!("printf '%0{length}d 0\\n' 0");
        Table::anfield().run(&["-p1", &player, "-p2", GOOD]).stderr
    };
    assert!(!errors(1021).contains("Error: "));
    assert!(errors(1022).contains("Error: Unexpected error for player1"));
}

#[test]
fn a_player_is_a_path_and_no_shell_reads_it() {
    let table = Table::anfield();
    write_script(
        &table.path("l'un; exit"),
        &format!("#!/bin/sh\nexec {GOOD}\n"),
    );
    write_script(&table.path("bare"), GOOD);
    let play = |two: &str| table.run(&["--commands=false", "-q", "-p1", "l'un; exit", "-p2", two]);
    assert!(play("l'un; exit").stdout.ends_with(" won!\n"));
    assert!(
        play("bare")
            .stderr
            .ends_with("Error: Unexpected error for player2\n")
    );
    assert!(
        play(GOOD)
            .stderr
            .ends_with("add --commands\nError: file not valid\n")
    );
}

#[test]
fn a_map_from_stdin_as_an_editor_saved_it_is_the_clean_map() {
    let table = Table::anfield();
    let saved = format!("\u{feff}\r\n{}", table.read("map").replace('\n', " \r\n"));
    let args = ["-p1", GOOD, "-p2", GOOD, "-f", "-"];
    assert_eq!(
        table.run_with_stdin(&args, &saved).stdout,
        table.run(&args[..4]).stdout
    );
}

#[test]
fn a_file_that_is_not_its_map_is_named_for_what_it_is() {
    let players = ["-p1", GOOD, "-p2", GOOD];
    let plateau = fs::read_to_string(project_file("maps/filler/obstacles")).unwrap();
    for (map, cause) in [
        (plateau, "a map for École 42's Filler"),
        (
            Table::new().run(&players).stdout,
            "the transcript of a game of École 42's",
        ),
        ("@.\n\n#$\n".to_owned(), "line 3: '#' is not a cell"),
        (".".repeat(10_001), "10,000 on a side"),
        ("\n".to_owned(), "empty"),
    ] {
        let run = Table::with("game_engine", map).run(&players);
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert!(run.stderr.ends_with("\nError: invalid map\n"));
    }
    let run = Table::with_map(Table::anfield().run(&players).stdout).run(&players);
    assert!(run.stderr.contains("the transcript of a game of 01-edu's"));
}

#[test]
fn help_adds_our_flags_below_the_original_usage() {
    let table = Table::anfield();
    let (wrong, help) = (
        table.shell("./game_engine -x"),
        table.shell("./game_engine --help"),
    );
    let usage = wrong
        .stderr
        .strip_prefix("flag provided but not defined: -x\n")
        .unwrap();
    assert!(
        help.stderr
            .strip_prefix(usage)
            .unwrap()
            .contains("--move-time")
    );
    assert!(
        table
            .shell("./game_engine --version")
            .stdout
            .starts_with("game_engine 0.")
    );
}
