//! Whole games between well-behaved players.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use bomb_rules::record::{Entry, Reader, Scene};
use gridarena_tests::bomb::{Client, Server, is_state};
use gridarena_tests::{command, program, project_file};
use predicates::str::contains;
use serde_json::json;

use super::table::*;

fn arena() -> String {
    fs::read_to_string(project_file("maps/bomb/arena.map")).unwrap()
}

/// The record of three of our bots in a game with `seed`.
fn record_of_bots(seed: u64) -> String {
    let bot = |seed| {
        format!(
            "'{}' --level medium --quiet --seed {seed}",
            program("bomb_bot").display()
        )
    };
    let flags = format!("--lockstep --tick-ms 600000 --rounds 2 --record - --seed {seed}");
    with_bots(&arena(), &flags, &[&bot(1), &bot(2), &bot(3)])
        .wait()
        .stdout
}

#[test]
fn a_seed_fixes_the_game() {
    let record = record_of_bots(5);
    assert_eq!(record.matches(r#""type":"round_end""#).count(), 2);
    assert!(record == record_of_bots(5));
    assert!(record.lines().skip(1).ne(record_of_bots(6).lines().skip(1)));
}

#[test]
fn a_record_holds_every_state_that_was_sent() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut command = Server::command(&format!("{IN_STEP} --rounds 3"));
    command.arg("--record").arg(file.path());
    let server = Server::start_with(command, "12\n3x7\np.#.#.p\n..+#+..\n#######\n");
    let (in_json, mut in_text) = (server.join("json"), Client::connect(server.address));
    in_text.send("NAME text\nSAY \x1b[2Jhello\n");
    let games = [in_json, in_text].map(|client| {
        let mut script = ["DOWN\n", "BOMB\n", "UP\n", "RIGHT\n", "LEFT\n", "WAIT\n"].into_iter();
        thread::spawn(move || client.play_out(|_| script.next().unwrap_or("WAIT\n")))
    });
    let received = games.map(|game| game.join().unwrap());
    let result = result(&server.wait());

    let record = fs::read_to_string(file.path()).unwrap();
    assert!(record.contains(r#""text":"?[2Jhello""#) && record.contains(r#""sudden_death":true"#));
    let entries: Vec<Entry> = Reader::new(record.as_bytes()).map(Result::unwrap).collect();
    let Entry::Game(game) = &entries[0] else {
        panic!("{record}")
    };
    let (mut scene, mut rebuilt) = (Scene::new(game.clone()), [Vec::new(), Vec::new()]);
    for entry in &entries {
        scene.apply(entry);
        for id in (0..2).filter(|_| matches!(entry, Entry::Tick(_))) {
            rebuilt[id].extend(
                scene
                    .state_sent_to(id)
                    .map(|state| String::from_utf8(state).unwrap()),
            );
        }
    }
    assert_eq!(
        rebuilt,
        received.map(|all| Vec::from_iter(all.into_iter().filter(|m| is_state(m))))
    );
    assert_eq!(
        column(&result, "score"),
        json!([scene.players[0].score, scene.players[1].score])
    );
}

#[test]
fn ids_follow_the_flags_and_wins_rank_the_players() {
    let bots = [
        bad("sleep-ms:200 name:slow answer:BOMB%0A"),
        bad("name:quick play"),
    ];
    let server = with_bots(
        TWO_CELLS,
        &format!("{IN_STEP} --rounds 3"),
        &[&bots[0], &bots[1]],
    );
    let result = result(&server.wait());
    assert_eq!(column(&result, "name"), json!(["slow", "quick"]));
    assert_eq!(column(&result, "wins"), json!([0, 3]));
    assert_eq!(column(&result, "ended"), json!(["finished", "finished"]));
    assert_eq!(column(&result, "moves"), json!([18, 18]));
    assert_eq!(
        (&result["ranks"], &result["errors"]),
        (&json!([1, 0]), &json!([]))
    );
}

#[test]
fn points_break_a_tie_in_the_standings() {
    let bomber = |name| bad(&format!("name:{name} answer:BOMB%0A"));
    let flags = "--lockstep --tick-ms 600000 --rounds 1 --seed 1";
    let exit = with_bots(
        "500\n1x6\n#p#+p#\n",
        flags,
        &[&bomber("one"), &bomber("two")],
    )
    .wait();
    let table: Vec<Vec<&str>> = exit
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert!(
        exit.stdout
            .starts_with("map -, seed 1, rounds played 1 of 1\n")
    );
    let numbers = [2, 3].map(|row| [table[row][0], table[row][2], table[row][3]]);
    assert_eq!(numbers, [["1", "0", "20"], ["2", "0", "10"]]);
}

#[test]
fn a_name_is_fixed_once_its_owner_has_played() {
    let server = Server::start(TWO_CELLS, &format!("{IN_STEP} --players 1 --rounds 1"));
    let mut client = Client::connect(server.address);
    client.send("NAME first\nNAME Åse\x1b[31mxyzzy too\r\nJSON\n");
    client.play_out(|_| "NAME late\nBOMB\n");
    assert_eq!(
        column(&result(&server.wait()), "name"),
        json!(["Åse?[31mxy"])
    );
}

#[test]
fn a_command_from_the_lobby_runs_once_in_tick_one() {
    let server = Server::start("500\n1x7\np..+p..\n", "--tick-ms 20");
    let mut early = Client::connect(server.address);
    early.send("JSON\nRIGHT");
    let _second = server.join("second");
    let columns = [(); 3].map(|()| state(&mut early)["x"].as_u64().unwrap() % 4);
    assert_eq!(columns, [1, 1, 1]);
}

#[test]
fn ticks_and_rounds_are_never_early() {
    let server = Server::start(TWO_CELLS, "--tick-ms 50 --rounds 2");
    let start = Instant::now();
    let (bomber, _other) = (server.join("bomber"), server.join("other"));
    let messages = bomber.play_out(|_| "BOMB\n");
    assert_eq!(
        messages
            .iter()
            .filter(|message| *message == ROUND_END)
            .count(),
        2
    );
    assert!(start.elapsed() >= Duration::from_millis(2 * 7 * 50 + 1000));
}

#[test]
fn lockstep_takes_a_command_with_no_newline_for_an_answer() {
    let server = Server::start(TWO_CELLS, &format!("{IN_STEP} --players 1 --rounds 1"));
    let messages = server.join("terse").play_out(|_| "BOMB");
    assert_eq!(messages[6..], [DEAD, ROUND_END]);
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    for (flags, status, cause) in [
        ("--colour", 2, "--colour"),
        ("--map duel --players 3", 2, "has spawns for 2"),
        ("--human", 2, "--human needs the screen"),
        ("--listen 54321", 1, "ADDRESS:PORT"),
        ("--map no/such.map", 1, "no/such.map: No such file"),
        ("--map /dev/zero", 1, "longer than the limit"),
        ("--map -", 1, "stdin: line 3"),
        (
            "--record no/such/folder",
            1,
            "cannot write the record to no/such/folder",
        ),
    ] {
        let mut server = command("bomb_server");
        server
            .args(["--listen", "127.0.0.1:0"])
            .args(flags.split(' '))
            .write_stdin("9\n1x2\np?\n");
        server
            .assert()
            .code(status)
            .stdout("")
            .stderr(contains(cause));
    }
}

#[test]
fn the_manual_and_the_help_have_the_same_flags() {
    let flags = |text: &str| -> std::collections::BTreeSet<String> {
        let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        words
            .filter(|word| word.starts_with("--") && !word.ends_with('-'))
            .map(Into::into)
            .collect()
    };
    let help = command("bomb_server")
        .arg("--help")
        .output()
        .unwrap()
        .stdout;
    let manual = fs::read_to_string(project_file("docs/bomb-server.md")).unwrap();
    let table: String = manual
        .lines()
        .filter(|line| line.starts_with("| `-"))
        .collect();
    let in_help = String::from_utf8(help).unwrap().replace("--bots", "--bot");
    assert_eq!(flags(&table), flags(&in_help));
}
