//! Players that use the terminal, as they can under the original referees.

use std::os::unix::process::ExitStatusExt;

use gridarena_tests::terminal::Terminal;
use rustix::process::Signal;

use super::table::{GOOD, Table};

/// A player that asks for a line at the terminal before it plays.
fn asking(prompt: &str) -> String {
    format!(
        "stty -echo < /dev/tty; printf '%s?' {prompt} > /dev/tty; read line < /dev/tty; stty echo < /dev/tty; {GOOD}"
    )
}

#[test]
fn a_player_may_set_the_terminals_modes_and_read_it() {
    for table in Table::of_both_schools() {
        let args = ["--json", "-p1", GOOD, "-p2", &asking("ready")];
        let mut terminal = Terminal::start(&mut table.referee(&args));
        terminal.wait_for("ready?");
        terminal.press("\n");
        terminal.wait_for_exit();
        let screen = terminal.shell_screen().unwrap();
        assert!(screen.contains(r#""errors":[]"#), "{screen}");
    }
}

#[test]
fn a_player_gets_the_terminal_even_if_its_stop_signals_were_ignored() {
    let table = Table::new();
    let player = format!("read line < /dev/tty || exit; {GOOD}");
    let direct = table.referee(&["--json", "-p1", &player]);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap '' TTIN TTOU; exec "$0" "$@""#]);
    shell.arg(direct.get_program()).args(direct.get_args());
    shell.current_dir(direct.get_current_dir().unwrap_or(".".as_ref()));
    shell.envs(
        direct
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let mut terminal = Terminal::start(&mut shell);
    terminal.press("\n");
    terminal.wait_for_exit();
    let screen = terminal.shell_screen().unwrap();
    assert!(screen.contains(r#""errors":[]"#), "{screen}");
}

#[test]
fn ctrl_c_ends_the_referee_while_a_player_has_the_terminal() {
    let table = Table::new();
    let mut terminal = Terminal::start(&mut table.referee(&["-q", "-p1", &asking("ready")]));
    terminal.wait_for("ready?");
    terminal.press("\x03");
    assert_eq!(
        terminal.wait_for_exit().signal(),
        Some(Signal::INT.as_raw())
    );
}

#[test]
fn a_signal_to_the_referee_leaves_the_terminal_as_it_was() {
    let table = Table::new();
    let mut terminal = Terminal::start(&mut table.referee(&["-q", "-p1", &asking("ready")]));
    terminal.wait_for("ready?");
    terminal.signal(Signal::TERM);
    assert_eq!(
        terminal.wait_for_exit().signal(),
        Some(Signal::TERM.as_raw())
    );
}

#[test]
fn a_person_can_type_after_the_opponent_has_had_the_terminal() {
    let table = Table::new();
    let opponent = "read greeting; read board; stty echo < /dev/tty; echo 12 14; cat > /dev/null";
    let mut terminal = Terminal::start(&mut table.referee(&["-q", "-p2", opponent]));
    terminal.press("8 2\n9 0\nstop\n");
    terminal.wait_for("== O fin: ");
    assert!(!terminal.wait_for("== X fin: ").contains("== O fin: 0"));
}
