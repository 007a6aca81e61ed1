//! A running `bomb_server` on a free loopback port, and clients for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::thread;

use crate::waiting::{PATIENCE, stop};

/// The server's process. Dropping it ends the server.
pub struct Server {
    process: Child,
    stderr: Option<BufReader<ChildStderr>>,
    /// Where it listens.
    pub address: SocketAddr,
}

/// What a server left behind.
pub struct Exit {
    /// How it ended.
    pub status: ExitStatus,
    /// All of its stdout.
    pub stdout: String,
    /// The part of its stderr that had not been read.
    pub stderr: String,
}

/// A connection that reads whole messages.
pub struct Client(BufReader<TcpStream>);

impl Server {
    /// Starts a server on the map file whose text is `map`, with `flags` split at blanks.
    pub fn start(map: &str, flags: &str) -> Self {
        Self::start_with(Self::command(flags), map)
    }

    /// The command that [`start`](Self::start) runs, for adding to.
    pub fn command(flags: &str) -> Command {
        let mut command = Command::new(crate::program("bomb_server"));
        command
            .args(["--listen", "127.0.0.1:0", "--map", "-"])
            .args(flags.split_whitespace());
        command
    }

    /// Runs `command`, gives it `map` on stdin, and waits until it listens.
    pub fn start_with(mut command: Command, map: &str) -> Self {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        process
            .stdin
            .take()
            .unwrap()
            .write_all(map.as_bytes())
            .unwrap();
        let mut stderr = BufReader::new(process.stderr.take().unwrap());
        let mut first = String::new();
        stderr.read_line(&mut first).unwrap();
        let address = first
            .strip_prefix("listening on ")
            .unwrap_or_else(|| panic!("{first}"));
        Self {
            process,
            stderr: Some(stderr),
            address: address.trim_end().parse().unwrap(),
        }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Connects a client that speaks JSON and has `name`.
    pub fn join(&self, name: &str) -> Client {
        let mut client = Client::connect(self.address);
        client.send(format!("JSON\nNAME {name}\n"));
        client
    }

    /// Reads stderr up to a line that holds `text`, and gives that line.
    pub fn await_remark(&mut self, text: &str) -> String {
        let mut lines = self.stderr.as_mut().unwrap().lines().map(Result::unwrap);
        let found = lines.find(|line| line.contains(text));
        found.unwrap_or_else(|| panic!("no remark has {text:?}"))
    }

    /// Its resident memory, in KiB.
    pub fn memory(&self) -> u64 {
        let ps = Command::new("ps")
            .args(["-o", "rss=", "-p", &self.id().to_string()])
            .output();
        String::from_utf8_lossy(&ps.unwrap().stdout)
            .trim()
            .parse()
            .unwrap()
    }

    /// Closes the reading end of its stdout.
    pub fn close_stdout(&mut self) {
        self.process.stdout = None;
    }

    /// Waits for it to exit.
    pub fn wait(mut self) -> Exit {
        let (stdout, stderr) = (self.process.stdout.take(), self.stderr.take());
        let stderr = thread::spawn(|| stderr.map(read_all).unwrap_or_default());
        Exit {
            stdout: stdout.map(read_all).unwrap_or_default(),
            stderr: stderr.join().unwrap(),
            status: self.process.wait().unwrap(),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        stop(&mut self.process);
    }
}

impl Client {
    /// Connects, and says nothing.
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    /// Its socket.
    pub fn socket(&self) -> &TcpStream {
        self.0.get_ref()
    }

    /// Sends `bytes` in one write.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.socket().write_all(bytes.as_ref()).unwrap();
    }

    /// The next message in either format, or the empty string once the server has closed.
    pub fn message(&mut self) -> String {
        let mut message = String::new();
        loop {
            let read = match self.0.read_line(&mut message) {
                Err(error) if error.kind() == std::io::ErrorKind::ConnectionReset => 0,
                read => read.unwrap(),
            };
            if read == 0 || !message.starts_with("PLAYERS\n") || message.ends_with("ENDMAP\n") {
                return message;
            }
        }
    }

    /// Discards what has already arrived, and gives the number of bytes.
    pub fn skip_waiting(&mut self) -> usize {
        let mut bytes = Vec::new();
        self.socket().set_nonblocking(true).unwrap();
        // This stops with an error at the point where it would have to wait.
        let _ = self.0.read_to_end(&mut bytes);
        self.socket().set_nonblocking(false).unwrap();
        bytes.len()
    }

    /// Answers each state with `reply` until the server closes, and gives every message.
    pub fn play_out(mut self, mut reply: impl FnMut(&str) -> &'static str) -> Vec<String> {
        let mut messages = Vec::new();
        loop {
            let message = self.message();
            if message.is_empty() {
                return messages;
            }
            if is_state(&message) {
                // The game may end before this arrives.
                let _ = self.socket().write_all(reply(&message).as_bytes());
            }
            messages.push(message);
        }
    }
}

/// Whether `message` is a state, in either format.
pub fn is_state(message: &str) -> bool {
    message.starts_with("PLAYERS\n") || message.starts_with(r#"{ "type": "status update""#)
}

fn read_all(mut pipe: impl Read) -> String {
    let mut text = String::new();
    pipe.read_to_string(&mut text).unwrap();
    text
}
