//! Bomb bots, over TCP and over stdin and stdout.

use std::net::TcpListener;

use super::clinic::{Report, UNHURRIED, examine, ours, planted};

/// For a fault that shows as silence at the start, where a busy machine does not stretch the time.
const IMPATIENT: &[&str] = &["--time", "4", "--budget", "600"];
/// Silence takes a dozen ticks to see.
const USUAL_TICK: &[&str] = &["--time", "60", "--budget", "600"];
/// The checks of all that a bot sent run every other, and this cuts those short.
const SHORT_GAME: &[&str] = &["--time", "60", "--budget", "0.01"];

fn tcp(traits: &str, flags: &[&str]) -> Report {
    examine(
        "bomb",
        &planted("bomber.py", traits),
        &[flags, &["--port", "0"]].concat(),
    )
}

fn stdio(traits: &str, flags: &[&str]) -> Report {
    examine(
        "bomb",
        &format!("stdio:{}", planted("bomber.py", traits)),
        flags,
    )
}

fn other(command: &str, flags: &[&str]) -> Report {
    examine("bomb", command, flags)
}

blames! {
    a_flood: other("stdio:yes", UNHURRIED) => "stray-output";
    never_connecting: tcp("never-connects", UNHURRIED) => "no-connection";
    a_forgotten_prefix: tcp("stdio-only", UNHURRIED, "connects") => "needs-stdio";
    no_name: tcp("no-name", IMPATIENT, "name") => "no-name";
    a_late_name: stdio("late-name", IMPATIENT, "name") => "late-name";
    no_flush_on_stdio: stdio("no-flush", IMPATIENT) => "no-flush";
    no_flush_on_tcp: tcp("no-flush", IMPATIENT) => "no-flush";
    json_without_asking: tcp("unasked-json", UNHURRIED, "round-end") => "expects-json";
    two_answers: tcp("twice", UNHURRIED, "answers-once,round-end") => "answers-twice";
    skipped_states: tcp("skips", USUAL_TICK, "answers-once") => "skips-states";
    slow_answers: tcp("slow", &["--budget", "1"][..]) => "too-slow";
    lower_case: tcp("lower-case", SHORT_GAME) => "lower-case-command";
    an_unknown_command: tcp("unknown", SHORT_GAME) => "unknown-command";
    debugging_output: stdio("debug", UNHURRIED) => "stray-output";
    a_read_as_a_message: tcp("json whole-reads", UNHURRIED, "split") => "split-message";
    one_message_for_a_read: tcp("json first-message", USUAL_TICK, "joined") => "joined-messages";
    leaving_when_dead: tcp("leaves-at-dead", UNHURRIED, "round-end,dead") => "dead";
    leaving_after_a_round: stdio("json leaves-at-round-end", UNHURRIED, "round-end,dead,joined") => "round-end";
    a_crash_on_bombs: stdio("json fears-bombs", UNHURRIED, "game") => "crash";
    staying: tcp("stays", UNHURRIED, "close") => "ignores-close";
    a_crash_at_the_close: tcp("crashes-at-close", UNHURRIED, "close") => "crash-at-close";
}

#[test]
fn correct_bots_pass_however_odd() {
    stdio("slow-start talks", UNHURRIED).assert_passes();
    for traits in ["json answers-all", "no-newline"] {
        let report = tcp(traits, UNHURRIED);
        report.assert_passes();
        assert_eq!(report.check("commands")["status"], "warn");
    }
}

#[test]
fn our_bot_passes() {
    for flags in ["--level medium", "--level medium --text"] {
        examine("bomb", &ours("bomb_bot", flags), UNHURRIED).assert_passes();
    }
}

#[test]
fn a_bot_with_a_fixed_port_is_met_there() {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let bot = planted("bomber.py", &format!("port={port}"));
    let report = examine(
        "bomb",
        &bot,
        &[UNHURRIED, &["--port", &port.to_string()]].concat(),
    );
    report.assert_passes();
    assert_eq!(report.check("connects")["status"], "warn");
}

#[test]
fn a_crash_in_a_game_is_shown_by_one_state() {
    let report = stdio(
        "json fears-bombs",
        &[UNHURRIED, &["--only", "game"]].concat(),
    );
    assert_eq!(report.input("game").lines().count(), 1);
    assert_eq!(report.run("game", "repeat"), "NAME Planted\nJSON\n");
}
