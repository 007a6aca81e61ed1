//! replay in a real pseudo-terminal.

use std::fs::File;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;

use gridarena_tests::terminal::Terminal;
use rustix::process::Signal;

use super::desk::Desk;
use super::replay::play;

const KEYPAD_5: &str = "\x1b[E";
const ALT_BRACKET: &str = "\x1b[";

fn desk_with_a_game() -> Desk {
    let desk = Desk::new();
    play(
        &desk,
        "maps/filler/map00",
        "./bad_bot filler play",
        "./bad_bot filler play:5 segfault",
        "",
    );
    desk
}

#[test]
fn it_follows_a_pipe_and_takes_keys_from_the_terminal() {
    let desk = desk_with_a_game();
    let game = desk.read("game");
    let (start, rest) = game.split_at(game.match_indices("Piece").nth(4).unwrap().0);
    desk.run("mkfifo pipe");
    let mut terminal = Terminal::start(&mut desk.shell("exec ./replay < pipe"));
    let mut pipe = File::options().write(true).open(desk.path("pipe")).unwrap();
    pipe.write_all(start.as_bytes()).unwrap();
    terminal.wait_for("turn 4 of 4+");
    terminal.press("\x1b[D");
    terminal.wait_for("turn 3 of 4+  paused");

    pipe.write_all(rest.as_bytes()).unwrap();
    drop(pipe);
    let turns = game.matches("Piece").count();
    terminal.wait_for(&format!("turn 3 of {turns}  paused"));
    terminal.press("12\r");
    terminal.wait_for("(Segfault)");
    terminal.press("++++++ ");
    terminal.wait_for("O wins");
    terminal.press("q");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.shell_screen().unwrap(), "");
}

#[test]
fn a_signal_restores_the_terminal() {
    let desk = desk_with_a_game();
    for signal in [Signal::INT, Signal::TERM] {
        let mut terminal = Terminal::start(&mut desk.shell("exec ./replay game"));
        terminal.wait_for("Space pause");
        terminal.press(KEYPAD_5);
        terminal.signal(signal);
        assert_eq!(terminal.wait_for_exit().signal(), Some(signal.as_raw()));
        assert!(terminal.shell_screen().is_some());
    }
}

#[test]
fn a_signal_restores_the_modes_of_a_stopped_terminal() {
    let desk = desk_with_a_game();
    let mut terminal = Terminal::start(&mut desk.shell("exec ./replay game"));
    terminal.wait_for("Space pause");
    terminal.freeze();
    terminal.press("\x0c");
    terminal.signal(Signal::TERM);
    assert_eq!(
        terminal.wait_for_exit().signal(),
        Some(Signal::TERM.as_raw())
    );
}

#[test]
fn a_key_that_means_nothing_does_not_stop_the_game() {
    let desk = desk_with_a_game();
    for key in [KEYPAD_5, ALT_BRACKET] {
        let mut terminal = Terminal::start(&mut desk.shell("exec ./replay game"));
        terminal.wait_for("Space pause");
        terminal.press(&format!("+++{key}"));
        terminal.wait_for("O wins");
        terminal.press("\x03");
        assert!(terminal.wait_for_exit().success());
    }
}

#[test]
fn with_no_game_it_says_so_and_leaves_the_screen_alone() {
    let desk = Desk::new();
    for (command, cause) in [
        ("./replay", "name a file"),
        ("echo | ./replay", "expected a board"),
    ] {
        let mut terminal = Terminal::start(&mut desk.shell(command));
        assert!(!terminal.wait_for_exit().success());
        assert!(terminal.shell_screen().unwrap().contains(cause));
    }
}
