//! Whole games on the built server.

use gridarena_tests::bomb::Server;
use gridarena_tests::program;
use serde_json::Value;

/// It has no border, and is short enough to reach sudden death.
const MAP: &str = "40\n5x7\np.##...\n.+#+.+#\n##...##\n#+.+#+.\n...##.p\n";

/// The lines of the record of a game between bots with these flags.
fn record(bots: [&str; 2]) -> Vec<Value> {
    let mut command = Server::command("--lockstep --tick-ms 60000 --seed 7 --rounds 4 --record -");
    for flags in bots {
        command
            .arg("--bot")
            .arg(format!("'{}' {flags}", program("bomb_bot").display()));
    }
    let exit = Server::start_with(command, MAP).wait();
    assert!(exit.status.success(), "{}", exit.stderr);
    exit.stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each player's cell and command in each tick.
fn moves(record: &[Value]) -> Vec<(&Value, &Value)> {
    let players = record
        .iter()
        .filter_map(|entry| entry["players"].as_array())
        .flatten();
    players
        .map(|player| (&player["at"], &player["command"]))
        .collect()
}

#[test]
fn hard_wins_every_round_against_easy_under_its_name() {
    let record = record(["--level easy", "--name Ada"]);
    let best = &record.last().unwrap()["standings"][0];
    assert_eq!((&best["name"], &best["wins"]), (&"Ada".into(), &4.into()));
}

#[test]
fn a_seeded_game_replays_exactly_in_either_format() {
    let json = record(["", "--level medium"]);
    assert!(moves(&json).len() > 100);
    assert_eq!(record(["", "--level medium"]), json);
    assert_eq!(
        moves(&record(["--text", "--level medium --text"])),
        moves(&json)
    );
}

#[test]
fn another_seed_gives_another_game() {
    let [first, second] = ["--level easy", "--level easy --seed 1"].map(|flags| record([flags; 2]));
    assert_ne!(moves(&first), moves(&second));
}

#[test]
fn it_speaks_unless_it_is_quiet() {
    let speaks = |flags| {
        record([flags; 2])
            .iter()
            .any(|entry| entry.to_string().contains("\"says\""))
    };
    assert!(speaks("--level medium"));
    assert!(!speaks("--level medium --quiet"));
}
