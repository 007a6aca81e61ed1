//! Games recorded from the original server, compared byte for byte.
//!
//! A file has the map, an empty line, a seed that deals the recorded spawns, and then one event a
//! line: `ID joins|gets|sends|leaves`, with the bytes as a JSON string. The games run in lockstep,
//! so `WAIT` stands where the recorded client said nothing.

use std::net::Shutdown;
use std::{fs, thread};

use gridarena_tests::bomb::{Client, Server};
use gridarena_tests::project_file;

fn replay(script: &str) {
    let (map, events) = script.split_once("\n\n").unwrap();
    let (seed, events) = events.split_once('\n').unwrap();
    let players = events.matches(" joins ").count();
    let flags = format!("--lockstep --tick-ms 600000 --players {players} --{seed}");
    let server = Server::start(map, &flags);
    let mut clients: Vec<Client> = Vec::new();
    for event in events.lines() {
        let [id, verb, bytes] = Vec::from_iter(event.splitn(3, ' '))[..] else {
            panic!("not an event: {event}");
        };
        let (id, bytes): (usize, String) =
            (id.parse().unwrap(), serde_json::from_str(bytes).unwrap());
        if verb == "joins" {
            clients.push(Client::connect(server.address));
        }
        let client = &mut clients[id];
        match verb {
            "gets" => assert_eq!(client.message(), bytes),
            _ => client.send(bytes),
        }
        if verb == "leaves" {
            // A drop could come late, while another test's child has yet to exec and shares the socket.
            client.socket().shutdown(Shutdown::Both).unwrap();
        }
    }
}

#[test]
fn every_recorded_game_is_repeated() {
    let files = fs::read_dir(project_file("tests/bomb_server/recorded")).unwrap();
    let start = |file: fs::DirEntry| {
        let named = thread::Builder::new().name(file.file_name().into_string().unwrap());
        named
            .spawn(move || replay(&fs::read_to_string(file.path()).unwrap()))
            .unwrap()
    };
    let games: Vec<_> = files.map(Result::unwrap).map(start).collect();
    assert!(games.len() > 30);
    games.into_iter().for_each(|game| game.join().unwrap());
}
