//! What release b9535e1 stored opens whole, and says what it said then.

use gridarena_tests::project_file;
use serde_json::{Value, json};

use super::desk::Desk;

fn stored() -> Desk {
    let desk = Desk::new();
    desk.run(&format!(
        "cp -R '{}/.' .",
        project_file("tests/releases/b9535e1").display()
    ));
    desk
}

fn records(report: &Value) -> Vec<String> {
    let record = |row: &Value| {
        json!(["label", "wins", "draws", "losses", "crashes", "forfeits"].map(|field| &row[field]))
            .to_string()
    };
    let mut rows = Vec::from_iter(
        report["overall"]["bots"]
            .as_array()
            .unwrap()
            .iter()
            .map(record),
    );
    rows.sort();
    rows
}

#[test]
fn its_logs_give_their_tables() {
    let desk = stored();
    for (logs, then) in [
        ("roster.jsonl", "roster"),
        ("withdrawal.jsonl", "withdrawal"),
        ("tables.jsonl", "tables"),
        ("shard?.jsonl", "shards"),
    ] {
        let (now, then) = (
            desk.json(&format!("./tournament report --json {logs}")),
            desk.json(&format!("cat {then}.report.json")),
        );
        assert_eq!(
            (records(&now), &now["missing"]),
            (records(&then), &then["missing"]),
            "{logs}"
        );
    }
}

#[test]
fn its_contest_goes_on_with_its_site_and_unconfined() {
    let desk = stored();
    let (log, games) = (desk.read("roster.jsonl"), desk.run("ls site/games/*.gz"));
    let said = desk.run("./tournament filler --roster roster.txt --map small --games 4 --log roster.jsonl --site site 2>&1");
    assert!(
        said.contains("began without the sandbox") && !said.contains("do not count"),
        "{said}"
    );
    assert!(desk.read("roster.jsonl").starts_with(&log));
    let index = desk.read("site/games/index.jsonl");
    assert!(
        games
            .lines()
            .all(|path| index.contains(path.rsplit('/').next().unwrap()))
    );
    assert!(desk.json("./tournament finals roster.jsonl --top 2 --json")["champion"].is_string());
}

#[test]
fn its_records_are_shown_as_they_were() {
    let desk = stored();
    for (name, extension) in [("filler", "txt"), ("anfield", "txt"), ("bomb", "jsonl")] {
        assert_eq!(
            desk.run(&format!("./replay {name}.{extension}")),
            desk.read(&format!("{name}.shown.txt"))
        );
    }
}
