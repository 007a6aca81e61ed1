//! `tournament finals`, in the terminal and on stage.

use std::io::{Read, Write};
use std::net::TcpStream;

use gridarena_tests::waiting::eventually;

use super::desk::Desk;
use super::tournament_log::results;

/// The bot `pN` places N pieces.
fn league() -> Desk {
    let desk = Desk::new();
    let bots = String::from_iter(
        (1..=3).map(|count| format!(" 'p{count}:./bad_bot filler play:{count}'")),
    );
    desk.run(&format!(
        "./tournament filler --games 2 --log log --site site {bots}"
    ));
    desk
}

#[test]
fn finals_resume_and_leave_the_league_as_it_was() {
    let desk = league();
    let table = results(&desk, "./tournament report log");
    let finals = desk.json("./tournament finals log --json");
    assert_eq!(
        (
            &finals["champion"],
            finals["matches"].as_array().unwrap().len()
        ),
        (&"p3".into(), 3)
    );
    let lines = desk.read("log").lines().count();
    desk.run("head -n 10 log > cut; mv cut log");
    assert_eq!(
        (
            desk.json("./tournament finals log --json"),
            desk.read("log").lines().count()
        ),
        (finals, lines)
    );
    assert!(
        desk.run("./tournament finals log")
            .ends_with("Champion: p3\nSecond: p2\nThird: p1\n")
    );
    assert_eq!(results(&desk, "./tournament report log"), table);
    assert!(
        desk.run("./tournament rerun log 13")
            .contains("its result is the logged one")
    );
}

#[test]
fn the_site_shows_only_what_the_stage_has() {
    let desk = league();
    desk.run("./tournament finals log");
    let show = desk.start("./tournament finals log --site site --serve --title '<Cup>'");
    eventually("all is played", || {
        desk.read("printed").contains("Champion")
    });
    let said = desk.read("said");
    let (address, stage) = said
        .split("http://")
        .nth(1)
        .unwrap()
        .trim()
        .split_once('/')
        .unwrap();
    let get = |path: &str| {
        let (mut server, mut page) = (TcpStream::connect(address).unwrap(), String::new());
        write!(server, "GET /{path} HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
        server.read_to_string(&mut page).unwrap();
        page
    };
    let games_shown = || desk.read("site/finals.html").matches("Watch").count();
    assert!(get("finals.html?shown=8").contains("&lt;Cup&gt;"));
    get(&format!("{stage}?shown=5"));
    eventually("five games are public", || games_shown() == 5);
    drop(show);
    desk.run("./tournament report log --site site");
    assert!(games_shown() == 5 && !desk.read("site/finals.html").contains("podium"));
    assert_eq!(desk.read("site/games/index.jsonl").lines().count(), 6);
    desk.run("./tournament finals log --site site");
    assert!(desk.read("site/finals.html").contains("podium"));
}
