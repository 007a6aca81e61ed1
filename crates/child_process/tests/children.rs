//! Starts real processes, and checks what they are given and that they end.

use std::fs;
use std::io::{ErrorKind, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStdout, Stdio};
use std::time::{Duration, Instant};

use child_process::{Child, command};

fn patiently() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

fn start(line: &str) -> (Child, ChildStdout) {
    let mut child = Child::spawn(command(line).stdout(Stdio::piped())).unwrap();
    let stdout = child.take_stdout().unwrap();
    (child, stdout)
}

/// Returns only once every process that holds the pipe is gone.
fn rest(mut stdout: ChildStdout) -> String {
    let mut text = String::new();
    stdout.read_to_string(&mut text).unwrap();
    text
}

fn output(line: &str) -> String {
    let (_child, stdout) = start(line);
    rest(stdout)
}

#[test]
fn a_line_is_split_or_given_to_the_shell() {
    assert_eq!(output(" echo  a\tb "), "a b\n");
    assert_eq!(output("echo 'a  b' | tr a c"), "c  b\n");
    assert_eq!(output("WORD=set printenv WORD"), "set\n");
    assert_eq!(output("exec echo a"), "a\n");
}

#[test]
fn a_script_runs_with_an_odd_path_and_no_first_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mon b\u{f4}t (2)");
    fs::write(&path, "echo ran\n").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(output(path.to_str().unwrap()), "ran\n");
}

#[test]
fn a_missing_program_is_an_error() {
    for line in ["", "  ", "./no-such-bot --flag"] {
        assert_eq!(
            Child::spawn(&mut command(line)).unwrap_err().kind(),
            ErrorKind::NotFound
        );
    }
}

#[test]
fn finishing_gives_the_status_and_ends_the_group() {
    let (child, stdout) = start("(sleep 60; echo survived) & exit 3");
    assert_eq!(child.finish(patiently()).unwrap().code(), Some(3));
    assert_eq!(rest(stdout), "");
}

#[test]
fn a_child_that_outstays_the_deadline_is_killed() {
    let (child, stdout) = start("sleep 60; echo survived");
    assert!(!child.has_exited());
    assert_eq!(child.finish(Instant::now()), None);
    assert_eq!(rest(stdout), "");
}

#[test]
fn dropping_ends_a_group_that_ignores_sigterm() {
    let (child, mut stdout) = start("trap '' TERM; (sleep 60; echo survived) & echo; wait");
    stdout.read_exact(&mut [0]).unwrap();
    child.terminate();
    drop(child);
    assert_eq!(rest(stdout), "");
}

#[test]
fn terminating_sends_sigterm() {
    let (child, _stdout) = start("sleep 60");
    child.terminate();
    assert_eq!(
        child.finish(patiently()).unwrap().signal(),
        Some(libc::SIGTERM)
    );
}
