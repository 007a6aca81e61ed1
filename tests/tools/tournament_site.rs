//! What a site may neither lose nor give away, and what the machine's trouble may not change.

use super::desk::Desk;
use super::tournament::{EASY, GOOD, row};

#[test]
fn only_an_entrants_private_page_has_its_stderr_and_none_has_a_command() {
    let desk = Desk::new();
    desk.write("x.sh", "echo \"plum in $PWD\" >&2; exit 3");
    desk.write(
        "bots",
        "=1+1: TOKEN=quince ./bad_bot filler play\nÅse: sh x.sh\n",
    );
    let report = desk.json(
        "./tournament filler --no-sandbox --roster bots --games 2 --log log --site site --json",
    );
    let private = row(&report["overall"], "Åse")["private_page"]
        .as_str()
        .unwrap();
    assert_eq!(desk.run("grep -rl plum site"), format!("site/{private}\n"));
    assert_eq!(desk.run("find site -type f -exec gzip -dcf {} + | grep -c -e quince -e \"$PWD\" -e bad_bot || true"), "0\n");
    let sheet = desk.run("./tournament report log --csv");
    assert!(
        sheet.starts_with("\u{feff}name,place,rating,")
            && sheet.contains("\n'=1+1,1,")
            && sheet.contains(private),
        "{sheet}"
    );
}

#[test]
fn a_site_is_one_contests_and_is_mended_from_its_games() {
    let desk = Desk::new();
    let play = format!("./tournament filler --games 2 --site site {GOOD} {EASY}");
    desk.run(&format!(
        "{play} --log log; echo mine > site/games/notes.txt"
    ));
    let files = desk.run("find site -type f | sort");
    desk.assert_refuses(&format!("{play} --seed 2"), 1, "another contest");
    desk.run(
        "rm site/index.html site/games/*.html; ./tournament report log --site site --site-mb 1",
    );
    assert_eq!(desk.run("find site -type f | sort"), files);
    let bytes: usize = desk
        .run("cat site/games/[0-9a-f]* | wc -c")
        .trim()
        .parse()
        .unwrap();
    assert!(bytes < 2 * 25_000, "{bytes}");
}

#[test]
fn shards_that_share_a_site_show_the_whole_contest() {
    let desk = Desk::new();
    desk.run(&format!("for i in 1 2; do ./tournament filler --games 4 --shard $i/2 --log $i.log --site site {GOOD} {EASY}; done"));
    assert_eq!(desk.read("site/games/index.jsonl").lines().count(), 4);
}

#[test]
fn a_machine_that_is_short_of_something_logs_no_fault() {
    let desk = Desk::new();
    desk.write(
        "bots",
        "a:./bad_bot filler play\nb:./filler_player --level easy\n",
    );
    for trouble in [
        "ulimit -n 12",
        "ulimit -n 16",
        "ulimit -n 24",
        "export TMPDIR=/nowhere",
    ] {
        desk.run(&format!(": > log; ({trouble}; ./tournament filler --no-sandbox --roster bots --memory 500 --games 2 --log log) || true"));
        let log = desk.read("log");
        assert!(
            !log.contains("cannot_start") && !log.contains("crashed"),
            "{trouble}: {log}"
        );
    }
}

#[test]
fn what_a_bot_does_after_its_game_passes_no_limit() {
    let desk = Desk::new();
    desk.write(
        "x.sh",
        "./bad_bot filler play; head -c 200000000 /dev/zero | tail -n 1 > /dev/null",
    );
    let report = desk.json(
        "./tournament anfield --games 2 --memory 40 --json 'x:sh x.sh' 'y:./bad_bot filler play:1'",
    );
    assert_eq!(row(&report["overall"], "x")["wins"], 2);
}
