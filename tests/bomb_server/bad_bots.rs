//! Launched bots that misbehave.

use serde_json::{Value, json};

use super::table::*;

/// The result of a game between a bad bot with `script` and a bot that stands still.
fn against_a_statue(map: &str, flags: &str, script: &str) -> Value {
    let bots = [bad(&format!("name:bad {script}")), bad("name:good play")];
    result(&with_bots(map, flags, &[&bots[0], &bots[1]]).wait())
}

#[test]
fn a_bot_that_goes_away_forfeits() {
    for (script, ending) in [
        ("exit:0", "crashed"),
        ("play:3 segfault", "crashed"),
        ("play:3 no-linger", "crashed"),
        ("play:3 half-close hang", "crashed"),
        ("flood:x hang", "bad_reply"),
        ("flood:%FF%00%1B hang", "bad_reply"),
    ] {
        let result = against_a_statue(TWO_CELLS, IN_STEP, script);
        assert_eq!(
            column(&result, "ended"),
            json!([ending, "finished"]),
            "{script}"
        );
        assert_eq!(result["ranks"], json!([1, 0]), "{script}");
        assert!(
            result["errors"][0].as_str().unwrap().ends_with("forfeits"),
            "{script}"
        );
    }
}

#[test]
fn a_forfeit_outweighs_a_lead() {
    let bots = [
        bad("name:leader play:15"),
        bad("name:bomber answer:BOMB%0A"),
    ];
    let result = result(&with_bots(TWO_CELLS, IN_STEP, &[&bots[0], &bots[1]]).wait());
    assert_eq!(
        (column(&result, "wins"), &result["ranks"]),
        (json!([2, 1]), &json!([1, 0]))
    );
}

#[test]
fn a_bot_that_never_reads_is_dropped_in_the_end() {
    let wall = "+".repeat(256) + "\n";
    let huge = format!(
        "9999\n256x256\np+p{}\n{}",
        "+".repeat(253),
        wall.repeat(255)
    );
    let bots = [0, 1].map(|_| bad("name:deaf hang"));
    let result = result(&with_bots(&huge, "--tick-ms 1 --json", &[&bots[0], &bots[1]]).wait());
    assert!(
        column(&result, "ended")
            .as_array()
            .unwrap()
            .contains(&json!("timeout"))
    );
}

#[test]
fn no_neighbour_changes_what_happens_to_the_others() {
    let outcome = |script: &str| {
        let bots = [
            bad("name:one answer:BOMB%0A"),
            bad("name:two answer:BOMB%0A"),
            bad(script),
        ];
        let flags = format!("{IN_STEP} --rounds 3");
        let map = "500\n1x11\n#p#+#p#+#p#\n";
        let result = result(&with_bots(map, &flags, &[&bots[0], &bots[1], &bots[2]]).wait());
        ["wins", "score", "moves"]
            .map(|field| column(&result, field).as_array().unwrap()[..2].to_vec())
    };
    let beside_a_statue = outcome("name:x play");
    for script in [
        "name:x flood:UP%0A",
        "name:x flood:SAY%20spam%1B%0AUP%0A",
        "name:x flood:%00%FF%0A",
        "name:x drip:UP%0D%0A",
        "name:x flood-stderr:1000000 play",
        "name:x play:2 abort",
    ] {
        assert_eq!(outcome(script), beside_a_statue, "{script}");
    }
}

#[test]
fn lockstep_goes_on_without_a_silent_bot() {
    let flags = "--lockstep --tick-ms 1 --json --rounds 1";
    let result = against_a_statue("1\n1x5\np.+.p\n", flags, "flood:SAY%20hi%0A");
    assert_eq!(result["players"][0]["moves"], 0);
    assert_eq!(column(&result, "ended"), json!(["finished", "finished"]));
}

#[test]
fn a_bot_that_never_connects_is_an_error() {
    for (bot, flags, cause) in [
        (
            "./no/such/bot".to_owned(),
            "",
            "cannot start the bot \"./no/such/bot\"",
        ),
        (
            bad("note:oops exit:3"),
            "--connect-ms 600000",
            "ended without connecting (exit status: 3",
        ),
        (bad("hang"), "--connect-ms 50", "did not connect"),
    ] {
        let exit = with_bots(TWO_CELLS, &format!("--json {flags}"), &[&bot]).wait();
        assert_eq!((exit.status.code(), exit.stdout.as_str()), (Some(1), ""));
        assert!(exit.stderr.contains(cause), "{}", exit.stderr);
    }
}

#[test]
fn a_bots_output_is_inert_and_stays_off_stdout() {
    let bot = format!(
        "printf '\\033[2Jboo\\n' | tee /dev/stderr; {}",
        bad("name:x answer:BOMB%0A")
    );
    let exit = with_bots(TWO_CELLS, IN_STEP, &[&bot]).wait();
    assert_eq!(column(&result(&exit), "name"), json!(["x"]));
    assert!(
        exit.stderr.ends_with("] ?[2Jboo\n") && !exit.stderr.contains('\x1b'),
        "{}",
        exit.stderr
    );
}
