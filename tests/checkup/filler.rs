//! Filler players, in both dialects.

use std::fs;
use std::os::unix::fs::symlink;

use gridarena_tests::program;

use super::clinic::{Clinic, IMPATIENT, Report, UNHURRIED, examine, ours, planted};

fn filler(traits: &str, flags: &[&str]) -> Report {
    examine("filler", &planted("player.py", traits), flags)
}

fn anfield(traits: &str, flags: &[&str]) -> Report {
    examine("anfield", &planted("player.py", traits), flags)
}

blames! {
    no_flush: filler("no-flush", IMPATIENT) => "no-flush";
    no_newline: filler("no-newline", IMPATIENT) => "no-newline";
    reading_ahead: filler("reads-ahead", IMPATIENT) => "reads-too-much";
    a_reply_on_stderr: anfield("to-stderr", IMPATIENT) => "reply-on-stderr";
    a_hang: filler("hangs", IMPATIENT) => "timeout";
    a_flood: filler("floods", UNHURRIED) => "stray-output";
    debugging_output: filler("debug", UNHURRIED) => "stray-output";
    later_debugging_output: anfield("debug-later", UNHURRIED) => "stray-output";
    two_replies: filler("twice", UNHURRIED) => "stray-output";
    a_comma: filler("comma", UNHURRIED) => "malformed-reply";
    a_sloppy_reply_at_01_edu: anfield("sloppy", UNHURRIED) => "malformed-reply";
    several_writes_at_01_edu: anfield("several-writes", UNHURRIED) => "several-writes";
    swapped_at_42: filler("swapped", UNHURRIED) => "swapped";
    swapped_at_01_edu: anfield("swapped", UNHURRIED) => "swapped";
    a_swapped_size: anfield("size-swapped", IMPATIENT) => "size-swapped";
    counting_from_one: filler("from-one", UNHURRIED) => "shifted";
    the_other_schools_pieces: anfield("only-stars", UNHURRIED) => "other-dialect";
    always_player_one: filler("always-first", UNHURRIED) => "wrong-seat";
    one_turn_only: filler("one-turn", UNHURRIED) => "exits-early";
    a_crash_after_some_turns: filler("crashes-later", UNHURRIED) => "earlier-turns";
    no_negative_offsets: filler("no-negatives", UNHURRIED) => "negative-offset";
    negatives_misprinted: filler("bad-itoa", UNHURRIED) => "negative-offset";
    giving_up: filler("gives-up", UNHURRIED) => "gives-up";
    a_row_number_taken_for_a_cell: filler("short-margin", UNHURRIED) => "shifted";
    a_short_loop: anfield("short-loop", UNHURRIED) => "edge";
    no_overhang: filler("no-overhang", UNHURRIED) => "overhang";
    a_forgotten_offset: anfield("trims", UNHURRIED) => "trimmed-piece";
    an_incomplete_search: filler("first-star", UNHURRIED) => "missed-move";
    wrapping: filler("wraps", UNHURRIED) => "off-board";
    overlapping: anfield("overlaps", UNHURRIED) => "overlap";
    covering_the_opponent: filler("covers-opponent", UNHURRIED) => "covers-opponent";
    upper_case_only: filler("upper-case-only", UNHURRIED) => "lower-case";
    lower_case_as_free: anfield("lower-case-is-free", UNHURRIED) => "lower-case";
    one_read_for_a_turn: filler("one-read", IMPATIENT) => "chunks";
    silence_when_stuck: anfield("silent-when-stuck", IMPATIENT) => "no-legal-move";
    spinning_at_the_end: anfield("spins-at-end", UNHURRIED) => "ignores-end-of-input";
    a_crash_at_the_end: filler("crashes-at-end", UNHURRIED) => "crash-at-end-of-input";
    a_small_array: filler("small-array", UNHURRIED) => "large-map";
    slow_on_the_largest_map: filler("hangs-when-large", IMPATIENT) => "timeout";
    a_hoard: filler("hoards", &["--memory", "200", "--budget", "600"]) => "memory";
}

#[test]
fn correct_players_pass_however_odd() {
    filler("several-writes sloppy slow-start remembers", UNHURRIED).assert_passes();
    let report = anfield("random leaves-when-stuck chatty", UNHURRIED);
    report.assert_passes();
    assert_eq!(report.check("stderr")["status"], "warn");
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
