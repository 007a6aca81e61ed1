//! An evening's contest: a roster, tables, faults and the site.

use serde_json::{Value, json};

use super::desk::Desk;
use super::tournament::{GOOD, row};
use super::tournament_log::results;

const FILLER_ROSTER: &str = "# Room 2\r
good: ./bad_bot filler play\r
easy: ./filler_player --level easy  # ours\r
";

#[test]
fn an_entrant_that_cannot_start_forfeits_until_it_is_mended() {
    let desk = Desk::new();
    for (game, works) in [
        ("filler", "./bad_bot filler play"),
        ("anfield", "./bad_bot filler play"),
        (
            "bomb --rounds 1 --time 60 --seats 3",
            "./bad_bot bomb name:x play",
        ),
    ] {
        desk.run("rm -f log gone.sh");
        desk.write(
            "bots",
            &format!("a:{works}\nb:{works}\ngone:sh gone.sh\ntypo:./typo\n"),
        );
        let play = format!("./tournament {game} --no-sandbox --roster bots --games 2 --log log");
        let report = results(&desk, &play);
        for (label, cause) in [("gone", "gone.sh"), ("typo", "No such file")] {
            let row = row(&report["overall"], label);
            assert!(
                row["wins"] == 0 && row["forfeits"] != 0 && row["crashes"] == 0,
                "{row}"
            );
            assert!(
                row["first_fault"]["cause"]
                    .as_str()
                    .unwrap()
                    .contains(cause),
                "{row}"
            );
        }
        assert_eq!(row(&report["overall"], "a")["first_fault"], Value::Null);

        let log = desk.read("log");
        assert_eq!((results(&desk, &play), desk.read("log")), (report, log));
        desk.write("gone.sh", &format!("exec {works}"));
        assert_eq!(
            row(&results(&desk, &play)["overall"], "gone")["forfeits"],
            0
        );
    }
}

#[test]
fn entrants_come_and_go_and_the_log_only_grows() {
    let desk = Desk::new();
    let play = "./tournament filler --no-sandbox --roster bots --games 2";
    let mut before = String::new();
    let late = "late:./filler_player --level medium\n";
    for (extra, games, lines) in [("", 2, 2), (late, 6, 6), ("", 2, 7), (late, 6, 8)] {
        desk.write("bots", &format!("\u{feff}{FILLER_ROSTER}{extra}"));
        let report = results(&desk, &format!("{play} --log log"));
        assert_eq!(report["overall"]["games"], games);
        assert_eq!(results(&desk, "./tournament report log"), report);
        let log = desk.read("log");
        assert!(log.starts_with(&before) && log.lines().count() == lines);
        before = log;
    }
}

#[test]
fn a_table_seats_each_bot_under_its_label() {
    let desk = Desk::new();
    let idle = ["a", "b", "c", "d"].map(|label| format!("{label}:./bad_bot bomb name:same play\n"));
    desk.write("bots", &(idle.concat() + "best:./bomb_bot --level medium"));
    let report = desk.json(
        "./tournament bomb --no-sandbox --roster bots --seats 4 --map maze --games 4 --rounds 1 --time 60 --log log --json",
    );
    let table = &report["overall"];
    assert_eq!(
        [&table["games"], &table["bots"][0]["label"]],
        [&json!(8), &json!("best")]
    );
    for row in table["bots"].as_array().unwrap() {
        let [low, estimate, high] =
            ["low", "estimate", "high"].map(|k| row["rating"][k].as_f64().unwrap());
        assert!(low < estimate && estimate < high);
    }
    let game: Value = serde_json::from_str(desk.read("log").lines().next().unwrap()).unwrap();
    assert_eq!(
        game["result"]["players"][3]["name"],
        game["fixture"]["seats"][3]["label"]
    );
}

#[test]
fn the_cross_table_counts_each_two_bots_games() {
    let desk = Desk::new();
    let play = format!("./tournament filler --games 4 {GOOD} 'a:echo 99 99' 'b:echo 99 99'");
    let cells = &desk.json(&format!("{play} --json"))["overall"]["head_to_head"];
    assert_eq!(
        cells[0],
        json!({"bot": "good", "opponent": "a", "wins": 4, "draws": 0, "losses": 0})
    );
    assert_eq!(
        cells[5],
        json!({"bot": "b", "opponent": "a", "wins": 0, "draws": 4, "losses": 0})
    );
    let text = desk.run(&play);
    assert!(text.contains("\n2 a           0%     -   50%\n"), "{text}");
    assert!(!text.contains("inf"), "{text}");
}

#[test]
fn a_fault_is_listed_even_in_a_game_that_was_won() {
    let desk = Desk::new();
    let winner = "'x:./bad_bot filler play:3 read send:99%2099%0A'";
    let report = desk.json(&format!(
        "./tournament filler --games 2 --json --faults=x --losses=x {winner} 'echo 99 99'"
    ));
    assert_eq!(report["losses"], json!([]));
    let fault = &report["faults"][0];
    assert!(
        fault["cause"].as_str().unwrap().contains("99 99"),
        "{fault}"
    );
    let (command, turn) = (fault["command"].as_str().unwrap(), &fault["turn"]);
    assert_eq!(turn, 5);
    assert!(
        desk.run(&format!("{command} | ./replay --turn {turn}"))
            .starts_with("$$$ exec p1")
    );
}

#[test]
fn a_crash_shows_the_end_of_stderr_as_inert_text() {
    let desk = Desk::new();
    desk.write(
        "x.sh",
        r"printf 'row \033[2J<b>7\n' >&2; exec ./bad_bot filler play:2 segfault",
    );
    let text = desk.run(&format!(
        "./tournament filler --games 2 --site site 'x:sh x.sh' {GOOD}"
    ));
    assert!(
        text.contains("x: 2 crashes") && text.contains("  | row ?[2J<b>7\n"),
        "{text}"
    );
    assert!(desk.run("cat site/bots/x-*").contains("row ?[2J&lt;b&gt;7"));
}

#[test]
fn a_bomb_bots_silence_and_strange_words_are_counted() {
    let desk = Desk::new();
    let play = "./tournament bomb --games 2 --rounds 1 --map duel 'ok:./bad_bot bomb name:x play'";
    let report = desk.json(&format!(
        "{play} --json --time 1 'x:./bad_bot bomb name:x read play'"
    ));
    assert!(row(&report["overall"], "x")["late"].as_u64().unwrap() > 0);
    let text = desk.run(&format!(
        "{play} --time 60 'x:./bad_bot bomb name:x answer:WAIT%0Aup%0A'"
    ));
    assert!(
        text.contains(" unknown commands\n") && text.contains("\"up\""),
        "{text}"
    );
}

#[test]
fn a_deadline_missed_on_a_crowded_machine_never_counts() {
    let desk = Desk::new();
    let bot = "'x:mkdir first 2> /dev/null && exec sleep 60; exec echo 99 99'";
    let report = desk.json(&format!(
        "./tournament filler --games 2 --time 1 --jobs 1024 --json {bot} 'y:echo 99 99'"
    ));
    assert_eq!(
        [
            &report["overall"]["games"],
            &row(&report["overall"], "x")["timeouts"]
        ],
        [2, 0]
    );
}

#[test]
fn extra_time_to_start_saves_a_slow_starter() {
    let report = Desk::new().json(
        "./tournament filler --games 2 --json --time 0.05 --startup 80 'slow:sleep 0.3; echo 99 99' 'b:echo 99 99'",
    );
    assert_eq!(row(&report["overall"], "slow")["timeouts"], 0);
}

#[test]
fn shards_merge_into_one_site_with_every_game() {
    let desk = Desk::new();
    desk.write("bots", FILLER_ROSTER);
    desk.run(
        "for i in 1 2; do ./tournament anfield --no-sandbox --roster bots --games 4 --shard $i/2 --log $i.log --site part$i; done
         ./tournament report --site site 1.log 2.log",
    );
    let index = desk.read("site/games/index.jsonl");
    assert_eq!(index.lines().count(), 4);
    for line in index.lines() {
        let game: Value = serde_json::from_str(line).unwrap();
        let file = game["file"].as_str().unwrap();
        assert!(
            desk.run(&format!("./replay site/games/{file} --turn 1"))
                .contains("Anfield")
        );
        let page = format!("games/{}", file.replace("gz", "html"));
        assert!(desk.read("site/index.html").contains(&page));
        assert!(desk.read(&format!("site/{page}")).contains("good"));
    }
}

#[test]
fn a_site_keeps_to_its_size() {
    let desk = Desk::new();
    desk.write("bots", FILLER_ROSTER);
    desk.run("./tournament filler --no-sandbox --roster bots --games 60 --site site --site-mb 1");
    let bytes: u64 = desk
        .run("cat site/games/[0-9a-f]* | wc -c")
        .trim()
        .parse()
        .unwrap();
    assert!((900_000..=1 << 20).contains(&bytes), "{bytes}");
    desk.run("for page in $(grep -oh 'games/[0-9a-f]*.html' site/index.html site/bots/*); do ls site/$page; done");
}
