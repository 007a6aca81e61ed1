//! `replay --analyse`, with the real judges. How well they judge is for their own tests.

use std::fs;

use super::{GOOD, events, frames, play};
use crate::tools::desk::Desk;

/// A small map, on which X throws the game away on turn 6.
fn desk_with_a_blunder() -> Desk {
    let desk = Desk::new();
    let free = "..........\n".repeat(3);
    desk.write(
        "map",
        &format!("{free}...O......\n{free}......X...\n{free}"),
    );
    play(
        &desk,
        "map",
        GOOD,
        "./bad_bot filler play:2 read send:0%200%0A",
        "",
    );
    desk
}

#[test]
fn every_form_names_the_worst_move_and_a_better_one() {
    let desk = desk_with_a_blunder();
    let analysis = desk.json("gzip < game | ./replay --analyse --json");
    let moves = analysis["moves"].as_array().unwrap();
    assert_eq!(analysis["version"], 1);
    assert_eq!(moves.len(), desk.read("game").matches("Piece").count());
    let cost = |judged: &serde_json::Value| judged["cost"].as_f64().unwrap();
    let worst = moves
        .iter()
        .filter(|it| it["player"] == 1)
        .max_by(|a, b| cost(a).total_cmp(&cost(b)))
        .unwrap();
    assert_eq!(
        (&worst["turn"], &worst["played"]),
        (&6.into(), &"0 0".into())
    );

    let words = format!(
        "X played 0 0 instead of {}: had a legal move",
        worst["best"].as_str().unwrap()
    );
    let report = desk.run("./replay game --analyse");
    assert!(report.contains(&format!("turn 6     {words}")), "{report}");
    let frames = frames(&desk, "game --analyse");
    assert!(
        events(&frames)
            .iter()
            .any(|it| it.starts_with(&format!("6 mistake: {words}")))
    );
    assert_eq!(
        frames.last().unwrap()["chances"],
        serde_json::json!([100, 0])
    );
}

#[test]
fn the_suggested_command_deals_the_turn_again() {
    let desk = desk_with_a_blunder();
    desk.run("mv game \"it's lost\"");
    let report = desk.run("./replay \"it's lost\" --analyse");
    assert!(
        report.contains("To play turn 6 again, put your bot at -p2"),
        "{report}"
    );
    let command = report.lines().last().unwrap();
    assert!(
        command.contains(&format!("--strict -p1 '{GOOD}'")),
        "{command}"
    );
    let (start, _) = command.split_once(" -p2 ").unwrap();
    desk.run(&format!("{start} -p2 'tee p2 | {GOOD}' | cat > again"));
    let sent = desk.run("./replay \"it's lost\" --turn 6");
    assert!(
        desk.read("p2")
            .split_once('\n')
            .unwrap()
            .1
            .starts_with(sent.split_once('\n').unwrap().1)
    );
}

#[test]
fn a_bomb_death_comes_with_its_last_safe_turn_and_an_escape() {
    let desk = Desk::new();
    let bomber = "--bot 'Bob:stdio:echo BOMB; while read -r line; do case $line in ENDMAP) echo BOMB; esac; done'";
    desk.run(&format!("./bomb_server --map maps/bomb/duel.map --listen 127.0.0.1:0 --lockstep --tick-ms 600000 --seed 1 --rounds 1 --bot 'Bob:./bomb_bot --level medium' {bomber} --record game"));
    let report = desk.run("./replay game --analyse");
    let events = Vec::from_iter(
        report
            .lines()
            .filter(|line| line.contains(" Bob (B) ") && line.starts_with("  turn")),
    );
    let [death] = events[..] else {
        panic!("{report}")
    };
    let (_, rest) = death
        .split_once("its own bomb; its last safe turn was ")
        .unwrap();
    let (turn, escape) = rest.split_once(", when it ").unwrap();
    assert!(
        escape.starts_with("played BOMB, but was sure to live with "),
        "{death}"
    );

    let command = report.lines().last().unwrap();
    let before = turn.parse::<usize>().unwrap() - 1;
    assert!(
        command.contains(&format!("--turn {before} --seed 1 --lockstep")),
        "{report}"
    );
    assert!(report.contains("--bot number 2"), "{report}");
    let command = command.replace("./bomb_bot", "'./bomb_bot --level easy'");
    assert_eq!(desk.json(&format!("{command} --json"))["seed"], 1);
}

#[test]
fn bomb_chances_add_up_and_a_player_leaves_only_once() {
    let desk = Desk::new();
    desk.write("game", super::LEAVER);
    let frames = frames(&desk, "game --analyse");
    for frame in &frames {
        let chances = frame["chances"].as_array().unwrap().iter();
        let total: u64 = chances.map(|chance| chance.as_u64().unwrap()).sum();
        assert!((99..=101).contains(&total), "{frame}");
    }
    assert!(!events(&frames).iter().any(|it| it.contains("death: Ada")));
}

#[test]
fn a_bots_losses_are_summed_up() {
    let desk = desk_with_a_blunder();
    fs::create_dir_all(desk.path("site/games")).unwrap();
    desk.run("gzip < game > site/games/1.gz");
    let line = |file, labels| {
        format!(r#"{{"version":1,"file":"{file}","labels":{labels},"ranks":[0,1],"seed":123456}}"#)
    };
    let lines = [
        line("1.gz", r#"["ada","bob"]"#),
        line("1.gz", r#"["ada","bob"]"#),
        line("1.gz", r#"["bob","ada"]"#),
        line("gone.gz", r#"["ada","bob"]"#),
        r#"{"version":1,"fi"#.to_owned(),
    ];
    desk.write("site/games/index.jsonl", &lines.join("\n"));
    let summary = desk.run("./replay site --analyse --bot bob 2>&1");
    for words in [
        "gone.gz: No such file",
        "bob lost 3 of its 4 kept games. Losses judged: 2.",
        "2  with a fault",
        "(this board in 2 games)\n\n",
        "--turn 6 -s 123456 --strict -p1 ./filler_player -p2 ./filler_player\n",
        "site/games/1.gz, turn 6: played 0 0 instead of ",
    ] {
        assert!(summary.contains(words), "{summary}");
    }
    desk.assert_refuses(
        "./replay site --analyse --bot eve",
        1,
        "they have: ada, bob",
    );
    desk.assert_refuses("./replay site --analyse", 2, "name a bot with --bot");
}

#[test]
fn a_judge_that_is_missing_or_fails_is_named() {
    let desk = desk_with_a_blunder();
    desk.run("mkdir alone; cp replay alone/");
    let command = "PATH=$PWD/alone replay game --analyse";
    for cause in [
        "must be beside this program or on PATH",
        "this folder, which is not on PATH",
    ] {
        desk.assert_refuses(command, 1, cause);
    }
    for (script, cause) in [
        (
            "echo 'no good' >&2; exit 1",
            "filler_player --analyse: no good",
        ),
        (r#"echo '{"version":2,"turns":1}'"#, "version 2"),
    ] {
        desk.write("script", &format!("#!/bin/sh\n{script}\n"));
        desk.run("cp script alone/filler_player; chmod +x alone/filler_player");
        desk.assert_refuses(command, 1, cause);
    }
}
