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
    let cases: [(&[&str], &str); 5] = [
        (
            &["--level", "brutal"],
            "the levels are easy, medium and hard",
        ),
        (&["--name", "two words"], "a name is one word"),
        (&["127.0.0.1:99999"], "the port \"99999\""),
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
