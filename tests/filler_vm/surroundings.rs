//! Signals, closed pipes, terminals, full disks and long runs.

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use super::table::{GOOD, Run, Table, bad};

/// Starts `referee`, and waits for a player's `note:`.
pub fn start_until_note(referee: &mut Command) -> Child {
    let mut child = referee
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn assert_dies_of(mut referee: Child, signal: Signal) {
    kill_process(Pid::from_child(&referee), signal).unwrap();
    assert_eq!(referee.wait().unwrap().signal(), Some(signal.as_raw()));
    let run = Run::from(referee.wait_with_output().unwrap());
    assert!(!run.stdout.contains("error on input"));
}

#[test]
fn a_signal_ends_the_referee_and_its_players() {
    let table = Table::new();
    let one = bad("ignore-signals read note: hang");
    let two = format!("{0} & {0}", bad("ignore-signals hang"));
    for signal in [Signal::INT, Signal::TERM] {
        let referee = start_until_note(&mut table.referee(&["-t", "0", "-p1", &one, "-p2", &two]));
        assert_dies_of(referee, signal);
        assert_eq!(table.read("filler.trace"), "seed = 1\n");
    }
}

#[test]
fn a_signal_ends_a_referee_whose_stdout_is_not_read() {
    let table = Table::huge();
    let referee = start_until_note(&mut table.referee(&["-p1", &bad("note: hang")]));
    assert_dies_of(referee, Signal::TERM);
}

#[test]
fn a_hangup_is_ignored_under_nohup() {
    let script = format!("trap '' HUP; ./filler_vm -f map -q -p1 'kill -HUP $PPID; {GOOD}'");
    assert_eq!(Table::new().shell(&script).status, Some(0));
}

#[test]
fn piping_into_head_is_quiet() {
    let run = Table::huge().shell(&format!(
        "./filler_vm -f map -p1 '{}' | head -1",
        bad("hang")
    ));
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (1, ""));
}

#[test]
fn a_trace_that_cannot_be_created_stops_the_game() {
    let run = Table::new().run(&["-p1", GOOD, "--trace", "no/such/folder"]);
    assert_eq!(
        (run.status, run.stdout.as_str()),
        (Some(252), "error:\ncan not write in filler.trace\n")
    );
    assert!(run.stderr.contains("no/such/folder"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_but_the_result_is_printed() {
    let run = Table::new().run(&["-p1", GOOD, "-p2", GOOD, "--trace", "/dev/full"]);
    assert_eq!(run.status, Some(252));
    assert!(run.stdout.contains("== X fin: "));
    assert!(run.stderr.contains("/dev/full: No space left"));
}

#[test]
fn escape_codes_reach_a_pipe_but_not_a_terminal() {
    let (table, player) = (Table::new(), bad("send:%1Bc%201%0A"));
    assert!(table.run(&["-p1", &player]).stdout.contains("[\x1bc, 1]"));

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(name.as_c_str(), flags, Mode::empty()).unwrap();
    let mut referee = table
        .referee(&["-p1", &player])
        .stdout(terminal)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut shown = String::new();
    // Linux gives an error, not end of file, once the other side has closed.
    let _ = File::from(screen).read_to_string(&mut shown);
    referee.wait().unwrap();
    assert!(shown.contains("[?c, 1]"), "{shown}");
}

#[test]
fn a_thousand_games_leave_no_process_behind() {
    let table = Table::with_map("O...\n...X\n");
    let wrapper = format!("{} & echo 0 0; echo 9 9", bad("hang"));
    let game =
        format!("./filler_vm -f map -q -s $i -p1 '{wrapper}' -p2 'echo 9 9' --trace /dev/null");
    let run = table.shell(&format!(
        "i=0; while [ $((i += 1)) -le 1000 ]; do {game}; done"
    ));
    assert_eq!(run.stdout.matches("== O fin: 1\n").count(), 1000);
}
