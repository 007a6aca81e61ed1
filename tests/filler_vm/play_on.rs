//! `--from GAME --turn N`.

use std::fs;

use filler_rules::wire::transcript::{Event, Transcript};

use super::table::{GOOD, Run, Table, bad};

fn record(table: &Table, seed: &str, two: &str) -> String {
    let game = table.run(&["-s", seed, "-p1", GOOD, "-p2", two]).stdout;
    fs::write(table.path("game"), &game).unwrap();
    game
}

fn play_on(table: &Table, turn: &str, flags: &[&str]) -> Run {
    table.run(
        &[
            &["--from", "game", "--turn", turn, "-p1", GOOD, "-p2", GOOD],
            flags,
        ]
        .concat(),
    )
}

fn turns(game: &str) -> &str {
    &game[game.find("Piece").unwrap()..]
}

/// It panics unless the transcript holds a whole game that keeps the rules.
fn pieces(game: &str) -> Vec<String> {
    let mut transcript = Transcript::new(game.as_bytes()).unwrap();
    let mut pieces = Vec::new();
    loop {
        match transcript.next_event().unwrap().expect("the game ends") {
            Event::Turn(_, piece, _) => pieces.push(format!("{piece:?}")),
            Event::End => return pieces,
            _ => {}
        }
    }
}

#[test]
fn a_mended_player_gets_the_game_that_it_would_have_had() {
    for table in Table::of_both_schools() {
        let sound = record(&table, "9876", GOOD);
        record(&table, "9876", &bad("play:4 read send:oops%0A"));
        for turn in ["1", "7", "10"] {
            let run = play_on(&table, turn, &[]);
            assert_eq!(
                (run.stdout.as_str(), run.stderr.as_str()),
                (sound.as_str(), "")
            );
        }
    }
}

#[test]
fn the_new_players_are_first_asked_on_that_turn() {
    for table in Table::of_both_schools() {
        record(&table, "5", GOOD);
        let result = play_on(&table, "8", &["--json", "-p2", "echo 1 1"]).json();
        assert_eq!(
            [&result["seed"], &result["players"][1]["fault"]["turn"]],
            [5, 8]
        );
    }
}

#[test]
fn a_player_that_was_out_stays_out() {
    for table in Table::of_both_schools() {
        let game = record(&table, "5", &bad("play:1 read send:1%201%0A"));
        let run = play_on(&table, "9", &[]);
        assert_eq!(pieces(&run.stdout), pieces(&game));
        assert!(run.stderr.contains("turn 4: ") && run.stderr.contains("stays out"));
    }
}

#[test]
fn with_an_unknown_seed_the_recorded_pieces_come_first() {
    let table = Table::new();
    let sound = record(&table, "123456789", GOOD);
    let game = table.run(&[
        "-s",
        "123456789",
        "-p1",
        &bad("play:3"),
        "-p2",
        &bad("play:3"),
    ]);
    fs::write(table.path("game"), &game.stdout).unwrap();
    let run = play_on(&table, "3", &[]);
    assert_eq!(pieces(&run.stdout)[..8], pieces(&game.stdout));
    assert!(run.stderr.contains("pieces after turn 8 are new"));
    assert_eq!(
        turns(&play_on(&table, "3", &["-s", "123456789"]).stdout),
        turns(&sound)
    );
}

#[test]
fn the_game_may_be_packed_or_saved_on_windows() {
    for table in Table::of_both_schools() {
        let game = record(&table, "5", GOOD);
        let windows = format!("\u{feff}{}", game.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        table.shell("gzip game");
        for saved in [
            fs::read(table.path("game.gz")).unwrap(),
            windows.into(),
            utf16,
        ] {
            fs::write(table.path("game"), saved).unwrap();
            assert_eq!(play_on(&table, "20", &[]).stdout, game);
        }
    }
}

#[test]
fn a_game_that_cannot_be_played_on_is_refused_with_the_cause() {
    let tables = Table::of_both_schools();
    let games = tables.each_ref().map(|table| record(table, "5", GOOD));
    for (table, other) in [(&tables[0], 1), (&tables[1], 0)] {
        assert!(
            play_on(table, "9999", &[])
                .stderr
                .contains("there is no turn 9999")
        );
        assert!(
            play_on(table, "2", &["--record", "game"])
                .stderr
                .contains("written over game")
        );
        fs::write(table.path("game"), &games[other]).unwrap();
        let advice = format!("{} plays on from it", tables[other].referee);
        assert!(play_on(table, "2", &[]).stderr.contains(&advice));
    }
    let table = Table::with_map("O...\n..X.\n");
    fs::write(table.path("game"), table.run(&["-p1", "echo 0 -1"]).stdout).unwrap();
    assert!(
        play_on(&table, "2", &["--strict"])
            .stderr
            .contains("turn 1 wraps")
    );
}
