//! No player can hang the referee, outlive it, or change its opponent's game.

use std::fs;
use std::os::unix::fs::symlink;

use gridarena_tests::filler_case::write_script;

use super::table::{GOOD, Table, bad};

/// Plays `command` alone, and gives its score and how it ended.
fn solo(table: &Table, command: &str, time: &str) -> (u64, String) {
    let result = table.run(&["--json", "-t", time, "-p1", command]).json();
    let player = &result["players"][0];
    (
        player["score"].as_u64().unwrap(),
        player["ended"].as_str().unwrap().to_owned(),
    )
}

fn ended(score: u64, how: &str) -> (u64, String) {
    (score, how.to_owned())
}

#[test]
fn a_player_that_never_reads_a_large_board_times_out() {
    assert_eq!(
        solo(&Table::huge(), &bad("hang"), "0.1"),
        ended(0, "timeout")
    );
}

#[test]
fn a_player_that_floods_and_never_reads_times_out() {
    assert_eq!(
        solo(&Table::huge(), &bad("flood:1%201%0A"), "0.1"),
        ended(0, "timeout")
    );
}

#[test]
fn a_player_that_never_answers_times_out() {
    assert_eq!(
        solo(&Table::new(), &bad("read hang"), "0.1"),
        ended(0, "timeout")
    );
}

#[test]
fn dripping_is_allowed_but_does_not_move_the_deadline() {
    let table = Table::new();
    assert_eq!(
        solo(&table, &bad("play-dripping:3 read"), "80"),
        ended(3, "crashed")
    );
    assert_eq!(solo(&table, &bad("drip:%20"), "0.1"), ended(0, "timeout"));
}

#[test]
fn a_player_that_ignores_signals_and_never_exits_is_killed() {
    let (_, how) = solo(&Table::new(), &bad("ignore-signals play hang"), "0");
    assert_eq!(how, "finished");
}

#[test]
fn a_wrappers_child_does_not_outlive_it() {
    let wrapper = format!("{} >/dev/null & {GOOD}", bad("ignore-signals hang"));
    assert_eq!(solo(&Table::new(), &wrapper, "0").1, "finished");
}

#[test]
fn a_dead_wrappers_child_cannot_hold_the_pipes_even_with_no_time_limit() {
    let wrapper = format!("{} & {}", bad("hang"), bad("play:2"));
    assert_eq!(solo(&Table::new(), &wrapper, "0"), ended(2, "crashed"));
    let holding_stdin = format!("exec 3<&0; {} <&3 &", bad("hang"));
    assert_eq!(
        solo(&Table::huge(), &holding_stdin, "0"),
        ended(0, "crashed")
    );
}

#[test]
fn a_wrappers_child_may_play_on_alone() {
    let table = Table::new();
    let wrapper = format!("exec 3<&0; {GOOD} <&3 &");
    assert_eq!(solo(&table, &wrapper, "80"), solo(&table, GOOD, "80"));
}

#[test]
fn a_player_that_closes_a_pipe_and_stays_is_out() {
    let table = Table::new();
    assert_eq!(
        solo(&table, &bad("play:2 close-stdout hang"), "0"),
        ended(2, "crashed")
    );
    assert_eq!(
        solo(&Table::huge(), &bad("close-stdin hang"), "0"),
        ended(0, "crashed")
    );
}

#[test]
fn what_a_player_wrote_before_hanging_up_counts() {
    let command = bad("close-stdin send:8%202%0A9%200");
    assert_eq!(solo(&Table::new(), &command, "80"), ended(2, "crashed"));
}

#[test]
fn however_a_player_fails_its_opponent_has_the_same_game() {
    let table = Table::new();
    let digits = "9".repeat(100);
    for moves in [0, 1, 7] {
        let play = |failure: &str| {
            let command = bad(&format!("play:{moves} {failure}"));
            table.run(&["--json", "-p1", &command, "-p2", GOOD]).json()["players"].take()
        };
        let expected = play("exit:0")[1]["score"].take();
        assert!(expected.as_u64().unwrap() > 20);
        for (failure, how) in [
            ("read exit:3", "crashed"),
            ("segfault", "crashed"),
            ("read bus-error", "crashed"),
            ("abort", "crashed"),
            ("flood:y", "bad_reply"),
            ("flood:%0A", "bad_reply"),
            ("flood:1%201%0A", "illegal_move"),
            ("send:%FF%00%FE%0A", "bad_reply"),
            ("send:%1B%5B2J%20%80%0A", "illegal_move"),
            (&format!("send:{digits}%20-{digits}%0A"), "illegal_move"),
            ("send:14%2016%0A", "illegal_move"),
        ] {
            let players = play(failure);
            assert_eq!(players[0]["ended"], how, "{failure}");
            assert_eq!(players[0]["score"], moves, "{failure}");
            assert_eq!(players[1]["score"], expected, "{failure}");
        }
    }
}

#[test]
fn a_bus_error_is_reported_as_the_original_reports_it() {
    let command = bad("play:1 read bus-error");
    let run = Table::new().run(&["-q", "-p1", &command]);
    let end = format!("{command}: Bus error at 1\n== O fin: 1\n{command} Bus error\n");
    assert!(run.stdout.ends_with(&end), "{}", run.stdout);
}

#[test]
fn a_reply_may_have_4096_bytes_and_no_more() {
    let table = Table::new();
    let run = |length| table.run(&["-q", "-p1", &format!("printf '%{length}s\\n' '8 2'")]);
    assert!(run(4096).stdout.ends_with("== O fin: 1\n"));
    let refused = run(4097);
    assert!(refused.stdout.ends_with("error on input\n== O fin: 0\n"));
    assert!(refused.stderr.contains("limit of 4096 bytes"));
}

#[test]
fn a_flood_of_stderr_passes_through() {
    let run = Table::new().run(&["--json", "-p1", &bad("flood-stderr:1000000 play")]);
    assert_eq!(run.stderr.len(), 1_000_000);
    assert_eq!(run.json()["players"][0]["ended"], "finished");
}

#[test]
fn a_player_that_cannot_start_is_named_and_the_other_is_ended() {
    let table = Table::new();
    fs::write(table.path("plain"), "#!/bin/sh\n").unwrap();
    for (command, cause) in [
        ("./missing", "No such file"),
        ("./plain", "Permission denied"),
        ("", ""),
    ] {
        let run = table.run(&["-p1", &bad("ignore-signals hang"), "-p2", command]);
        assert_eq!(run.status, Some(253));
        assert!(run.stdout.ends_with("error:\nbad player\n"));
        assert!(
            run.stderr.contains(&format!("`{command}`: {cause}")),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_path_may_have_blanks_and_accents() {
    let table = Table::new();
    write_script(
        &table.path("l'\u{e9}l\u{e8}ve (2).filler"),
        &format!("#!/bin/sh\n{GOOD}\n"),
    );
    symlink("bad_bot", table.path("b\u{f4}t")).unwrap();
    for command in [
        "./l'\u{e9}l\u{e8}ve (2).filler",
        "l'\u{e9}l\u{e8}ve (2).filler",
        "./b\u{f4}t filler play",
    ] {
        assert_eq!(
            solo(&table, command, "80"),
            solo(&table, GOOD, "80"),
            "{command}"
        );
    }
}

#[test]
fn players_keep_the_default_action_for_sigpipe() {
    let result = Table::new()
        .run(&["--json", "-p1", "kill -PIPE $$; echo survived >&2"])
        .json();
    assert!(result["errors"][1].as_str().unwrap().contains("SIGPIPE"));
}
