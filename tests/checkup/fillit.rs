//! fillit solvers.

use std::fs;
use std::thread::available_parallelism;

use super::clinic::{Clinic, IMPATIENT, Report, UNHURRIED, examine, ours, planted_solver};

/// The budget sets the time after which a puzzle counts as slow.
const LARGE_PUZZLES: &[&str] = &["--time", "60", "--budget", "8", "--only", "large-puzzles"];

fn solver(traits: &str, flags: &[&str]) -> Report {
    examine("fillit", &planted_solver(traits), flags)
}

fn only(traits: &str, checks: &str) -> Report {
    solver(traits, &[UNHURRIED, &["--only", checks]].concat())
}

blames! {
    a_hang: solver("hangs", IMPATIENT, "one-piece,empty") => "hang";
    debugging_output: solver("debug", UNHURRIED, "one-piece") => "stray-output";
    a_missing_shape: solver("no-t", UNHURRIED, "one-piece") => "refuses-valid";
    pieces_left_in_place: solver("unmoved", UNHURRIED, "one-piece,anywhere-in-box") => "position-in-box";
    columns_first: solver("columns-first", UNHURRIED, "anywhere-in-box") => "wrong-order";
    two_pairs: solver("pairs", UNHURRIED, "two-pairs,disjoint") => "accepts-invalid";
    a_trailing_empty_line: solver("trailing-line", UNHURRIED, "trailing-empty-line") => "accepts-invalid";
    the_error_on_stderr: solver("error-on-stderr", UNHURRIED, "empty,crlf") => "error-on-stderr";
    another_error_text: solver("capital-error", UNHURRIED, "empty") => "error-text";
    no_check_after_open: solver("no-open-check", UNHURRIED, "missing-file,folder") => "crash";
    no_usage: solver("no-usage", UNHURRIED, "usage") => "usage";
    a_fault_that_comes_and_goes: solver("errs-once", UNHURRIED, "large-puzzles") => "unsteady";
    a_limit_of_25: solver("only-25", UNHURRIED, "large-puzzles") => "refuses-valid";
}

#[test]
fn our_solver_passes() {
    let report = examine("fillit", &ours("fillit", ""), UNHURRIED);
    report.assert_passes();
    let times = report.check("speed")["message"].as_str().unwrap();
    assert_eq!(
        times.lines().filter(|row| row.ends_with(" s")).count(),
        8,
        "{times}"
    );
}

#[test]
fn plain_backtracking_gives_our_answers() {
    only("explains", "one-piece,large-puzzles,usage,too-many-pieces").assert_passes();
}

#[test]
fn slow_is_not_wrong() {
    let report = solver("slow", LARGE_PUZZLES);
    report.assert_passes();
    assert_eq!(report.check("large-puzzles")["status"], "warn");
}

#[test]
fn a_wrong_puzzle_is_shrunk_and_can_be_repeated() {
    let check = "anywhere-in-box";
    let report = only("starts-large", check);
    report.assert_blames("not-smallest");
    assert_eq!(report.input(check).matches('#').count(), 3 * 4);
    assert_eq!(report.run(check, "repeat").lines().count(), 5);
}

#[test]
fn a_timeout_counts_only_if_it_comes_again_alone() {
    only("stalls-once", "small-puzzles").assert_passes();
}

#[test]
fn a_wrong_first_answer_stops_no_other_check() {
    let report = only("starts-at-4", "large-puzzles,empty");
    report.assert_blames("not-smallest");
    for check in ["large-puzzles", "empty"] {
        assert_eq!(report.check(check)["status"], "pass");
    }
}

#[test]
fn no_more_copies_run_than_there_are_cores() {
    let clinic = Clinic::new();
    let log = clinic.path("log");
    let (solver, name) = (planted_solver("right"), log.display());
    let command = format!(
        "f() {{ echo in >> '{name}'; sleep 0.05; {solver} \"$1\"; echo out >> '{name}'; }}; f"
    );
    let report = clinic.examine(
        "fillit",
        &command,
        &[UNHURRIED, &["--only", "one-piece"]].concat(),
    );
    report.assert_passes();
    let mut running = 0;
    for line in fs::read_to_string(log).unwrap().lines() {
        running = if line == "in" {
            running + 1
        } else {
            running - 1
        };
        assert!(running <= available_parallelism().unwrap().get());
    }
}
