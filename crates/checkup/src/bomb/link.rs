//! Starts a bot, and waits for it to connect.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};
use std::time::Duration;

use filler_rules::wire::quoted;
use launch::{Launch, Moment, Pipes};

use super::causes::{NO_CONNECTION, ON_STDIO};
use crate::exam::Exam;
use crate::outcome::{Failure, Repeat, seconds};
use crate::process::Process;

const GLANCE: Duration = Duration::from_millis(5);
const HOSTS: [IpAddr; 2] = [
    IpAddr::V4(Ipv4Addr::LOCALHOST),
    IpAddr::V6(Ipv6Addr::LOCALHOST),
];

/// How a bot reaches us.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Stdio,
    /// The port in BOMB_PORT.
    AnyPort,
    /// The one port that bots for the original server know.
    FixedPort(u16),
}

impl Link {
    /// Whether a bot could be let in this way now.
    pub fn is_free(self) -> bool {
        self.listen().is_ok()
    }

    pub fn connect(self, exam: &Exam) -> io::Result<Result<Process, Failure>> {
        let mut listeners = self.listen()?;
        let mut process = exam.launch_with(exam.lease()?, &[], |mut command| {
            if let Self::FixedPort(port) = self {
                command
                    .env("BOMB_HOST", HOSTS[0].to_string())
                    .env("BOMB_PORT", port.to_string());
            }
            Launch::new(command, Pipes::Packets).with_port(self == Self::AnyPort)
        })?;
        listeners.extend(process.take_port());
        if listeners.is_empty() {
            return Ok(Ok(process));
        }
        process.close_input();
        let deadline = Moment::now() + exam.options.time;
        loop {
            let is_last_look =
                process.has_exited() && process.has_hung_up() || Moment::now() >= deadline;
            if let Some((socket, _)) = listeners.iter().find_map(|listener| listener.accept().ok())
            {
                process.talk_over(socket)?;
                return Ok(Ok(process));
            }
            if is_last_look {
                return Ok(Err(never_came(process, exam.options.time)));
            }
            process.pause(GLANCE);
        }
    }

    fn listen(self) -> io::Result<Vec<TcpListener>> {
        let [v4, v6] = HOSTS;
        let listeners = match self {
            Self::Stdio | Self::AnyPort => Vec::new(),
            // `localhost` may mean either, and a machine may lack the second.
            Self::FixedPort(port) => [TcpListener::bind((v4, port))?]
                .into_iter()
                .chain(TcpListener::bind((v6, port)))
                .collect(),
        };
        listeners
            .iter()
            .try_for_each(|listener| listener.set_nonblocking(true))?;
        Ok(listeners)
    }
}

fn never_came(mut process: Process, limit: Duration) -> Failure {
    let ending = process.end_by(Moment::now());
    let (cause, seen) = match (process.heard(), ending.status) {
        (stdout, _) if stdout.starts_with(b"NAME ") || stdout.starts_with(b"JSON") => {
            (ON_STDIO, format!("it wrote {} to stdout", quoted(stdout)))
        }
        (_, None) => (
            NO_CONNECTION,
            format!("no connection came in {}", seconds(limit)),
        ),
        (_, Some(_)) => (NO_CONNECTION, ending.to_string()),
    };
    cause.because(seen, b"", Repeat::Checkup)
}
