//! A bot author's loop: fresh maps, a ladder of versions, and tuning.

use serde_json::json;

use super::desk::Desk;
use super::tournament::{EASY, GOOD, row};

#[test]
fn a_random_map_is_fresh_for_each_pair_and_can_be_had_again() {
    let desk = Desk::new();
    let report = desk.json(&format!(
        "./tournament filler --map random --games 4 --site site --losses --json {GOOD} {EASY}"
    ));
    assert_eq!(report["maps"].as_array().unwrap().len(), 1);
    assert_eq!(
        desk.run(
            "for game in site/games/*.gz; do gzip -dc $game | grep -m 1 Plateau; done | sort -u"
        )
        .lines()
        .count(),
        2
    );
    let again = desk.json(&format!(
        "{} --json || true",
        report["losses"][0]["command"].as_str().unwrap()
    ));
    assert_eq!(again["errors"], json!([]));
}

#[test]
fn a_seat_that_decides_is_pointed_out() {
    let desk = Desk::new();
    desk.write(
        "map",
        &(["O#", ".".repeat(18).as_str(), "\n##", &".".repeat(18), "\n"].concat()
            + &"....................\n".repeat(8))
            .replacen("....................", "..........X.........", 3),
    );
    let play = format!(
        "./tournament filler --map map --games 20 --log log {GOOD} 'twin:./bad_bot filler play'"
    );
    assert!(
        desk.run(&play).contains(
            "the seat decides: the second won both games in 10 of 10 pairs; --map random"
        )
    );
    let seats =
        json!([{"wins": 0, "draws": 0, "losses": 10}, {"wins": 10, "draws": 0, "losses": 0}]);
    assert_eq!(
        row(
            &desk.json("./tournament report log --json")["overall"],
            "good"
        )["by_seat"],
        seats
    );
}

#[test]
fn a_ladder_keeps_versions_and_knows_the_best() {
    let desk = Desk::new();
    desk.run("./mapgen filler --size 8x8 --seed 1 > map");
    let climb = |script: &str, flags: &str| {
        desk.write(
            "mine/bot",
            &format!(
                "#!/bin/sh\nexec '{}' filler {script}\n",
                desk.path("bad_bot").display()
            ),
        );
        desk.json(&format!("./tournament filler --ladder mine --map map --sprt 0,400 --log log --site site --json {flags}"))
    };
    assert_eq!(climb("play:1", "")["ladder"]["best"], "v1");
    assert_eq!(climb("play", "--as greedy")["ladder"]["best"], "greedy");
    let (report, log) = (climb("read", ""), desk.read("log"));
    let (ladder, last) = (&report["ladder"], &report["ladder"]["versions"][2]);
    assert_eq!(
        [
            &ladder["best"],
            &last["label"],
            &last["against"],
            &last["accepted"]
        ],
        ["greedy", "v3", "greedy", "H0"]
    );
    assert!(
        row(&report["overall"], "hard")["place"].as_u64()
            < row(&report["overall"], "v1")["place"].as_u64()
    );
    assert_eq!(
        (&climb("read", "")["ladder"], desk.read("log")),
        (ladder, log)
    );
    assert!(
        desk.read(&format!(
            "{}/bot",
            ladder["versions"][0]["files"].as_str().unwrap()
        ))
        .contains("play:1")
    );
    assert_eq!(desk.read("site/index.html").matches("<circle").count(), 3);
    desk.assert_refuses(
        "./tournament filler --map map --log log a b",
        1,
        "a log of --ladder",
    );
}

#[test]
fn tuning_finds_a_planted_optimum_and_goes_on_from_its_log() {
    let desk = Desk::new();
    desk.write(
        "bot.sh",
        "exec ./bad_bot filler play:$((4 - ($1 > 4 ? $1 - 4 : 4 - $1)))",
    );
    let tune = |games| {
        desk.json(&format!("./tournament filler --map map00 --tune 'sh bot.sh {{n=1:1..7}}' --games {games} --log log --json"))
    };
    tune(40);
    let report = tune(160);
    assert_eq!(
        [&report["tuned"], &report["gained"]],
        [&json!({"n": 4}), &json!(true)]
    );
    assert_eq!(desk.read("log").matches(r#""result""#).count(), 160 + 8);
    assert_eq!(
        desk.json("./tournament report log --json")["tuned"],
        report["tuned"]
    );
}

#[test]
fn tuning_says_when_nothing_was_gained() {
    let text = Desk::new().run("./tournament filler --map map00 --tune 'X={x=0.5:0..1} ./bad_bot filler play:2' --games 20");
    assert!(text.contains("Nothing was gained"), "{text}");
}
