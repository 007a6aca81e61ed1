//! Connections that come and go at the wrong time.

use std::net::{Shutdown, TcpStream};
use std::process::Command;
use std::thread;

use gridarena_tests::bomb::{Client, Server};
use gridarena_tests::program;
use serde_json::json;

use super::table::*;

/// Hangs up, and waits until the server has done so too.
fn leave(client: Client) {
    client.socket().shutdown(Shutdown::Write).unwrap();
    client.play_out(|_| "");
}

#[test]
fn leaving_the_lobby_frees_the_seat_and_the_id() {
    let server = Server::start(TWO_CELLS, IN_STEP);
    leave(server.join("gone"));
    let (mut first, mut second) = (server.join("first"), server.join("second"));
    assert_eq!(state(&mut first)["players"][0]["id"], 1);
    assert_eq!(state(&mut second)["players"][0]["id"], 0);
}

#[test]
fn a_leaver_dies_and_the_game_waits_for_its_return() {
    let mut server = Server::start(TWO_CELLS, &format!("{IN_STEP} --rounds 2"));
    let (mut leaver, stayer) = (server.join("leaver"), server.join("stayer"));
    let stayer = thread::spawn(|| stayer.play_out(|_| "WAIT\n"));
    state(&mut leaver);
    drop(leaver);
    server.await_remark("waiting for another");
    let second_round = server.join("again").play_out(|_| "BOMB\n");
    assert!(second_round[0].contains(r#""id": 0"#));
    assert_eq!(stayer.join().unwrap()[1], ROUND_END);

    let result = result(&server.wait());
    assert_eq!(
        column(&result, "name"),
        json!(["leaver", "stayer", "again"])
    );
    assert_eq!(column(&result, "wins"), json!([0, 2, 0]));
    assert_eq!(
        column(&result, "ended"),
        json!(["crashed", "finished", "finished"])
    );
}

#[test]
fn seats_change_hands_in_the_pause() {
    let mut server = Server::start(TWO_CELLS, "--tick-ms 10 --rounds 3 --json");
    let (mut stayer, mut leaver) = (server.join("stayer"), server.join("leaver"));
    leaver.send("BOMB\n");
    while leaver.message() != ROUND_END {}
    drop(leaver);
    server.await_remark("waiting for another");
    let _newcomer = server.join("newcomer");
    while stayer.message() != ROUND_END {}
    let others = &state(&mut stayer)["players"];
    assert_eq!(
        (others.as_array().unwrap().len(), &others[0]["id"]),
        (1, &json!(1))
    );
}

#[test]
fn a_burst_during_a_round_is_turned_away_with_no_bytes() {
    let server = Server::start(THREE_CELLS, &format!("{IN_STEP} --players 1 --rounds 1"));
    let player = server.join("player");
    // In waves, since the test may itself have only 256 descriptors.
    for _ in 0..10 {
        let wave = Vec::from_iter((0..100).map(|_| TcpStream::connect(server.address).unwrap()));
        wave.into_iter().for_each(assert_turned_away);
    }
    assert_eq!(player.play_out(|_| "BOMB\n").len(), 8);
}

#[test]
fn a_server_out_of_descriptors_refuses_and_recovers() {
    let mut command = Command::new("sh");
    let script =
        format!("ulimit -n 32; exec \"$0\" --listen 127.0.0.1:0 --map - {IN_STEP} --players 100");
    command.args(["-c", &script]).arg(program("bomb_server"));
    let server = Server::start_with(command, &format!("500\n1x100\n{}\n", "p".repeat(100)));

    let mut seated = Vec::from_iter((0..32).map(|_| Client::connect(server.address)));
    for _ in 0..1000 {
        assert_turned_away(TcpStream::connect(server.address).unwrap());
    }
    leave(seated.swap_remove(0));
    let newcomer = Client::connect(server.address);
    assert_turned_away(TcpStream::connect(server.address).unwrap());
    newcomer.socket().set_nonblocking(true).unwrap();
    assert!(
        newcomer.socket().peek(&mut [0]).is_err(),
        "the newcomer was turned away too"
    );
}
