//! Maps, flags and small steps that the tests share.

use std::io::Read;
use std::net::TcpStream;

use gridarena_tests::bomb::{Client, Exit, Server};
use gridarena_tests::waiting::PATIENCE;
use serde_json::Value;

/// The game waits for the clients, so that no test depends on the machine's speed.
pub const IN_STEP: &str = "--lockstep --tick-ms 600000 --json --seed 1";

/// Each player is walled in, so that it can harm only itself.
pub const TWO_CELLS: &str = "500\n1x3\np+p\n";
pub const THREE_CELLS: &str = "500\n1x5\np+p+p\n";

pub const DEAD: &str = "{ \"type\": \"dead\" }\n";
pub const ROUND_END: &str = "{ \"type\": \"round end\" }\n";

/// The command line of a bad bot with this script.
pub fn bad(script: &str) -> String {
    format!("'{}' bomb {script}", env!("CARGO_BIN_EXE_bad_bot"))
}

/// A server that launches `bots`.
pub fn with_bots(map: &str, flags: &str, bots: &[&str]) -> Server {
    let mut command = Server::command(flags);
    command.args(bots.iter().flat_map(|bot| ["--bot", bot]));
    Server::start_with(command, map)
}

/// The result line of a server that ended well.
pub fn result(exit: &Exit) -> Value {
    assert!(exit.status.success(), "{}", exit.stderr);
    serde_json::from_str(&exit.stdout).unwrap()
}

/// One `field` of every player in a result line.
pub fn column(result: &Value, field: &str) -> Value {
    let players = result["players"].as_array().unwrap();
    players.iter().map(|player| player[field].clone()).collect()
}

/// The next message, which must be a JSON state.
pub fn state(client: &mut Client) -> Value {
    let state: Value = serde_json::from_str(&client.message()).unwrap();
    assert_eq!(state["type"], "status update");
    state
}

/// Checks that the server closes `socket` with no bytes.
pub fn assert_turned_away(mut socket: TcpStream) {
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(socket.read(&mut [0]).unwrap(), 0);
}
