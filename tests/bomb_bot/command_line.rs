//! Flags, and the mistakes in them.

use gridarena_tests::command;
use predicates::str::{contains, starts_with};

#[test]
fn help_has_an_example_and_version_names_the_program() {
    command("bomb_bot")
        .arg("--help")
        .assert()
        .success()
        .stdout(contains("Example:"));
    command("bomb_bot")
        .arg("--version")
        .assert()
        .success()
        .stdout(starts_with("bomb_bot "));
}

#[test]
fn a_mistake_is_named() {
    let cases: [(&[&str], &str); 7] = [
        (
            &["--level", "brutal"],
            "the levels are easy, hider, rusher, farmer, medium, wary and hard",
        ),
        (&["--name", "two words"], "a name is one word"),
        (&["127.0.0.1:99999"], "the port \"99999\""),
        (&["--effort", "nan"], "from 0 to 1000"),
        (&["--analyse", "game.rec"], "read stdin"),
        (&["--fast"], "--fast"),
        (&["127.0.0.1", "7"], "unexpected argument \"7\""),
    ];
    for (arguments, cause) in cases {
        command("bomb_bot")
            .args(arguments)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(cause));
    }
}

#[test]
fn with_stdio_it_answers_a_state_on_stdin() {
    let state = "PLAYERS\nENDPLAYERS\nBOMBS\n0,0 2\nENDBOMBS\nX 2\nY 0\nHEIGHT 1\nWIDTH 4\nMAP\n....\nENDMAP\n";
    command("bomb_bot")
        .args(["--stdio", "--quiet", "--text"])
        .write_stdin(state)
        .assert()
        .success()
        .stdout("NAME Sapper\nRIGHT\n");
}

#[test]
fn an_analysis_of_something_else_names_the_line() {
    command("bomb_bot")
        .arg("--analyse")
        .write_stdin("Plateau 15 17:\n")
        .assert()
        .code(1)
        .stdout("")
        .stderr(contains("line 1: not an entry of a Bomb record"));
}
