//! A bot's stderr, from the referee's record to `replay`.

use super::desk::Desk;

/// It says which of its turns it is on, and leaves on the third.
const CHATTY: &str = r#"
turn=0
while read -r line; do
    case $line in Piece* | ENDMAP) ;; *) continue ;; esac
    turn=$((turn + 1))
    printf '\033[31mmy turn %s\033[0m\n@mark 1 1\nPiece 1 1:\n' $turn >&2
    [ $turn = 2 ] && exit
    echo WAIT
done
"#;

#[test]
fn stderr_is_kept_with_its_turn_and_stdout_keeps_its_bytes() {
    let desk = Desk::new();
    desk.write("chatty", CHATTY);
    for referee in [
        "./filler_vm --trace /dev/null -f maps/filler/map00",
        "./game_engine --commands -f maps/anfield/map00",
    ] {
        let play = format!("{referee} -s 1 -p1 './bad_bot filler play:2' -p2 'sh chatty'");
        let printed = desk.run(&format!("{play} --record game 2> echoed || true"));
        assert_eq!(printed, desk.run(&format!("{play} || true")));
        assert!(desk.read("echoed").contains("my turn 1"));
        assert_eq!(
            desk.run("./replay game --turn 2 --stderr"),
            "my turn 1\n@mark 1 1\nPiece 1 1:\n"
        );
        assert_eq!(desk.run("./replay game --turn 1 --stderr"), "");
    }
    desk.run("./bomb_server --listen 127.0.0.1:0 --lockstep --tick-ms 60000 --rounds 1 --record game --bot './bad_bot bomb name:x play' --bot 'stdio:echo NAME c; exec sh chatty'");
    assert!(
        desk.run("./replay game --turn 2 --stderr")
            .starts_with("my turn 2\n")
    );
    assert!(
        desk.run("./replay game --html -")
            .contains(r#"[{"mark":[[1,1]]}]"#)
    );
}

#[test]
fn an_authors_site_has_it_and_a_contests_does_not() {
    let desk = Desk::new();
    desk.write("chatty", CHATTY);
    desk.write("roster", "a:sh chatty\nb:echo 99 99");
    desk.run("./tournament filler --games 2 --site own 'a:sh chatty' 'b:echo 99 99'; ./tournament filler --games 2 --site public --no-sandbox --roster roster");
    let count = |site| {
        desk.run(&format!("(gzip -dc {site}/games/*.gz; cat {site}/games/*.html {site}/bots/*) | grep -c 'my turn' || true"))
    };
    assert_ne!(count("own"), "0\n");
    assert_eq!(count("public"), "0\n");
}
