//! Writing a record without harm, and playing on from one.

use std::fs;
use std::path::Path;

use bomb_rules::record::Reader;
use gridarena_tests::bomb::{Exit, Server};
use gridarena_tests::{command, program};
use predicates::str::contains;
use serde_json::{Value, json};

use super::table::*;

/// Sudden death comes early, so that the luck of the game shows in every round.
const QUICK: &str = "12\n3x7\np.#.#.p\n..+#+..\n#######\n";

/// A bot whose answer depends only on the state: it lays a bomb when it sees none.
fn steady(label: &str) -> String {
    format!(
        "{label}:stdio:echo JSON; while read -r line; do case $line in \
         *'\"bombs\": [  ]'*|*'\"bombs\": [ ]'*) echo BOMB;; *status*) echo DOWN;; esac; done"
    )
}

fn idle(label: &str) -> String {
    format!("{label}:{}", bad("name:x play"))
}

fn play_on(record: &Path, turn: usize, flags: &str, bots: &[&str]) -> Exit {
    let mut server = std::process::Command::new(program("bomb_server"));
    server
        .args("--listen 127.0.0.1:0 --lockstep --tick-ms 600000 --startup 600".split(' '))
        .args(flags.split_whitespace())
        .args(["--turn", &turn.to_string(), "--from"])
        .arg(record)
        .args(bots.iter().flat_map(|bot| ["--bot", bot]));
    Server::start_with(server, "").wait()
}

fn record_of(bots: &[&str]) -> (tempfile::NamedTempFile, String) {
    let flags = "--lockstep --tick-ms 600000 --startup 600 --rounds 3 --seed 4 --record -";
    let record = with_bots(QUICK, flags, bots).wait().stdout;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &record).unwrap();
    (file, record)
}

#[test]
fn the_same_bots_play_on_to_the_same_record_from_any_turn() {
    for bots in [[idle("a"), idle("b")], [steady("a"), idle("b")]] {
        let bots = [&*bots[0], &bots[1]];
        let (file, record) = record_of(&bots);
        let turns = record.matches(r#""type":"tick""#).count();
        for turn in [0, 1, 5, 6, 7, 8, turns / 2, turns - 1, turns] {
            let again = play_on(file.path(), turn, "--record -", &bots).stdout;
            assert_eq!(again, record, "turn {turn}");
        }
    }
}

#[test]
fn other_bots_get_the_recorded_state_and_keep_the_scores() {
    let (file, record) = record_of(&[&steady("a"), &idle("b")]);
    assert!(record.contains(r#""wins":2,"score":0"#), "{record}");
    let folder = tempfile::tempdir().unwrap();
    let [seen, copy] = ["seen", "copy"].map(|name| folder.path().join(name));
    let spy = format!("new:stdio:echo JSON; head -n 1 >'{}'", seen.display());
    let flags = format!("--json --record {}", copy.display());
    let result = result(&play_on(file.path(), 17, &flags, &[&spy, &idle("b")]));
    assert_eq!(column(&result, "name"), json!(["new", "b"]));
    assert_eq!(column(&result, "wins"), json!([0, 3]));
    assert_eq!(result["players"][0]["score"], 40);
    assert_eq!(result["players"][0]["fault"]["turn"], 17);
    for record in [file.path(), &copy] {
        let mut replay = command("replay");
        replay.arg(record).args(["--turn", "17", "--player", "0"]);
        replay.assert().stdout(fs::read_to_string(&seen).unwrap());
    }
}

#[test]
fn a_game_that_cannot_be_played_on_is_refused() {
    let (file, _) = record_of(&[&steady("a"), &idle("b")]);
    let from = format!("--from {}", file.path().display());
    for (flags, status, cause) in [
        (from.clone(), 2, "go together"),
        (
            format!("{from} --turn 999"),
            1,
            "no turn 999: the last is 21",
        ),
        (format!("{from} --turn 1 --map duel"), 2, "leave out --map"),
        (
            format!("{from} --turn 1 --players 1"),
            2,
            "2 players, not 1",
        ),
        (
            format!("{from} --turn 1 --bot a --bot b --bot c"),
            2,
            "2 players, not 3",
        ),
        (format!("{from} --turn 17 --rounds 2"), 2, "in round 3"),
        (
            format!("{from} --turn 1 --private-seats"),
            2,
            "nobody can join",
        ),
        (
            "--from - --turn 1".to_owned(),
            1,
            "stdin: line 1: not an entry",
        ),
    ] {
        let mut server = command("bomb_server");
        server
            .args(flags.split(' '))
            .write_stdin("Plateau 15 17:\n");
        server.args(["--listen", "127.0.0.1:0"]);
        server.assert().code(status).stderr(contains(cause));
    }
}

#[test]
fn a_record_never_replaces_an_input_and_outlives_a_typo() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kept"), TWO_CELLS).unwrap();
    for (flags, status, cause) in [
        (["--map", "kept"], 2, "would overwrite the map"),
        (["--from=kept", "--turn=1"], 2, "would overwrite the game"),
        (
            ["--bot", "x:stdio:sh kept"],
            2,
            "would overwrite a bot's file",
        ),
        (["--bot", "./typo"], 1, "cannot start"),
        (["--bot", "stdio:sh typo.sh"], 1, "typo.sh"),
    ] {
        let mut server = command("bomb_server");
        server.current_dir(&folder).args(flags);
        server.args("--listen 127.0.0.1:0 --startup 600 --record ./kept".split(' '));
        server.assert().code(status).stderr(contains(cause));
        let kept = fs::read_to_string(folder.path().join("kept"));
        assert_eq!(kept.unwrap(), TWO_CELLS);
    }
}

#[test]
fn a_game_replaces_a_longer_record_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "x".repeat(100_000)).unwrap();
    let flags = format!("{IN_STEP} --record {}", file.path().display());
    result(&with_bots(TWO_CELLS, &flags, &[&bad("name:x answer:BOMB%0A")]).wait());
    let record = fs::read(&file).unwrap();
    assert!(Reader::new(&record[..]).all(|entry| entry.is_ok()));
}

#[test]
fn an_unread_pipe_delays_no_tick_and_loses_no_line() {
    let flags = "--lockstep --tick-ms 600000 --players 1 --rounds 400 --record -";
    let server = Server::start(TWO_CELLS, flags);
    assert_eq!(server.join("x").play_out(|_| "BOMB\n").len(), 400 * 8);
    let record = server.wait().stdout;
    assert!(record.len() > 256 << 10, "a pipe could hold it all");
    let last: Value = serde_json::from_str(record.lines().last().unwrap()).unwrap();
    assert_eq!(
        (record.lines().count(), &last["type"]),
        (2 + 400 * 9, &json!("game_end"))
    );
}
