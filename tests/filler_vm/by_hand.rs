//! `filler_human`, in a real terminal and under both referees.

use std::os::unix::process::ExitStatusExt;

use gridarena_tests::terminal::Terminal;
use gridarena_tests::{command, program};
use predicates::str::contains;
use rustix::process::Signal;

use super::table::{GOOD, Table};

const UP: &str = "\x1b[A";

/// A game with a person in the seat of `flag`, once it is that person's turn.
fn sit_down(table: &Table, flag: &str, more: &[&str]) -> Terminal {
    let human = program("filler_human");
    let args = [
        "-q",
        "--record",
        "record",
        "-p1",
        GOOD,
        "-p2",
        GOOD,
        flag,
        human.to_str().unwrap(),
    ];
    let mut terminal = Terminal::start(&mut table.referee(&[&args, more].concat()));
    terminal.wait_for("is legal: place");
    terminal
}

fn resign(terminal: &mut Terminal) -> String {
    terminal.press("q");
    terminal.wait_for("again to resign");
    terminal.press("q");
    terminal.wait_for_exit();
    terminal.shell_screen().expect("the screen is given back")
}

#[test]
fn an_illegal_place_is_refused_and_a_hint_can_be_played_in_either_seat_of_either_school() {
    program("filler_player");
    for (table, flag, reply) in [
        (Table::new(), "-p1", "<got (O): ["),
        (Table::anfield(), "-p2", "-> Answer ($): "),
    ] {
        let mut terminal = sit_down(&table, flag, &[]);
        terminal.press(&format!("{}\r", UP.repeat(5)));
        terminal.wait_for("Refused: the piece covers 0");
        terminal.press("\t");
        terminal.wait_for("is legal: place 1 of");
        terminal.press("h");
        let screen = terminal.wait_for("Hint: filler_player would play");
        terminal.press("\r");
        terminal.wait_for("Move 2");
        resign(&mut terminal);

        let record = table.read("record");
        let played = record
            .lines()
            .find_map(|line| line.strip_prefix(reply))
            .unwrap();
        assert!(
            screen.contains(&format!("would play {}", played.replace([',', ']'], ""))),
            "{screen}"
        );
    }
}

#[test]
fn the_mouse_moves_the_piece_and_a_click_puts_it_down() {
    let table = Table::with_map(".O..\n...X\n");
    let mut terminal = sit_down(&table, "-p1", &[]);
    // The board is in the middle of the 58 columns beside the panels, so this is the top of its third column.
    terminal.press("\x1b[<35;31;11M");
    terminal.wait_for("0 2 is not legal");
    terminal.press("\x1b[<35;28;11M\x1b[<0;28;11M");
    terminal.wait_for("Move 2");
    terminal.press("\x03");
    assert_eq!(
        terminal.wait_for_exit().signal(),
        Some(Signal::INT.as_raw())
    );
    assert!(terminal.shell_screen().is_some());
    assert!(table.read("record").contains("<got (O): [0, 1]"));
}

#[test]
fn a_game_played_to_its_end_leaves_the_scores_on_the_screen() {
    let table = Table::with("game_engine", "@....\n.....\n$...$\n");
    let mut terminal = sit_down(&table, "-p1", &[]);
    terminal.press("\r");
    terminal.wait_for("fits nowhere");
    terminal.press("\r");
    terminal.wait_for_exit();
    assert!(
        terminal
            .shell_screen()
            .unwrap()
            .contains("filler_human): 2\n")
    );
}

#[test]
fn a_board_larger_than_the_window_scrolls_and_any_window_will_do() {
    let table = Table::huge();
    let mut terminal = sit_down(&table, "-p1", &["--stop-when-decided"]);
    for (cols, rows) in [(1, 1), (30, 3), (100, 30)] {
        terminal.resize(cols, rows);
        terminal.press(UP);
    }
    terminal.press("\t\r");
    terminal.wait_for("Move 2");
    assert!(resign(&mut terminal).contains("== O fin: 1"));
}

#[test]
fn input_that_is_no_turn_is_an_error() {
    let mut human = command("filler_human");
    human
        .write_stdin("hello\n")
        .assert()
        .failure()
        .stderr(contains("stdin: line 1: expected"));
}
