//! Labels, private seats, and bots on stdin and stdout.

use std::net::TcpStream;

use serde_json::json;

use super::table::*;

/// A bot in text on stdin and stdout, which lays a bomb whenever it can.
const SHELL_BOT: &str =
    r#"stdio:echo NAME sh; while read -r line; do [ "$line" = ENDMAP ] && echo BOMB; done"#;

#[test]
fn a_label_is_the_name_whatever_the_bot_says() {
    let long = format!("version-2.0+fix:{}", bad("name:x note:hi answer:BOMB%0A"));
    let flags = "--lockstep --tick-ms 600000 --rounds 1 --seed 1";
    let exit = with_bots(TWO_CELLS, flags, &[&long, &bad("name:y play")]).wait();
    let table = "rank  name             wins  points\n   \
                 1  y                   1       0\n   \
                 2  version-2.0+fix     0       0\n";
    assert!(exit.stdout.ends_with(table), "{}", exit.stdout);
    assert_eq!(exit.stderr, "bomb_server: [version-2.0+fix] hi\n");
}

#[test]
fn a_bot_on_stdio_plays_beside_one_on_a_socket() {
    let flags = format!("{IN_STEP} --startup 600");
    let result = result(&with_bots(TWO_CELLS, &flags, &[SHELL_BOT, &bad("name:x play")]).wait());
    assert_eq!(column(&result, "name"), json!(["sh", "x"]));
    assert_eq!(column(&result, "wins"), json!([0, 6]));
    assert_eq!(column(&result, "moves"), json!([36, 36]));
}

#[test]
fn a_bot_on_stdio_need_not_speak_first_and_gets_states_larger_than_a_pipe() {
    let wall = "+".repeat(256) + "\n";
    let huge = format!("99\n256x256\np{}\n{}", "+".repeat(255), wall.repeat(255));
    let silent = SHELL_BOT.replace("echo NAME sh;", "");
    let result = result(&with_bots(&huge, &format!("{IN_STEP} --rounds 1"), &[&silent]).wait());
    assert_eq!(column(&result, "moves"), json!([6]));
}

#[test]
fn a_launch_failure_starts_with_its_seat() {
    for (bot, cause) in [
        ("x:./no/such/bot", "cannot start the bot \"./no/such/bot\""),
        ("stdio:./no/such/bot", "cannot start"),
        ("stdio:echo oops >&2; exit 2", "the bot"),
    ] {
        let flags = "--json --private-seats --startup 600";
        let exit = with_bots(TWO_CELLS, flags, &[&bad("name:x play"), bot]).wait();
        assert_eq!((exit.status.code(), &*exit.stdout), (Some(1), ""));
        let last = exit.stderr.lines().last().unwrap();
        assert!(
            last.starts_with(&format!("bomb_server: seat 1: {cause}")),
            "{last}"
        );
    }
}

#[test]
fn a_private_seat_has_its_own_port_and_nobody_else_joins() {
    let folder = tempfile::tempdir().unwrap();
    let gate = folder.path().join("gate");
    let bot = format!(
        "echo port $BOMB_PORT >&2; until [ -e '{}' ]; do sleep 0.05; done; exec {}",
        gate.display(),
        bad("name:x read note:playing hang")
    );
    let flags = format!("{IN_STEP} --private-seats --connect-ms 600000");
    let mut server = with_bots(THREE_CELLS, &flags, &[&format!("x:{bot}")]);
    let remark = server.await_remark("[x] port ");
    let port: u16 = remark.rsplit(' ').next().unwrap().parse().unwrap();
    assert_ne!(port, server.address.port());
    assert_turned_away(TcpStream::connect(server.address).unwrap());
    std::fs::write(gate, "").unwrap();
    server.await_remark("[x] playing");
}
