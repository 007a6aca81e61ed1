//! replay away from a terminal.

mod analysis;
mod events;
mod live;

use std::fs;

use serde_json::Value;

use super::desk::Desk;

const GOOD: &str = "./bad_bot filler play";

/// Ada leaves in the first round, which gives the others new ids in the second.
pub const LEAVER: &str = include_str!("replay/leaver.jsonl");

/// The frames in the page that replay writes for these `arguments`.
pub fn frames(desk: &Desk, arguments: &str) -> Vec<Value> {
    let page = desk.run(&format!("./replay {arguments} --html -"));
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// Each as `TURN KIND: TEXT`.
pub fn events(frames: &[Value]) -> Vec<String> {
    let words = |event: &Value| {
        let [kind, text] = ["kind", "text"].map(|key| event[key].as_str().unwrap());
        format!("{} {kind}: {text}", event["turn"])
    };
    let lists = frames.iter().filter_map(|frame| frame["events"].as_array());
    lists.flatten().map(words).collect()
}

/// Leaves a transcript in `game`.
pub fn play(desk: &Desk, map: &str, one: &str, two: &str, flags: &str) {
    desk.run(&format!(
        "./filler_vm -f {map} -s 1 -p1 '{one}' -p2 '{two}' {flags} | cat > game"
    ));
}

#[test]
fn a_turn_is_the_very_bytes_that_were_sent_in_either_layout() {
    let desk = Desk::new();
    desk.write("map", "O....é.\n..#....\n......X\n");
    for layout in ["", "--format subject"] {
        play(
            &desk,
            "map",
            &format!("tee p1 | {GOOD}"),
            &format!("tee p2 | {GOOD}"),
            layout,
        );
        let mut rebuilt = [String::new(), String::new()];
        for turn in 1..=desk.read("game").matches("Piece").count() {
            let sent = desk.run(&format!("./replay game --turn {turn}"));
            let seen = &mut rebuilt[usize::from(sent.starts_with("$$$ exec p2"))];
            let after_greeting = sent.find("Plateau").unwrap();
            seen.push_str(&sent[if seen.is_empty() { 0 } else { after_greeting }..]);
        }
        assert_eq!(rebuilt, [desk.read("p1"), desk.read("p2")]);
    }
}

#[test]
fn the_ruby_referees_recordings_end_with_its_scores() {
    let desk = Desk::new();
    let folder = gridarena_tests::project_file(gridarena_tests::filler_case::FOLDER);
    let mut games = 0;
    for file in fs::read_dir(folder).unwrap() {
        let recording = fs::read_to_string(file.unwrap().path()).unwrap();
        let mut sections = recording.split("@@ ");
        let Some(stdout) =
            sections.find(|text| text.starts_with("stdout") && text.contains("Plateau"))
        else {
            continue;
        };
        desk.write("game", stdout);
        let shown = desk.run("./replay game");
        for (_, score) in stdout.lines().filter_map(|line| line.split_once(" fin: ")) {
            assert!(shown.contains(&format!(".filler: {score} (")), "{shown}");
        }
        games += 1;
    }
    assert!(games >= 10, "only {games} recordings hold a transcript");
}

#[test]
fn it_says_why_a_player_went_out() {
    let desk = Desk::new();
    for (script, flags, reason) in [
        ("play", "", "(no room for its piece)"),
        ("play:2 segfault", "", ": 2 (crashed: Segfault)"),
        (
            "play:2",
            "",
            ": 2 (hung up, or sent a line that is no move)",
        ),
        ("hang", "-t 0.05", ": 0 (timed out)"),
        (
            "read send:-9%2099999999999%0A",
            "",
            "(illegal move -9 2147483647: the piece lies off the board)",
        ),
    ] {
        play(
            &desk,
            "maps/filler/map00",
            GOOD,
            &format!("./bad_bot filler {script}"),
            flags,
        );
        let shown = desk.run("./replay game | grep '^X .*bad_bot'");
        assert!(shown.trim_end().ends_with(reason), "{shown}");
    }
}

#[test]
fn a_game_that_is_cut_short_plays_as_far_as_it_goes() {
    let desk = Desk::new();
    play(&desk, "maps/filler/map00", GOOD, GOOD, "");
    let game = desk.read("game");
    let tenth_piece = game.match_indices("Piece").nth(9).unwrap().0;
    for (beyond, turns) in [(0, 9), (3, 9), (12, 9), (28, 10), (100, 10)] {
        desk.write("cut", &game[..tenth_piece + beyond]);
        let shown = desk.run("./replay cut 2>&1");
        assert!(
            shown.ends_with(&format!(
                "Turn {turns}. Stopped: the game is cut short\nreplay: cut: the game is cut short\n"
            )),
            "{shown}"
        );
    }
    assert!(
        desk.run("./replay cut --turn 10")
            .starts_with("$$$ exec p2")
    );
}

#[test]
fn a_damaged_game_gets_its_page_and_an_error_that_names_the_line() {
    let desk = Desk::new();
    play(&desk, "maps/filler/map00", GOOD, GOOD, "");
    desk.assert_refuses(
        "sed '100s/$/./' game | ./replay --html page",
        1,
        "stdin: line 100: ",
    );
    assert!(desk.read("page").contains(r#""turn":3,"#));
    desk.assert_refuses(
        "cat game game | ./replay --html page",
        1,
        "a transcript holds one game",
    );
}

#[test]
fn a_game_on_the_largest_standard_map_makes_a_small_page() {
    let desk = Desk::new();
    play(&desk, "maps/filler/map02", GOOD, GOOD, "");
    // macOS cannot cap a process's memory.
    desk.run("ulimit -d 65536 2> /dev/null || true; ./replay --html page < game");
    let size = |name| fs::metadata(desk.path(name)).unwrap().len();
    assert!(size("game") > 18_000_000 && size("page") < 1_000_000);
    assert_eq!(
        desk.run("./replay game --html - 2> said | head -1; cat said"),
        "<!doctype html>\n"
    );
}

#[test]
fn names_cannot_escape_from_a_page_or_drive_a_terminal() {
    let desk = Desk::new();
    play(
        &desk,
        "maps/filler/map00",
        GOOD,
        &format!("{GOOD} # </script><b>\x1b[2J"),
        "",
    );
    assert!(desk.run("./replay game").contains("</script><b>?[2J"));
    assert!(
        desk.run("./replay game --html -")
            .contains(r"\u003c/script>\u003cb>?[2J")
    );
}

#[test]
fn a_bomb_record_is_recognised_and_gives_each_players_state() {
    let desk = Desk::new();
    let bots = "--bot './bomb_bot --level easy --text --name Ada' --bot './bomb_bot --level medium --name Bob'";
    desk.run(&format!("./bomb_server --map maps/bomb/duel.map --listen 127.0.0.1:0 --lockstep --tick-ms 600000 --seed 1 --rounds 2 {bots} --record game"));
    assert!(desk.run("./replay game").ends_with("Bob wins the game\n"));
    let state = desk.run("./replay game --turn 1");
    assert!(state.starts_with("PLAYERS\n1 ") && state.ends_with("+++++++++++\nENDMAP\n"));
    assert_eq!(
        desk.json("./replay game --turn 2 --player 1")["type"],
        "status update"
    );
    desk.assert_refuses(
        "./replay game --turn 1 --player 2",
        1,
        "player 2 was sent no state",
    );
    let torn = "(head -n 5 game; printf '{\"type\"') | ./replay";
    assert!(
        desk.run(torn)
            .ends_with("Turn 3. Stopped: the game is cut short\n")
    );
}

#[test]
fn a_game_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    play(&desk, "maps/filler/map00", GOOD, GOOD, "");
    desk.write("record", LEAVER);
    for game in ["game", "record"] {
        let text = format!("\u{feff}{}", desk.read(game).replace('\n', "\r\n"));
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide = Vec::from_iter(text.encode_utf16().flat_map(bytes));
            fs::write(desk.path("wide"), wide).unwrap();
            for command in ["./replay wide", "gzip < wide | ./replay"] {
                assert_eq!(desk.run(command), desk.run(&format!("./replay {game}")));
            }
        }
    }
    let torn = desk.run("gzip < game | head -c 500 | ./replay");
    assert!(torn.ends_with("Stopped: the game is cut short\n"), "{torn}");
}

#[test]
fn players_can_be_renamed_and_a_game_given_a_title() {
    let desk = Desk::new();
    desk.write("record", LEAVER);
    let shown = desk.run("./replay record --name -x --name y --name z");
    assert!(
        shown.ends_with("0 y: 1 won, 10\n1 z: 0 won, 0 (killed by y)\nTurn 3. y wins the game\n"),
        "{shown}"
    );
    assert_eq!(
        frames(&desk, "record --title Final")[0]["setting"]["title"],
        "Final"
    );
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    play(&desk, "maps/filler/map00", GOOD, GOOD, "");
    for (command, status, cause) in [
        ("./replay nowhere", 1, "nowhere: No such file"),
        ("./replay maps", 1, "maps: Is a directory"),
        ("./replay /dev/null", 1, "it is empty"),
        ("./replay /dev/zero", 1, "line 1: longer than the limit"),
        ("yes | ./replay", 1, "expected a board"),
        (
            "./filler_vm -f maps/filler/map00 -q -p1 'echo 0 0' | ./replay",
            1,
            "without -q",
        ),
        (r#"echo '{"version":2}' | ./replay"#, 1, "has version 2"),
        (
            "./replay game --turn 9999",
            1,
            "there is no turn 9999: the last is",
        ),
        ("./replay game --turn 0", 2, "turns count from 1"),
        ("./replay game --html ./game", 2, "would overwrite the game"),
        ("./replay --html game < game", 2, "would overwrite the game"),
        (
            "./replay game --html no/folder",
            1,
            "no/folder: No such file",
        ),
    ] {
        desk.assert_refuses(command, status, cause);
    }
}
