//! What a tournament plays and prints.

use serde_json::{Value, json};

use super::desk::Desk;

pub const GOOD: &str = "'good:./bad_bot filler play'";
pub const EASY: &str = "'easy:./filler_player --level easy'";

pub fn row<'a>(table: &'a Value, label: &str) -> &'a Value {
    let mut rows = table["bots"].as_array().unwrap().iter();
    rows.find(|row| row["label"] == label).unwrap()
}

#[test]
fn each_kind_of_fault_is_counted_apart() {
    let desk = Desk::new();
    let faults = [
        ("crashes", "segfault"),
        ("crashes", "read exit:1"),
        ("illegal_moves", "read send:99%2099%0A"),
        ("bad_replies", "read send:what%0A"),
    ];
    let counts = |report: &Value| {
        let row = row(&report["overall"], "bad");
        ["crashes", "timeouts", "illegal_moves", "bad_replies"]
            .map(|kind| (kind, row[kind].as_u64().unwrap()))
    };
    for (fault, script) in faults {
        let report = desk.json(&format!(
            "./tournament filler --games 2 --json {GOOD} 'bad:./bad_bot filler {script}'"
        ));
        assert!(
            counts(&report)
                .iter()
                .all(|&(kind, count)| count == 2 * u64::from(kind == fault)),
            "{report}"
        );
    }
    let report = desk.json(&format!(
        "./tournament filler --games 2 --time 0.05 --json {GOOD} 'bad:sleep 1'"
    ));
    assert_eq!(counts(&report).map(|(_, count)| count), [0, 2, 0, 0]);
}

#[test]
fn a_bot_that_cannot_start_is_an_error_and_no_result() {
    let desk = Desk::new();
    for (game, bots, cause) in [
        (
            "filler",
            "./filler_player ./missing",
            "./missing cannot start: No such",
        ),
        (
            "filler",
            "./filler_player 'A=1 ./missing'",
            "A=1 ./missing cannot start",
        ),
        (
            "filler",
            "./filler_player 'typo:./filler_player --levle'",
            "typo cannot start",
        ),
        ("bomb", "./bomb_bot ./missing", "./missing cannot start"),
        ("bomb", "./bomb_bot false", "without connecting"),
    ] {
        desk.assert_refuses(&format!("./tournament {game} --log log {bots}"), 1, cause);
        assert_eq!(desk.read("log"), "");
    }
}

#[test]
fn no_games_all_wins_and_all_draws_read_sensibly() {
    let desk = Desk::new();
    let first_row = |bots: &str| {
        let text = desk.run(&format!("./tournament filler --games 10 {bots}"));
        let words = text.lines().nth(2).unwrap().split_whitespace();
        Vec::from_iter(words.take(9)).join(" ")
    };
    assert_eq!(desk.run("./tournament filler --games 0 a b"), "No games.\n");
    assert_eq!(
        first_row(&format!("{GOOD} 'echo 99 99'")),
        "good 10 0 0 100.0% +705 +46 to +1873"
    );
    assert_eq!(
        first_row("'a:echo 99 99' 'echo 99 99'"),
        "a 0 10 0 50.0% 0 -162 to +162"
    );
}

#[test]
fn there_is_a_table_for_each_map_and_one_for_all() {
    let desk = Desk::new();
    let maps = "--map maps/filler/map00 --map -";
    let play = |flags| {
        desk.json(&format!("./mapgen filler --size 8x9 --seed 1 | ./tournament filler {maps} --games 4 --json {flags} {GOOD} {EASY} 'echo 99 99'"))
    };
    let games = |report: &Value| {
        json!([
            report["maps"][0]["games"],
            report["maps"][1]["games"],
            report["overall"]["games"]
        ])
    };
    let round_robin = play("");
    assert_eq!(games(&round_robin), json!([12, 12, 24]));
    assert_eq!(round_robin["maps"][1]["map"], "stdin");
    assert_eq!(
        row(&round_robin["overall"], "echo 99 99")["pairs"],
        json!([8, 0, 0, 0, 0])
    );
    assert_eq!(games(&play("--gauntlet")), json!([8, 8, 16]));
}

#[test]
fn wrapping_is_illegal_unless_allowed() {
    let desk = Desk::new();
    // This row is dealt two stars side by side, which O can place only by wrapping.
    desk.write("map", "O#X#.......\n");
    let wins = |flags| {
        let report = desk.json(&format!(
            "./tournament filler --map map --games 2 --json {flags} 'wraps:echo 0 -1' 'echo 9 9'"
        ));
        row(&report["overall"], "wraps")["wins"].clone()
    };
    assert_eq!([wins(""), wins("--no-strict")], [0, 1]);
}

#[test]
fn the_command_for_a_loss_plays_that_game() {
    let desk = Desk::new();
    for play in [
        format!(r#"filler {EASY} "WORDS=\"it's *\" ./bad_bot filler play""#),
        "bomb --rounds 2 --time 60 './bomb_bot --level easy' './bomb_bot --level medium'"
            .to_owned(),
    ] {
        let report = desk.json(&format!(
            "rm -f log; ./tournament {play} --games 2 --losses --json --log log"
        ));
        let loss = &report["losses"][0];
        let again = desk.json(&format!(
            "{} --json || true",
            loss["command"].as_str().unwrap()
        ));
        let log = desk.read("log");
        let line = log.lines().nth(loss["number"].as_u64().unwrap() as usize);
        let logged: Value = serde_json::from_str(line.unwrap()).unwrap();
        let facts = |result: &Value| {
            json!([
                result["seed"],
                result["ranks"],
                result["players"][0]["score"],
                result["players"][1]["moves"]
            ])
        };
        assert_eq!(facts(&again), facts(&logged["result"]));
    }
}

#[test]
fn a_bot_that_floods_stderr_changes_nothing() {
    let desk = Desk::new();
    let flooder = "'noisy:./bad_bot filler flood-stderr:5000000 play'";
    let report = desk.json(&format!(
        "./tournament filler --games 2 --json --log log {GOOD} {flooder}"
    ));
    let log = desk.read("log");
    assert!(log.contains("!!!!!!!!") && log.len() < 10_000);
    assert_eq!(
        row(&report["overall"], "noisy")["pairs"],
        json!([0, 0, 1, 0, 0])
    );
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    desk.write("ragged", "O...\n..X\n");
    desk.write("lonely", "O...\n....\n");
    for (arguments, status, cause) in [
        ("chess a b", 2, "filler, anfield, bomb, finals"),
        ("filler --tune x", 2, "no number to tune"),
        ("filler --ladder .", 2, "--log"),
        ("finals", 2, "one log"),
        ("filler a", 2, "at least two bots"),
        ("filler --games many a b", 2, "--games many"),
        ("filler --jobs 0 a b", 2, "--jobs goes from 1"),
        ("filler --shard 0/2 a b", 2, "I from 1 to N"),
        ("filler --sprt 10,0 a b", 2, "two rising numbers"),
        ("filler --sprt 0,10 a b c", 2, "--gauntlet"),
        ("filler --rounds 2 a b", 2, "for the other game"),
        ("filler --losses=c a b", 2, "no bot has the label c"),
        ("filler --faults=c a b", 2, "no bot has the label c"),
        ("filler --seats 3 a b c", 2, "seats two bots"),
        ("bomb --seats 4 a b c", 2, "fewer bots than --seats"),
        ("bomb --seats 3 --map duel a b c", 1, "has starts for 2"),
        ("filler --map lonely a b", 1, "start"),
        ("anfield --map maps/filler/map00 a b", 1, "42"),
        (
            "filler --roster ragged",
            1,
            "ragged: line 1: expected LABEL",
        ),
        (
            "filler --site maps/filler/map00 a b",
            1,
            "maps/filler/map00: ",
        ),
        (
            "filler --site . --log index.html a b",
            1,
            "write over index.html",
        ),
        ("filler --map nowhere a b", 1, "nowhere: No such file"),
        ("filler --map /dev/zero a b", 1, "longer than the limit"),
        ("filler --map ragged a b", 1, "ragged: line 2"),
        ("report /dev/zero", 1, "line 1: longer than the limit"),
        ("report ragged", 1, "ragged: line 1: not a game"),
    ] {
        desk.assert_refuses(&format!("./tournament {arguments}"), status, cause);
    }
}

#[test]
fn a_referee_is_found_on_the_path() {
    let desk = Desk::new();
    desk.run("mkdir alone; cp tournament alone");
    let play = format!("alone/tournament filler --games 2 {GOOD} {EASY}");
    desk.assert_refuses(&format!("PATH=/nowhere {play}"), 1, "cannot run filler_vm");
    assert!(
        desk.run(&format!("PATH=$PWD {play}"))
            .starts_with("map00: 2 games")
    );
}
