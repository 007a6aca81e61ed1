//! Servers that are late, hasty, broken or gone.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use bomb_rules::wire::MAX_MESSAGE_BYTES;
use gridarena_tests::program;
use gridarena_tests::waiting::PATIENCE;
use rustix::net::{self, AddressFamily, SocketType, sockopt};

/// A state in which only a step to the right saves the player.
const FLEE_RIGHT: &str = "PLAYERS\nENDPLAYERS\nBOMBS\n0,0 2\nENDBOMBS\nX 2\nY 0\nHEIGHT 1\nWIDTH 5\nMAP\n.....\nENDMAP\n";

fn flee_left() -> String {
    FLEE_RIGHT.replace("0,0 2", "4,0 2")
}

/// A loopback port of the test's own, which refuses connections until it listens.
fn closed_port() -> (OwnedFd, u16) {
    let socket = net::socket(AddressFamily::INET, SocketType::STREAM, None).unwrap();
    rustix::io::fcntl_setfd(&socket, rustix::io::FdFlags::CLOEXEC).unwrap();
    net::bind(&socket, &SocketAddr::from((Ipv4Addr::LOCALHOST, 0))).unwrap();
    let address = SocketAddr::try_from(net::getsockname(&socket).unwrap()).unwrap();
    (socket, address.port())
}

fn start_bot(port: u16) -> Child {
    let mut command = Command::new(program("bomb_bot"));
    command.args([&format!("127.0.0.1:{port}"), "--text", "--quiet"]);
    command.stderr(Stdio::piped()).spawn().unwrap()
}

/// The bot's exit status and stderr.
fn exit_of(bot: Child) -> (Option<i32>, String) {
    let output = bot.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// The server's end of a connection to a bot that has given its name.
struct Game {
    bot: Child,
    stream: BufReader<TcpStream>,
}

impl Game {
    fn start() -> Self {
        Self::start_after(Duration::ZERO)
    }

    fn start_after(delay: Duration) -> Self {
        let (socket, port) = closed_port();
        let bot = start_bot(port);
        thread::sleep(delay);
        net::listen(&socket, 1).unwrap();
        let (stream, _) = TcpListener::from(socket).accept().unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut game = Self {
            bot,
            stream: BufReader::new(stream),
        };
        assert_eq!(game.line(), "NAME Sapper\n");
        game
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        // A bot that has refused the first bytes need not take the rest.
        let _ = self.stream.get_mut().write_all(bytes.as_ref());
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap();
        line
    }

    /// Closes, and gives all that the bot still sent.
    fn finish(mut self) -> String {
        self.stream.get_ref().shutdown(Shutdown::Write).unwrap();
        let mut rest = String::new();
        self.stream.read_to_string(&mut rest).unwrap();
        assert_eq!(exit_of(self.bot), (Some(0), String::new()));
        rest
    }
}

#[test]
fn it_waits_for_a_late_server_and_joins_a_dripped_state() {
    let mut game = Game::start_after(Duration::from_millis(300));
    FLEE_RIGHT.bytes().for_each(|byte| game.send([byte]));
    assert_eq!(game.line(), "RIGHT\n");
    assert_eq!(game.finish(), "");
}

#[test]
fn it_answers_only_the_newest_of_queued_states() {
    let mut game = Game::start();
    game.send(FLEE_RIGHT.repeat(5) + &flee_left());
    assert_eq!(game.line(), "LEFT\n");
    game.send(FLEE_RIGHT.to_owned() + "DEAD\nENDOFROUND\n");
    assert_eq!(game.finish(), "");
}

#[test]
fn it_plays_on_after_a_round_end() {
    let mut game = Game::start();
    game.send("DEAD\nDEAD\nENDOFROUND\nDEAD\n".to_owned() + &flee_left());
    assert_eq!(game.line(), "LEFT\n");
    assert_eq!(game.finish(), "");
}

#[test]
fn a_close_within_a_message_or_a_reset_is_an_ordinary_end() {
    let mut game = Game::start();
    game.send(&FLEE_RIGHT[..30]);
    assert_eq!(game.finish(), "");

    let mut game = Game::start();
    game.send(FLEE_RIGHT);
    assert_eq!(game.line(), "RIGHT\n");
    sockopt::set_socket_linger(game.stream.get_ref(), Some(Duration::ZERO)).unwrap();
    drop(game.stream);
    assert_eq!(exit_of(game.bot), (Some(0), String::new()));
}

#[test]
fn being_turned_away_is_explained() {
    let Game { bot, stream } = Game::start();
    drop(stream);
    let (code, stderr) = exit_of(bot);
    assert!(
        code == Some(0) && stderr.contains("may be full"),
        "{stderr}"
    );
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let cases = [
        (
            "HTTP/1.1 400\r\n".to_owned(),
            "expected a Bomb message, found \"HTTP/1.1 400\"",
        ),
        ("\x1b[2J\0\n".to_owned(), "expected a Bomb message"),
        (
            "{ \"type\": \"status update\" }\n".to_owned(),
            "missing field `players`",
        ),
        (
            FLEE_RIGHT.replace("X 2", "X 9"),
            "a player is not on free floor",
        ),
        ("x".repeat(2 * MAX_MESSAGE_BYTES), "longer than 4 MiB"),
    ];
    for (bytes, cause) in cases {
        let mut game = Game::start();
        game.send(bytes);
        let (code, stderr) = exit_of(game.bot);
        assert!(
            code == Some(1) && stderr.contains(cause) && !stderr.contains('\x1b'),
            "{stderr}"
        );
    }
}

#[test]
fn it_gives_up_on_a_server_that_never_listens() {
    let (_socket, port) = closed_port();
    let (code, stderr) = exit_of(start_bot(port));
    assert!(
        code == Some(1) && stderr.contains(&format!("cannot connect to 127.0.0.1 port {port}")),
        "{stderr}"
    );
}
