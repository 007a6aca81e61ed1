//! A person at the keyboard, and what a client sees of it.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use gridarena_tests::bomb::{Client, Server};
use gridarena_tests::program;
use rustix::process::Signal;
use serde_json::Value;

use super::table::*;
use super::terminal::Terminal;

const ENTER: &str = "\r";
const ESCAPE: &str = "\x1b";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const F5: &str = "\x1b[15~";

/// Two equal rooms, so that it doesn't matter who gets which.
const ROOMS: &str = "999999\n2x7\np..+p..\n...+...\n";

fn join(terminal: &mut Terminal, name: &str) -> Client {
    let mut client = Client::connect(terminal.address());
    client.send(format!("JSON\nNAME {name}\n"));
    client
}

/// Reads messages until one `fits`.
fn watch_until(client: &mut Client, fits: impl Fn(&Value) -> bool) -> Value {
    loop {
        let message: Value = serde_json::from_str(&client.message()).unwrap();
        if fits(&message) {
            return message;
        }
    }
}

fn is_round_end(message: &Value) -> bool {
    message["type"] == "round end"
}

/// Whether a state shows the human at this place in its room.
fn human_at(x: u64, y: u64) -> impl Fn(&Value) -> bool {
    move |state| {
        let human = &state["players"][0];
        human["x"].as_u64().map(|x| x % 4) == Some(x) && human["y"] == y
    }
}

#[test]
fn a_person_moves_bombs_pauses_restarts_and_stops() {
    let mut terminal = Terminal::start(ROOMS, "--human --tick-ms 20 --rounds 2");
    let mut watcher = join(&mut terminal, "watcher");
    terminal.wait_for("watcher");
    terminal.press(ENTER);
    terminal.wait_for("Round 1/2");
    for (key, x, y) in [
        (RIGHT, 1, 0),
        (DOWN, 1, 1),
        (LEFT, 0, 1),
        (UP, 0, 0),
        (DOWN, 0, 1),
    ] {
        terminal.press(key);
        watch_until(&mut watcher, human_at(x, y));
    }
    watcher.send("SAY \x1b[?1049lhi\n");
    terminal.wait_for("watcher: ?[?1049lhi");

    terminal.press(F5);
    watch_until(&mut watcher, is_round_end);
    assert!(human_at(0, 0)(&state(&mut watcher)));

    terminal.press(" ");
    terminal.wait_for("PAUSED");
    watcher.skip_waiting();
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(watcher.skip_waiting(), 0);
    terminal.press("p");

    for backspace in ["\x7f", "\x08"] {
        terminal.wait_for("tick ");
        terminal.press(backspace);
        let state = watch_until(&mut watcher, |state| state["bombs"][0]["state"] == 4);
        assert_eq!(state["bombs"][0]["x"], state["players"][0]["x"]);
        watch_until(&mut watcher, is_round_end);
        if backspace == "\x7f" {
            watch_until(&mut watcher, human_at(0, 0));
            terminal.wait_for("Round 2/2");
        }
    }
    terminal.wait_for("watcher won!");

    terminal.press(ENTER);
    state(&mut watcher);
    terminal.wait_for("Round 1/2");
    terminal.press(ESCAPE);
    watch_until(&mut watcher, is_round_end);
    terminal.wait_for("Lobby");
    terminal.press("q");
    assert!(terminal.wait_for_exit().success() && terminal.shows_the_shell_again());
    assert_eq!(watcher.message(), "");
}

#[test]
fn the_lobby_seats_kicks_and_finds_new_maps() {
    program("bomb_bot");
    let mut terminal = Terminal::start(THREE_CELLS, "");
    let mut visitor = join(&mut terminal, "visitor");
    terminal.wait_for("visitor");
    for (keys, shown) in [
        ("h", "Players 2/3"),
        ("llb", "easy1      launched"),
        ("b", "No seat is free"),
        ("t", "TURBO, 80 ms"),
    ] {
        terminal.press(keys);
        terminal.wait_for(shown);
    }
    assert_eq!(Client::connect(terminal.address()).message(), "");
    terminal.press("\tk");
    assert_eq!(visitor.message(), "");
    terminal.press("h");
    terminal.wait_for("Players 1/3");

    fs::write(terminal.folder.path().join("maps/z.map"), "9\n1x2\np?\n").unwrap();
    terminal.wait_for("! maps/z.map");
    terminal.press(DOWN);
    terminal.wait_for("line 3: '?'");
    fs::write(terminal.folder.path().join("maps/z.map"), "77\n1x2\npp\n").unwrap();
    terminal.wait_for("sudden death at 77");
    terminal.press(ENTER);
    terminal.wait_for("  z ");
    terminal.press("\x03");
    assert!(terminal.wait_for_exit().success() && terminal.shows_the_shell_again());
}

#[test]
fn the_picture_follows_a_resize_and_a_signal_restores_the_terminal() {
    for signal in [Signal::INT, Signal::TERM] {
        let wide = format!("999\n1x70\np{}\n", ".".repeat(69));
        let mut terminal = Terminal::start(&wide, "--human --players 1");
        terminal.wait_for("too small");
        terminal.resize(180, 30);
        terminal.wait_for("wins");
        terminal.signal(signal);
        assert_eq!(terminal.wait_for_exit().signal(), Some(signal.as_raw()));
        assert!(terminal.shows_the_shell_again());
    }
}

#[test]
fn a_key_that_means_nothing_holds_up_no_other() {
    let mut terminal = Terminal::start(THREE_CELLS, "");
    terminal.address();
    // Keypad 5, and Alt+[.
    terminal.press("\x1b[Et\x1b[");
    terminal.wait_for("TURBO, 80 ms");
    terminal.press("\x03");
    assert!(terminal.wait_for_exit().success() && terminal.shows_the_shell_again());
}

#[test]
fn a_stopped_terminal_neither_delays_nor_changes_the_game() {
    let map = "5\n3x5\np.#..\n.+.+.\n..#..\n";
    let flags = "--lockstep --tick-ms 600000 --seed 9 --players 1 --rounds 3";
    let headless = Server::start(map, flags);
    let expected = headless.join("x").play_out(|_| "DOWN\n");
    assert_eq!(expected.last().unwrap(), ROUND_END);

    let mut terminal = Terminal::start(map, flags);
    terminal.address();
    terminal.freeze();
    let mut client = join(&mut terminal, "x");
    for message in expected {
        assert_eq!(client.message(), message);
        if message.contains("status update") {
            client.send("DOWN\n");
        }
    }
    terminal.signal(Signal::TERM);
    assert_eq!(
        terminal.wait_for_exit().signal(),
        Some(Signal::TERM.as_raw())
    );
}
