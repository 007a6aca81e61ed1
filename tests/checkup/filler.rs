//! Filler players, in both dialects.

use std::fs;
use std::os::unix::fs::symlink;

use gridarena_tests::program;

use super::clinic::{Clinic, IMPATIENT, Report, UNHURRIED, examine, ours, planted};

/// The overall checks run all the others, of which this leaves just the start.
const HURRIED: &[&str] = &["--time", "60", "--budget", "0.01"];

fn filler(traits: &str, flags: &[&str]) -> Report {
    examine("filler", &planted("player.py", traits), flags)
}

fn anfield(traits: &str, flags: &[&str]) -> Report {
    examine("anfield", &planted("player.py", traits), flags)
}

blames! {
    no_flush: filler("no-flush", IMPATIENT, "first-move") => "no-flush";
    no_newline: filler("no-newline", IMPATIENT, "first-move") => "no-newline";
    reading_ahead: filler("reads-ahead", IMPATIENT, "first-move") => "reads-too-much";
    a_reply_on_stderr: anfield("to-stderr", IMPATIENT, "first-move") => "reply-on-stderr";
    a_hang: filler("hangs", IMPATIENT, "first-move") => "timeout";
    a_flood: filler("floods", UNHURRIED, "first-move") => "stray-output";
    debugging_output: filler("debug", UNHURRIED, "seat-1") => "stray-output";
    later_debugging_output: anfield("debug-later", UNHURRIED, "seat-1") => "stray-output";
    two_replies: filler("twice", UNHURRIED, "first-move") => "stray-output";
    a_comma: filler("comma", UNHURRIED, "first-move") => "malformed-reply";
    a_sloppy_reply_at_01_edu: anfield("sloppy", UNHURRIED, "first-move") => "malformed-reply";
    several_writes_at_01_edu: anfield("several-writes", HURRIED) => "several-writes";
    swapped_at_42: filler("swapped", UNHURRIED, "seat-2") => "swapped";
    swapped_at_01_edu: anfield("swapped", UNHURRIED, "first-move") => "swapped";
    a_swapped_size: anfield("size-swapped", IMPATIENT, "first-move") => "size-swapped";
    counting_from_one: filler("from-one", UNHURRIED, "seat-1") => "shifted";
    the_other_schools_pieces: anfield("only-stars", UNHURRIED, "first-move") => "other-dialect";
    always_player_one: filler("always-first", UNHURRIED, "seat-1,seat-2") => "wrong-seat";
    one_turn_only: filler("one-turn", UNHURRIED, "seat-1") => "exits-early";
    a_crash_after_some_turns: filler("crashes-later", UNHURRIED, "seat-1") => "earlier-turns";
    no_negative_offsets: filler("no-negatives", UNHURRIED, "negative-offset") => "negative-offset";
    negatives_misprinted: filler("bad-itoa", UNHURRIED, "negative-offset") => "negative-offset";
    giving_up: filler("gives-up", UNHURRIED, "first-move") => "gives-up";
    a_row_number_taken_for_a_cell: filler("short-margin", UNHURRIED, "counting") => "shifted";
    a_short_loop: anfield("short-loop", UNHURRIED, "edges") => "edge";
    no_overhang: filler("no-overhang", UNHURRIED, "edges") => "overhang";
    a_forgotten_offset: anfield("trims", UNHURRIED, "seat-1") => "trimmed-piece";
    an_incomplete_search: filler("first-star", UNHURRIED, "hard-to-find") => "missed-move";
    wrapping: filler("wraps", UNHURRIED, "edges") => "off-board";
    overlapping: anfield("overlaps", UNHURRIED, "seat-1") => "overlap";
    covering_the_opponent: filler("covers-opponent", UNHURRIED, "hard-to-find") => "covers-opponent";
    upper_case_only: filler("upper-case-only", UNHURRIED, "lower-case") => "lower-case";
    lower_case_as_free: anfield("lower-case-is-free", UNHURRIED, "lower-case") => "lower-case";
    one_read_for_a_turn: filler("one-read", IMPATIENT, "chunks") => "chunks";
    silence_when_stuck: anfield("silent-when-stuck", IMPATIENT, "no-legal-move") => "no-legal-move";
    spinning_at_the_end: anfield("spins-at-end", UNHURRIED, "end-of-input") => "ignores-end-of-input";
    a_crash_at_the_end: filler("crashes-at-end", UNHURRIED, "end-of-input") => "crash-at-end-of-input";
    a_small_array: filler("small-array", UNHURRIED, "largest-map") => "large-map";
    slow_on_the_largest_map: filler("hangs-when-large", IMPATIENT, "largest-map") => "timeout";
    a_fault_that_comes_and_goes: filler("quits-once", UNHURRIED, "seat-2") => "unsteady";
    a_path_of_its_own: filler("own-path", UNHURRIED, "first-move") => "own-path";
    a_hoard: filler("hoards", &["--memory", "40", "--budget", "600"][..]) => "memory";
}

#[test]
fn correct_players_pass_however_odd() {
    filler("several-writes sloppy slow-start remembers", UNHURRIED).assert_passes();
    let report = anfield("random leaves-when-stuck chatty", UNHURRIED);
    report.assert_passes();
    assert_eq!(report.check("stderr")["status"], "warn");
}

#[test]
fn one_missed_deadline_is_no_failure() {
    let report = filler("stalls-once", &[IMPATIENT, &["--only", "seat-2"]].concat());
    report.assert_passes();
    assert_eq!(report.check("seat-2")["status"], "warn");
}

#[test]
fn the_audit_keeps_to_the_budget() {
    let clinic = Clinic::new();
    fs::create_dir(clinic.path("robots")).unwrap();
    symlink(program("filler_player"), clinic.path("robots/wall_e")).unwrap();
    let flags = [
        "--robots",
        "robots",
        "--time",
        "600",
        "--budget",
        "0.5",
        "--only",
        "audit-wall_e",
    ];
    let report = clinic.examine("anfield", &planted("player.py", "hangs-later"), &flags);
    let message = report.check("audit-wall_e")["message"].as_str().unwrap();
    assert!(message.contains("longer than --budget"), "{message}");
}

#[test]
fn our_player_passes() {
    for kind in ["filler", "anfield"] {
        examine(kind, &ours("filler_player", "--level medium"), UNHURRIED).assert_passes();
    }
}

#[test]
fn a_failure_is_shrunk_and_can_be_repeated() {
    let check = "negative-offset";
    let report = filler("no-negatives", &[UNHURRIED, &["--only", check]].concat());
    let input = report.input(check);
    assert_eq!(input.matches("Plateau").count(), 1);
    assert!(!input.contains("Plateau 15 17"), "{input}");
    assert_eq!(report.run(check, "repeat"), "0 0\n");
    assert!(
        report
            .run(check, "recheck")
            .contains("FAIL  negative-offset")
    );
}

#[test]
fn the_audit_gives_a_chance_for_each_robot() {
    let clinic = Clinic::new();
    fs::create_dir(clinic.path("robots")).unwrap();
    symlink(program("filler_player"), clinic.path("robots/wall_e")).unwrap();
    let flags = [
        "--robots",
        "robots",
        "--games",
        "2",
        "--only",
        "audit-wall_e,audit-bender",
    ];
    let quitter = planted("player.py", "one-turn");
    let report = clinic.examine("anfield", &quitter, &[UNHURRIED, &flags].concat());
    let message = report.check("audit-wall_e")["message"].as_str().unwrap();
    assert!(
        message.starts_with("2% chance of winning 4 of 5"),
        "{message}"
    );
    assert!(
        message.contains("won 0 of 2 on map00; it erred in 2 games"),
        "{message}"
    );
    assert_eq!(report.check("audit-bender")["status"], "skip");
}
