//! fillit solvers.

use super::clinic::{IMPATIENT, Report, UNHURRIED, examine, ours, planted};

/// The budget sets the time after which a puzzle counts as slow.
const LARGE_PUZZLES: &[&str] = &["--time", "60", "--budget", "24", "--only", "large-puzzles"];

/// The planted solver is slow, and so is Python's start, so each test runs just some checks.
fn solver(traits: &str, checks: &str) -> Report {
    examine(
        "fillit",
        &planted("solver.py", traits),
        &[UNHURRIED, &["--only", checks]].concat(),
    )
}

fn impatient(traits: &str, flags: &[&str]) -> Report {
    examine("fillit", &planted("solver.py", traits), flags)
}

blames! {
    a_hang: impatient("hangs", IMPATIENT) => "hang";
    debugging_output: solver("debug", "one-piece") => "stray-output";
    a_missing_shape: solver("no-t", "one-piece") => "refuses-valid";
    pieces_left_in_place: solver("unmoved", "one-piece,anywhere-in-box") => "position-in-box";
    columns_first: solver("columns-first", "anywhere-in-box") => "wrong-order";
    two_pairs: solver("pairs", "two-pairs,disjoint") => "accepts-invalid";
    a_trailing_empty_line: solver("trailing-line", "trailing-empty-line") => "accepts-invalid";
    the_error_on_stderr: solver("error-on-stderr", "empty,crlf") => "error-on-stderr";
    another_error_text: solver("capital-error", "empty") => "error-text";
    no_check_after_open: solver("no-open-check", "missing-file,folder") => "crash";
    no_usage: solver("no-usage", "usage") => "usage";
    a_fault_that_comes_and_goes: solver("errs-once", "large-puzzles") => "unsteady";
    a_limit_of_25: impatient("only-25", LARGE_PUZZLES) => "refuses-valid";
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
    solver("explains", "one-piece,large-puzzles,usage,too-many-pieces").assert_passes();
}

#[test]
fn slow_is_not_wrong() {
    let report = impatient("slow", LARGE_PUZZLES);
    report.assert_passes();
    assert_eq!(report.check("large-puzzles")["status"], "warn");
}

#[test]
fn a_wrong_puzzle_is_shrunk_and_can_be_repeated() {
    let check = "anywhere-in-box";
    let report = solver("starts-large", check);
    report.assert_blames("not-smallest");
    assert_eq!(report.input(check).matches('#').count(), 3 * 4);
    assert_eq!(report.run(check, "repeat").lines().count(), 5);
}
