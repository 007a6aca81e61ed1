//! `filler_player --analyse`, on what the referees print.

use gridarena_tests::{command, program, project_file};
use predicates::str::contains;
use serde_json::{Value, json};

/// A game on map00 of `school` between the player with `flags` and the command `second`.
fn transcript(school: &str, flags: &str, second: &str) -> Vec<u8> {
    let (referee, options): (_, &[&str]) = match school {
        "filler" => ("filler_vm", &["--trace", "/dev/null"]),
        _ => ("game_engine", &["--commands"]),
    };
    command(referee)
        .args(options)
        .args([
            "-t",
            "0",
            "-s",
            "7",
            "-p1",
            &player(flags),
            "-p2",
            second,
            "-f",
        ])
        .arg(project_file("maps").join(school).join("map00"))
        .output()
        .unwrap()
        .stdout
}

fn player(flags: &str) -> String {
    format!(
        "'{}' --no-clock {flags}",
        program("filler_player").display()
    )
}

fn analysis(transcript: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    command("filler_player")
        .args(["--analyse", "--effort", "0.02"])
        .write_stdin(transcript)
        .assert()
}

/// The lines for the turns, once the heading and their numbers have been checked.
fn turns(analysis: assert_cmd::assert::Assert) -> Vec<Value> {
    let lines = serde_json::Deserializer::from_slice(&analysis.get_output().stdout).into_iter();
    let mut turns: Vec<Value> = lines.map(Result::unwrap).collect();
    let heading = turns.remove(0);
    assert_eq!(heading, json!({"version": 1, "turns": turns.len()}));
    for (number, turn) in (1..).zip(&turns) {
        assert_eq!(turn["turn"], number);
        assert!(
            (0.0..=1.0).contains(&turn["chance"].as_f64().unwrap()),
            "{turn}"
        );
        assert!(turn["cost"].as_f64().unwrap() >= 0.0, "{turn}");
    }
    turns
}

fn total_cost(turns: &[Value], player: usize) -> f64 {
    let own = turns.iter().filter(|turn| turn["player"] == player);
    own.map(|turn| turn["cost"].as_f64().unwrap()).sum()
}

#[test]
fn the_random_player_is_blamed_at_either_school() {
    for (school, flags) in [("filler", ""), ("filler", "--wrap always"), ("anfield", "")] {
        let game = transcript(
            school,
            &format!("--effort 0 {flags}"),
            &player("--level easy"),
        );
        let turns = turns(analysis(game).success());
        assert!(
            total_cost(&turns, 1) > 2.0 * total_cost(&turns, 0),
            "{school} {flags}"
        );
        let last = turns.last().unwrap();
        assert_eq!((&last["player"], &last["chance"]), (&json!(0), &json!(1.0)));
        let gave_up = |turn: &Value| {
            turn["reason"]
                .as_str()
                .is_some_and(|why| why.starts_with("gave up"))
        };
        assert!(turns.iter().any(gave_up));
    }
}

#[test]
fn giving_up_with_a_legal_move_is_the_worst_move() {
    let game = transcript(
        "filler",
        "--level medium",
        "sh -c 'echo 0 0; cat >/dev/null'",
    );
    let turns = turns(analysis(game).success());
    let resignation = &turns[1];
    assert!(
        resignation["reason"]
            .as_str()
            .unwrap()
            .starts_with("had a legal move")
    );
    assert!(resignation["best"].is_string() && resignation["bad_luck"].is_null());
    assert_eq!(resignation["chance"], 0.0);
    assert!(resignation["chance_lost"].as_f64().unwrap() > 0.01);
    let cost = |turn: &Value| turn["cost"].as_f64().unwrap();
    assert!(turns.iter().all(|turn| cost(turn) <= cost(resignation)));
}

/// A game on an open board in which O gives up at its first piece, a row of `stars`.
fn first_turn(rows: usize, cols: usize, stars: usize) -> String {
    let mut text = "$$$ exec p1 : [a]\n$$$ exec p2 : [b]\n".to_owned();
    text += &format!("Plateau {rows} {cols}:\n    {}\n", "0".repeat(cols));
    for row in 0..rows {
        let first = ["O", "X"].get(row).unwrap_or(&".");
        text += &format!("{row:03} {}{first}\n", ".".repeat(cols - 1));
    }
    text + &format!(
        "Piece 1 {stars}:\n{}\n<got (O): [0, 0]\n== O fin: 0\n",
        "*".repeat(stars)
    )
}

#[test]
fn a_piece_that_fits_nowhere_on_an_open_board_is_bad_luck() {
    let board = first_turn(15, 17, 18).replace("000 ................O", "000 .................");
    let board = board.replace("007 .................", "007 ........O........");
    let turn = &turns(analysis(board).success())[0];
    assert_eq!(
        [&turn["bad_luck"], &turn["best"], &turn["cost"]],
        [&json!(true), &Value::Null, &json!(0.0)]
    );
}

#[test]
fn a_damaged_transcript_is_judged_up_to_the_damage() {
    let game = transcript("filler", "--level easy", &player("--level easy"));
    let mut text = String::from_utf8(game).unwrap();
    let (fifth_board, _) = text.match_indices("\n000 ").nth(4).unwrap();
    text.insert(fifth_board + 5, 'O');
    assert_eq!(
        turns(analysis(text).code(1).stderr(contains("line "))).len(),
        4
    );
}

#[test]
fn a_transcript_that_is_cut_short_is_judged_with_a_warning() {
    let game = transcript("filler", "--level easy", &player("--level easy"));
    let text = String::from_utf8(game).unwrap();
    let (fifth_board, _) = text.match_indices("\n007 ").nth(4).unwrap();
    let judged = analysis(&text[..fifth_board + 9]).success();
    assert_eq!(turns(judged.stderr(contains("cut short"))).len(), 4);
}

#[test]
fn what_cannot_be_judged_is_refused() {
    analysis("hello\n")
        .code(1)
        .stderr(contains("expected a board"));
    analysis(first_turn(200, 200, 2))
        .code(1)
        .stderr(contains("25600 cells"));
}
