//! What the page is told of faults and leavers.

use serde_json::{Value, json};

use super::{GOOD, LEAVER, events, frames, play};
use crate::tools::desk::Desk;

#[test]
fn a_leaver_keeps_its_card_and_the_others_their_seats() {
    let desk = Desk::new();
    desk.write("record", LEAVER);
    let frames = frames(&desk, "record");
    let cards = frames.last().unwrap()["cards"].as_array().unwrap();
    let brief = |change: &Value| json!(["name", "seat", "rank", "out"].map(|key| &change[1][key]));
    let expected = json!([
        ["Ada", 0, 1, true],
        ["Bob", 1, 0, false],
        ["Eve", 2, 2, false]
    ]);
    assert_eq!(Value::from_iter(cards.iter().map(brief)), expected);
    let told = [
        "1 left: Ada left the game",
        "2 result: Nobody wins round 1",
        "1 left: Ada hung up (signal: 11)",
        "3 death: Eve was killed by Bob",
        "3 result: Bob wins round 2",
        "3 result: Bob wins the game",
    ];
    assert_eq!(events(&frames), told);
}

#[test]
fn a_fault_is_an_event_with_its_turn_and_its_first_cause() {
    let desk = Desk::new();
    for (script, start, end) in [
        ("play:2 read segfault", "6 fault: X ", "crashed (Segfault)"),
        (
            "read send:hello%20world%0A",
            "2 fault: X sent `hello world`",
            "",
        ),
        (
            "read send:1%201%0A segfault",
            "2 fault: X made the illegal move `1 1`",
            "",
        ),
    ] {
        let bad = format!("./bad_bot filler {script}");
        play(&desk, "maps/filler/map00", GOOD, &bad, "");
        let events = events(&frames(&desk, "game"));
        assert!(
            events[0].starts_with(start) && events[0].ends_with(end),
            "{events:?}"
        );
        assert!(
            events[1].ends_with("out: O had no room for its piece"),
            "{events:?}"
        );
    }
}

#[test]
fn a_game_of_01_edu_has_its_own_letters_scores_and_turns() {
    let desk = Desk::new();
    let engine = gridarena_tests::program("game_engine");
    let easy = "./filler_player --level easy";
    let play = |two: &str| {
        let flags =
            format!("-f maps/anfield/map00 -s 1 --commands -p1 'tee p1 | {easy}' -p2 '{two}'");
        desk.run(&format!("'{}' {flags} > game", engine.display()));
        desk.run("./replay game")
    };
    let shown = play(easy);
    let game = desk.read("game");
    let scores = game
        .lines()
        .filter(|line| line.starts_with("Player"))
        .take(2);
    for (line, letter) in scores.zip(['@', '$']) {
        let cells: usize = shown
            .lines()
            .take(15)
            .map(|row| row.matches(letter).count())
            .sum();
        assert!(
            line.ends_with(&format!(": {cells}")) && shown.contains(&format!(": {cells} (")),
            "{shown}"
        );
    }
    assert!(
        desk.read("p1")
            .starts_with(&desk.run("./replay game --turn 1"))
    );
    assert!(play("./bad_bot filler read send:oops%0A").ends_with("Turn 2. @ wins by forfeit\n"));
    assert!(events(&frames(&desk, "game"))[0].starts_with("2 fault: $ sent `oops`"));
}
