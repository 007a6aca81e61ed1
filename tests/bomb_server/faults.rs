//! A bot's trouble is counted and explained, and the machine's is not charged to it.

use std::time::Duration;
use std::{fs, thread};

use bomb_rules::record::{Incident, IncidentKind, Reader};
use gridarena_tests::bomb::{Client, Server};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::table::*;

/// The result line, the stderr and the record's incidents of a game with `bots`.
fn game(flags: &str, bots: &[&str]) -> (Value, String, Vec<Incident>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flags = format!("{flags} --record {}", file.path().display());
    let exit = with_bots(TWO_CELLS, &flags, bots).wait();
    let record = fs::read(&file).unwrap();
    let (mut reader, mut incidents) = (Reader::new(&record[..]), Vec::new());
    while reader.next().transpose().unwrap().is_some() {
        incidents.extend_from_slice(reader.incidents());
    }
    (result(&exit), exit.stderr, incidents)
}

#[test]
fn a_sound_bot_has_no_fault() {
    let bots = [&*bad("name:a answer:BOMB%0D%0A"), &bad("name:b play")];
    let (result, stderr, incidents) = game(IN_STEP, &bots);
    assert_eq!(column(&result, "late"), json!([0, 0]));
    assert_eq!(column(&result, "unknown_commands"), json!([0, 0]));
    assert_eq!(column(&result, "fault"), json!([null, null]));
    assert_eq!((result.get("starved_ms"), &*stderr), (None, ""));
    assert_eq!(incidents, []);
}

#[test]
fn unknown_commands_are_counted_and_the_first_is_quoted() {
    let lower = bad("name:lower play:2 read send:up%1B%0D%0A answer:down%0A");
    let bots = [&*bad("name:a answer:BOMB%0A"), &lower];
    let (result, stderr, incidents) = game(&format!("{IN_STEP} --rounds 2"), &bots);
    let cause = "sent \"up?\", which is no command";
    assert_eq!(column(&result, "unknown_commands"), json!([0, 10]));
    assert_eq!(
        result["players"][1]["fault"],
        json!({"turn": 3, "cause": cause})
    );
    assert_eq!(stderr, format!("bomb_server: turn 3: lower {cause}\n"));
    let places = incidents
        .iter()
        .map(|incident| (incident.seat, incident.turn));
    assert_eq!(Vec::from_iter(places), [(1, 3), (1, 8)]);
}

#[test]
fn every_state_that_is_left_unanswered_is_late() {
    let server = Server::start(TWO_CELLS, "--lockstep --tick-ms 5 --json --rounds 1");
    // The one command comes before the game, and ends the round after five states.
    let mut terse = Client::connect(server.address);
    terse.send("NAME terse\nBOMB\nup");
    let _silent = server.join("silent");
    let exit = server.wait();
    let result = result(&exit);
    assert_eq!(column(&result, "late"), json!([5, 5]));
    assert_eq!(column(&result, "moves"), json!([0, 0]));
    assert!(result["players"][1]["slowest_ms"].as_f64() >= Some(20.0));
    let remark = "turn 1: terse had sent only \"up\", with no newline, within 5 ms";
    assert_eq!(exit.stderr.matches("within 5 ms").count(), 2);
    assert!(exit.stderr.contains(remark), "{}", exit.stderr);
}

#[test]
fn a_crash_outranks_other_faults_and_has_the_last_state_sent() {
    let crasher = bad("name:x read send:oops%0A play:7 read exit:3");
    let (result, _, incidents) = game(IN_STEP, &[&bad("name:a answer:BOMB%0A"), &crasher]);
    let cause = "hung up (exit status: 3)";
    let fault = &result["players"][1]["fault"];
    // On a busy machine the exit may come too long after the hang-up to be reported.
    assert!(
        cause.starts_with(fault["cause"].as_str().unwrap()),
        "{fault}"
    );
    let last = incidents.last().unwrap();
    assert_eq!((last.kind, last.turn), (IncidentKind::Left, 10));
    assert_eq!(fault["turn"], 10);
}

#[test]
fn startup_puts_off_only_the_first_deadline() {
    for mode in ["--lockstep", ""] {
        let flags = format!("{mode} --tick-ms 5 --startup 600 --json --rounds 1");
        let bot = bad("name:slow read sleep-ms:200 send:BOMB%0A hang");
        let (result, _, incidents) = game(&flags, &[&bot]);
        assert!(matches!(&incidents[..], [one] if one.kind == IncidentKind::Late));
        let player = &result["players"][0];
        assert_eq!(player["moves"], 1, "{mode}");
        assert_eq!(player["fault"]["turn"], 2, "{mode}");
        assert_eq!(player["fault"]["cause"], "did not answer within 5 ms");
    }
}

#[test]
fn a_deadline_does_not_run_while_the_server_is_stopped() {
    let flags = "--lockstep --tick-ms 2000 --json --players 1 --rounds 1";
    let server = Server::start(TWO_CELLS, flags);
    let mut client = server.join("x");
    state(&mut client);
    let pid = Pid::from_raw(server.id() as i32).unwrap();
    kill_process(pid, Signal::STOP).unwrap();
    thread::sleep(Duration::from_millis(2300));
    kill_process(pid, Signal::CONT).unwrap();
    thread::sleep(Duration::from_millis(50));
    client.send("BOMB\n");
    client.play_out(|_| "WAIT\n");
    assert_eq!(column(&result(&server.wait()), "late"), json!([0]));
}

#[test]
fn clients_that_do_not_read_share_a_limit() {
    let wall = "+".repeat(256) + "\n";
    let cells = "p+".repeat(16) + &"+".repeat(224);
    let huge = format!("9999\n256x256\n{cells}\n{}", wall.repeat(255));
    let server = Server::start(&huge, "--tick-ms 1 --json --players 16 --rounds 1");
    let _clients = [(); 16].map(|()| server.join("x"));
    let result = result(&server.wait());
    let players = result["players"].as_array().unwrap();
    let shared = |player: &&Value| player["fault"]["cause"].to_string().contains("64 MiB");
    // Four may each reach their own limit of 16 MiB.
    assert!(players.iter().filter(shared).count() >= 11, "{result}");
}
