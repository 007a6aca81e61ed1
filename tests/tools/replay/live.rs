//! `replay --serve`, with plain sockets as its viewers.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Stdio};

use gridarena_tests::waiting::{PATIENCE, stop};
use serde_json::Value;

use super::{GOOD, LEAVER, frames, play};
use crate::tools::desk::Desk;

struct Server {
    child: Child,
    address: SocketAddr,
}

/// A viewer's stream of messages.
struct Feed {
    lines: io::Lines<BufReader<TcpStream>>,
    last_id: String,
    frames: Vec<Value>,
}

impl Server {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut command = desk.shell(&format!("exec ./replay {arguments}"));
        let mut child = command
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
        let first = said.next().unwrap().unwrap();
        let address: SocketAddr = first
            .strip_prefix("listening on ")
            .unwrap()
            .parse()
            .unwrap();
        assert!(address.ip().is_loopback());
        Self { child, address }
    }

    /// In HTTP/1.0, so that the body comes as it is.
    fn ask(&self, path: &str) -> TcpStream {
        let mut socket = TcpStream::connect(self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(socket, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        socket
    }

    fn feed(&self, after: &str) -> Feed {
        Feed {
            lines: BufReader::new(self.ask(&format!("/frames?after={after}"))).lines(),
            last_id: String::new(),
            frames: Vec::new(),
        }
    }

    fn send(&mut self, text: &str) {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        stop(&mut self.child);
    }
}

impl Feed {
    fn read_until(&mut self, is_enough: impl Fn(&[Value]) -> bool) {
        while !is_enough(&self.frames) {
            match self.lines.next().unwrap().unwrap().split_once(": ") {
                Some(("id", id)) => self.last_id = id.to_owned(),
                Some(("event", "reset")) => self.frames.clear(),
                Some(("data", list)) if list.starts_with('[') => {
                    self.frames
                        .extend(serde_json::from_str::<Vec<Value>>(list).unwrap());
                }
                _ => {}
            }
        }
    }
}

fn is_over(frames: &[Value]) -> bool {
    frames.last().is_some_and(|frame| frame["last"] == true)
}

#[test]
fn a_viewer_gets_each_frame_as_it_is_played_and_resumes_where_it_was_cut_off() {
    let desk = Desk::new();
    desk.write("record", LEAVER);
    let (start, rest) = LEAVER.split_at(LEAVER.find(r#"{"type":"round_end""#).unwrap());
    let mut server = Server::start(&desk, "--serve");
    let mut early = server.feed("");
    server.send(start);
    early.read_until(|frames| frames.len() == 3);
    server.send(rest);
    let mut resumed = server.feed(&early.last_id);
    resumed.read_until(is_over);
    assert_eq!(
        [early.frames, resumed.frames].concat(),
        frames(&desk, "record")
    );

    let page = io::read_to_string(server.ask("/")).unwrap();
    assert!(page.contains("Bob wins the game") && page.ends_with("</html>\n"));
    for path in ["/record", "/../record", "/maps/filler/map00"] {
        assert!(
            io::read_to_string(server.ask(path))
                .unwrap()
                .ends_with("404 Not Found\n")
        );
    }
}

#[test]
fn a_hundred_viewers_that_never_read_hold_up_neither_the_referee_nor_the_next_viewer() {
    let desk = Desk::new();
    let mut server = Server::start(&desk, "--serve 127.0.0.1:0");
    let _stalled = Vec::from_iter((0..100).map(|_| server.ask("/frames")));
    // Its frames are more than the system buffers for a socket.
    let lines = Vec::from_iter(LEAVER.split_inclusive('\n'));
    server.send(&(lines[..2].concat() + &lines[3].repeat(40_000) + &lines[4..].concat()));
    let mut late = server.feed("from-an-earlier-run");
    late.read_until(is_over);
    assert_eq!(late.frames.last().unwrap()["turn"], 40_001);
}

#[test]
fn a_file_is_followed_as_it_grows_and_when_another_game_replaces_it() {
    let desk = Desk::new();
    play(&desk, "maps/filler/map00", GOOD, GOOD, "");
    let game = desk.read("game");
    let (start, rest) = game.split_at(game.len() / 2);
    desk.write("growing", start);
    let server = Server::start(&desk, "--serve growing");
    let mut viewer = server.feed("");
    viewer.read_until(|frames| frames.len() > 5);
    let mut file = File::options()
        .append(true)
        .open(desk.path("growing"))
        .unwrap();
    file.write_all(rest.as_bytes()).unwrap();
    viewer.read_until(is_over);
    assert_eq!(viewer.frames, frames(&desk, "game"));

    desk.write("growing", LEAVER);
    viewer.read_until(|frames| is_over(frames) && frames[0]["setting"]["game"] == "Bomb");
    assert_eq!(viewer.frames, frames(&desk, "growing"));
}

#[test]
fn the_analysis_follows_the_end_of_the_game() {
    let desk = Desk::new();
    desk.write("map", "O....\n.....\n....X\n");
    play(&desk, "map", GOOD, GOOD, "");
    let server = Server::start(&desk, "game --serve --analyse");
    let mut viewer = server.feed("");
    viewer.read_until(|frames| is_over(frames) && frames[0]["chances"].is_array());
    assert_eq!(viewer.frames, frames(&desk, "game --analyse"));
}

#[test]
fn with_nothing_to_serve_it_says_why() {
    let desk = Desk::new();
    for (command, status, cause) in [
        ("./replay nowhere --serve", 1, "nowhere: No such file"),
        ("./replay --serve < /dev/null", 1, "it is empty"),
        (
            "./replay --serve 127.0.0.1 < /dev/null",
            1,
            "cannot listen on 127.0.0.1",
        ),
        ("./replay --serve --turn 1", 2, "cannot be used with"),
    ] {
        desk.assert_refuses(command, status, cause);
    }
}
