//! Bots that are folders and archives, and commands whose files change.

use gridarena_tests::lacks_sandbox;
use gridarena_tests::waiting::eventually;
use serde_json::Value;

use super::desk::Desk;
use super::tournament::{GOOD, row};
use super::tournament_log::results;

const PLAY: &str = "./tournament filler --no-sandbox --entrants in --games 2 --time 60 --log log";
/// The one places a piece on map00, and the other none.
const SCRIPT: &str = "#!/bin/sh\nexec \"$DESK/bad_bot\" filler play:1\n";
const LOSER: &str = "#!/bin/sh\necho 99 99\n";

fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(
            name,
            &text.replace("$DESK", desk.path("").to_str().unwrap()),
        );
    }
    desk
}

fn figure(report: &Value, label: &str, name: &str) -> u64 {
    row(&report["overall"], label)[name].as_u64().unwrap()
}

#[test]
fn hand_ins_are_taken_as_they_come() {
    let crlf = SCRIPT.replace('\n', "\r\n");
    let desk = desk_with(&[
        ("in/windows/play", &crlf),
        (
            "in/made/Makefile",
            "all: viewer me.filler\r\nme.filler: source\r\n\tcp source $@ && chmod +x $@\r\n",
        ),
        ("in/made/source", SCRIPT),
        ("in/made/resources/players/abanlin.filler", LOSER),
        ("in/school/maps/map00", ""),
        ("in/school/solution/run.sh", SCRIPT),
        (
            "in/told/bot.toml",
            "\u{feff}name = \"小明 =1\"\r\nrun = \"sh b\"\r\n",
        ),
        ("in/told/a", LOSER),
        ("in/told/b", SCRIPT),
        ("top/inner/bot", SCRIPT),
        ("top/__MACOSX/._bot", "x"),
    ]);
    desk.run("tar -czf in/packed.tar.gz -C top .; python3 -m zipfile -c in/zipped.zip top; ln -s ../top in/linked");
    let report = desk.json(&format!("{PLAY} --gauntlet --json"));
    for label in [
        "windows",
        "made",
        "school",
        "小明 =1",
        "packed",
        "zipped",
        "linked",
    ] {
        assert!(
            row(&report["overall"], label)["moves"] != 0 && figure(&report, label, "forfeits") == 0,
            "{label}: {report}"
        );
    }
}

#[test]
fn a_hand_in_that_gives_no_bot_forfeits_and_is_told_why() {
    let desk = desk_with(&[
        ("in/a/bot", SCRIPT),
        (
            "in/broken/Makefile",
            "all:\n\techo 'x.c:1: no such type' >&2; false\n",
        ),
        ("in/slow/bot.toml", "build = 'sleep 80'\nrun = 'true'"),
        ("in/two/left", SCRIPT),
        ("in/two/right", SCRIPT),
        ("in/typo/bot.toml", "\nrnu = 'x'"),
        ("in/cut.zip", "PK\x03\x04"),
    ]);
    desk.run("python3 -c \"import zipfile; zipfile.ZipFile('in/out.zip', 'w').writestr('../../escaped', 'x')\"");
    let report = desk.json(&format!("{PLAY} --build-time 3 --json"));
    for (label, words) in [
        ("broken", "no such type"),
        ("slow", "--build-time"),
        ("two", "run = \"./left\""),
        ("typo", "line 2"),
        ("cut", ""),
        ("out", "outside its folder"),
    ] {
        let row = row(&report["overall"], label);
        assert!(
            row["forfeits"] == 12
                && row["share"] == 0.0
                && row["first_fault"]["stderr"]
                    .as_str()
                    .unwrap()
                    .contains(words),
            "{row}"
        );
    }
    assert_eq!(desk.run("find . -name escaped"), "");
}

#[test]
fn each_game_gets_a_fresh_folder() {
    let writer = format!(
        "#!/bin/sh\n[ ! -e note ] && [ $(cat data) = 1 ] || exit\n: > note; echo 2 > data\n{SCRIPT}"
    );
    let desk = desk_with(&[
        ("in/a/bot", &writer),
        ("in/a/data", "1\n"),
        ("in/b/bot", LOSER),
    ]);
    assert_eq!(
        figure(&desk.json(&format!("{PLAY} --jobs 1 --json")), "a", "wins"),
        2
    );
    assert_eq!(desk.run("ls in/a; cat in/a/data"), "bot\ndata\n1\n");
}

#[test]
fn games_belong_to_a_content_and_not_to_a_name() {
    let desk = desk_with(&[("in/a/bot", SCRIPT), ("in/b/bot", LOSER)]);
    let games_logged = |change: &str| {
        desk.run(&format!("{change}; {PLAY}"));
        desk.read("log").matches(r#""result""#).count()
    };
    let changes = [
        ":",
        "mv in/a in/c",
        "touch in/c/bot",
        ": > in/c/data",
        "rm in/c/data",
    ];
    assert_eq!(changes.map(games_logged), [2, 2, 2, 4, 4]);
    assert_eq!(
        figure(&results(&desk, "./tournament report log"), "c", "wins"),
        2
    );
}

#[test]
fn a_command_is_new_when_a_file_beside_it_is_but_not_for_what_it_writes() {
    let desk = desk_with(&[
        ("mine/bot.sh", "date >> mine/debug.log; . mine/plan.sh"),
        ("mine/plan.sh", SCRIPT),
    ]);
    let play = format!("./tournament filler --games 2 --log log 'x:sh mine/bot.sh' {GOOD} 2>&1");
    desk.run(&format!("{play}; {play}"));
    assert_eq!(desk.read("log").matches(r#""result""#).count(), 2);
    desk.write("mine/plan.sh", LOSER);
    assert!(desk.run(&play).contains("x: mine/plan.sh has changed"));
}

#[test]
fn a_logged_game_is_played_again_with_its_frozen_builds() {
    let moody = format!("#!/bin/sh\n[ -e \"$DESK/mood\" ] && exit\n{SCRIPT}");
    let desk = desk_with(&[("in/a/bot", &moody), ("in/b/bot", SCRIPT)]);
    let report = desk.json(&format!("{PLAY} --site site --faults --json"));
    assert_eq!(
        report["faults"][0]["command"]
            .as_str()
            .unwrap()
            .split_once(' ')
            .unwrap()
            .1,
        "rerun log 0"
    );
    assert!(
        desk.run("rm -r in; ./tournament rerun log 0")
            .contains("the same as the kept game")
    );
    assert!(
        desk.run(": > mood; ./tournament rerun log 1")
            .contains("on turn 2")
    );
    assert_eq!(desk.json("./tournament rerun --json log 0")["ranks"][0], 1);
}

#[test]
fn a_watched_contest_takes_in_a_late_and_a_changed_hand_in() {
    let desk = desk_with(&[("in/a/bot", SCRIPT), ("in/b/bot", LOSER), ("log", "")]);
    let _contest = desk.start(&format!("{PLAY} --watch"));

    eventually("the first two have played", || {
        desk.read("log").lines().count() == 2
    });
    desk.run("cp -R in/a in/c; cp in/a/bot in/b/bot");
    eventually("all three have, with b's new version", || {
        let report = results(&desk, "./tournament report log");
        report["overall"]["games"] == 6 && figure(&report, "b", "draws") == 4
    });
}

#[test]
fn a_confined_build_sees_no_rival_and_its_bot_gets_the_verdict_of_a_free_one() {
    if lacks_sandbox("a_confined_build_sees_no_rival") {
        return;
    }
    let desk = desk_with(&[
        (
            "in/eve/bot.toml",
            "build = 'cat $DESK/in/ada/bot'\nrun = 'true'",
        ),
        (
            "in/ada/bot",
            "#!/bin/sh\ngrep -q root /etc/passwd && exec > /dev/null; sleep 80\n",
        ),
        ("in/bob/bot", LOSER),
    ]);
    let report = desk.json(&format!("{} --json", PLAY.replace("--no-sandbox", "")));
    assert_eq!(
        [("eve", "forfeits"), ("ada", "crashes"), ("ada", "timeouts")]
            .map(|(bot, kind)| figure(&report, bot, kind)),
        [4, 2, 0]
    );
}
