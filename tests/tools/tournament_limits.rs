//! Other people's code: limits on memory and CPU, and the sandbox.

use super::desk::Desk;
use super::tournament::row;

/// Each bot has won on points by the time that its child passes the limit.
#[test]
fn a_bot_whose_child_passes_a_limit_loses() {
    let desk = Desk::new();
    for (limit, child, count, figure, least) in [
        (
            "--memory 40",
            "head -c 300000000 /dev/zero | tail -n 1 > /dev/null",
            "over_memory",
            "peak_mb",
            40.0,
        ),
        (
            "--cpu 0.2",
            "while :; do :; done",
            "over_cpu",
            "cpu_ms",
            200.0,
        ),
    ] {
        let bot = format!("'x:./bad_bot filler play:5; ({child}) & sleep 80'");
        let report = desk.json(&format!(
            "./tournament filler --games 2 --time 80 --json {limit} {bot} 'y:echo 99 99'"
        ));
        let row = row(&report["overall"], "x");
        assert_eq!(
            [&row["losses"], &row[count], &row["crashes"]],
            [2, 2, 0],
            "{row}"
        );
        assert!(row[figure].as_f64().unwrap() > least, "{row}");
    }
}

#[test]
fn without_bubblewrap_a_sandbox_is_refused() {
    let play = "PATH=/nowhere ./tournament filler --sandbox ./bad_bot ./filler_player";
    Desk::new().assert_refuses(play, 1, "the sandbox needs Linux and bubblewrap");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::net::TcpListener;

    use gridarena_tests::lacks_sandbox;

    use super::*;

    /// Two entrants with folders of their own. Eve runs `probe` before she plays.
    fn entrants(script: &str, probe: &str) -> Desk {
        let desk = Desk::new();
        desk.run("mkdir eve ada; cp bad_bot eve; cp bad_bot ada; echo plan > ada/secret; echo mine > eve/own");
        desk.write(
            "eve/run.sh",
            &format!("{probe}\nexec eve/bad_bot {script}\n"),
        );
        desk.write(
            "bots",
            &format!("eve:bash eve/run.sh\nada:ada/bad_bot {script}\n"),
        );
        desk
    }

    /// What Eve wrote to stderr in the first game.
    fn findings(desk: &Desk, flags: &str) -> String {
        desk.run(&format!(
            "rm -f log; ./tournament {flags} --roster bots --games 2 --time 60 --log log"
        ));
        let log = desk.read("log");
        let game: serde_json::Value = serde_json::from_str(log.lines().next().unwrap()).unwrap();
        assert!(game["result"]["players"][0]["moves"] != 0, "{game}");
        let stderr = game["accounts"][0]["stderr"].as_str().unwrap_or_default();
        stderr.replace('\n', " ")
    }

    const TRY: &str = r#"try() { (eval "$2") > /dev/null 2>&1 && echo $1 >&2; }"#;

    #[test]
    fn a_sandbox_shows_a_bot_its_own_folder_and_nothing_else() {
        if lacks_sandbox("a_sandbox_shows_a_bot_its_own_folder_and_nothing_else") {
            return;
        }
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = server.local_addr().unwrap().port();
        let probe = format!(
            r#"{TRY}
            try own 'cat eve/own'
            try scratch 'mktemp -u && : > /dev/shm/eve$$ && rm /dev/shm/eve$$'
            try write ': > eve/new'
            try rival 'cat ada/secret'
            try log 'cat log'
            try roster 'cat bots'
            try network 'exec 3<> /dev/tcp/127.0.0.1/{port}'"#
        );
        let desk = entrants("filler play", &probe);
        assert_eq!(
            findings(&desk, "filler --no-sandbox"),
            "own scratch write rival log roster network"
        );
        desk.run("rm eve/new");
        assert_eq!(findings(&desk, "filler"), "own scratch write");
        assert!(!desk.path("eve/new").exists());
    }

    #[test]
    fn a_sandboxed_bomb_bot_reaches_its_own_seat_only() {
        if lacks_sandbox("a_sandboxed_bomb_bot_reaches_its_own_seat_only") {
            return;
        }
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = server.local_addr().unwrap().port();
        let probe = format!(
            r#"{TRY}
            try network 'exec 3<> /dev/tcp/127.0.0.1/{port}'
            exec 4<> /dev/tcp/$BOMB_HOST/$BOMB_PORT
            echo NAME eve >&4
            read -r state <&4 || exit
            try second 'exec 3<> /dev/tcp/$BOMB_HOST/$BOMB_PORT'
            echo seated >&2
            while read -r line <&4; do [ "$line" != ENDMAP ] || echo WAIT >&4; done; exit"#
        );
        let desk = entrants("bomb name:ada play", &probe);
        assert_eq!(
            findings(&desk, "bomb --rounds 1 --map duel --sandbox"),
            "seated"
        );
    }

    #[test]
    fn no_process_outlives_its_game() {
        if lacks_sandbox("no_process_outlives_its_game") {
            return;
        }
        let hide = "setsid flock eve/own sleep 80 < /dev/null > /dev/null 2>&1 &
            while flock -n eve/own true; do sleep 0.01; done; echo hidden >&2";
        let desk = entrants("filler play", hide);
        for flags in ["filler --jobs 1 --no-sandbox", "filler --jobs 1"] {
            assert_eq!(findings(&desk, flags), "hidden");
            desk.run("flock -n eve/own true");
        }
    }
}
