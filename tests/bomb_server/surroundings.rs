//! Signals, closed pipes, taken ports, full disks and long runs.

use std::net::TcpListener;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use gridarena_tests::bomb::{Server, is_state};
use gridarena_tests::command;
use gridarena_tests::waiting::eventually;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use super::table::*;

/// Whether a process with `word` in its command line lives.
fn runs(word: &str) -> bool {
    let ps = Command::new("ps")
        .args(["-A", "-ww", "-o", "args="])
        .output()
        .unwrap();
    String::from_utf8_lossy(&ps.stdout).contains(word)
}

/// A bot that ignores signals and has a child that does too, and a word to find both by.
fn stubborn(tag: &str, script: &str) -> (String, String) {
    let word = format!("{tag}-{}", std::process::id());
    let child = bad(&format!("ignore-signals hang note:{word}"));
    (
        format!(
            "{child} & {}",
            bad(&format!("ignore-signals {script} hang note:{word}"))
        ),
        word,
    )
}

#[test]
fn a_signal_ends_the_server_and_its_bots() {
    for signal in [Signal::INT, Signal::TERM] {
        let (bot, word) = stubborn("signalled", "name:x read note:playing");
        let mut server = with_bots(TWO_CELLS, IN_STEP, &[&bot]);
        server.await_remark("] playing");
        assert!(runs(&word));
        kill_process(Pid::from_raw(server.id() as i32).unwrap(), signal).unwrap();
        let exit = server.wait();
        assert_eq!(
            (exit.status.signal(), exit.stdout.as_str()),
            (Some(signal.as_raw()), "")
        );
        eventually("the bots are gone", || !runs(&word));
    }
}

#[test]
fn no_bot_outlives_the_game() {
    let (bot, word) = stubborn("outliving", "name:x answer:BOMB%0A");
    assert!(
        with_bots(TWO_CELLS, IN_STEP, &[&bot])
            .wait()
            .status
            .success()
    );
    eventually("the bots are gone", || !runs(&word));
}

#[test]
fn a_closed_stdout_is_quiet() {
    for flags in ["--rounds 1", "--rounds 4000000000 --record -"] {
        let mut server = Server::start(
            TWO_CELLS,
            &format!("--lockstep --tick-ms 600000 --players 1 {flags}"),
        );
        server.close_stdout();
        server.join("x").play_out(|_| "BOMB\n");
        let exit = server.wait();
        assert_eq!((exit.status.code(), exit.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
fn a_port_in_use_is_an_error_that_spares_the_old_record() {
    let (taken, record) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    let address = taken.local_addr().unwrap().to_string();
    std::fs::write(&record, "precious").unwrap();
    let mut server = command("bomb_server");
    server
        .args(["--listen", &address, "--record"])
        .arg(record.path());
    server.assert().code(1).stderr(contains(format!(
        "cannot listen on {address}: Address already in use"
    )));
    assert_eq!(std::fs::read_to_string(&record).unwrap(), "precious");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_but_the_result_is_printed() {
    let bot = bad("name:x answer:BOMB%0A");
    let exit = with_bots(TWO_CELLS, &format!("{IN_STEP} --record /dev/full"), &[&bot]).wait();
    let result: serde_json::Value = serde_json::from_str(&exit.stdout).unwrap();
    assert_eq!(
        (exit.status.code(), &result["players"][0]["moves"]),
        (Some(1), &36.into())
    );
    assert!(
        result["errors"][0]
            .as_str()
            .unwrap()
            .contains("/dev/full: No space left")
    );
    assert!(exit.stderr.contains("/dev/full: No space left"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_rounds_leak_nothing() {
    let server = Server::start(
        TWO_CELLS,
        &format!("{IN_STEP} --players 1 --rounds 2000 --record /dev/null"),
    );
    let mut client = server.join("x");
    let mut holdings_after = |rounds| {
        for _ in 0..rounds {
            while client.message() != DEAD {
                client.send("SAY again\nBOMB\n");
            }
            assert_eq!(client.message(), ROUND_END);
        }
        let count = |kind| {
            std::fs::read_dir(format!("/proc/{}/{kind}", server.id()))
                .unwrap()
                .count()
        };
        // Once the next state is out, the server only waits, and has no file open in passing.
        assert!(is_state(&client.message()));
        let holdings = (count("fd"), count("task"), server.memory());
        client.send("BOMB\n");
        holdings
    };
    // On a busy machine the record's queue may grow once, but a leak grows in both halves.
    let [before, midway, after] = [50, 500, 500].map(&mut holdings_after);
    assert_eq!((before.0, before.1), (after.0, after.1));
    assert!(
        midway.2 <= before.2 + 32 || after.2 <= midway.2 + 32,
        "from {} to {} KiB",
        before.2,
        after.2
    );
}
