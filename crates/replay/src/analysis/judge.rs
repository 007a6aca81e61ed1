//! Running one of our players as a judge, and reading what it prints.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use child_process::Child;
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};
use spectator::games::Game;

use crate::error::Error;

/// The version of the judges' lines, and of `--json`.
pub(super) const VERSION: u32 = 1;
/// For a judge that has closed its output to exit.
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_COMPLAINT: u64 = 4096;

/// A judge's line on one move. docs/analysis.md says what each field means.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Move {
    pub turn: usize,
    pub player: usize,
    pub played: Option<String>,
    pub best: Option<String>,
    pub chance: f64,
    pub cost: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bad_luck: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death: Option<Death>,
    /// What else the judge says is passed on.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Death {
    pub last_safe_turn: Option<usize>,
    pub escape: Vec<String>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
    turns: u64,
}

/// A judge at work. Threads drain its outputs, so that feeding it can never deadlock.
pub(super) struct Judge {
    name: &'static str,
    child: Child,
    lines: Receiver<io::Result<String>>,
    complaint: JoinHandle<Vec<u8>>,
}

impl Judge {
    /// The judge, and a function that passes it the game. Dropping that function ends its input.
    pub fn start(game: Game) -> Result<(Self, impl FnMut(&[u8]) + Send + 'static), Error> {
        let name = match game {
            Game::Filler => "filler_player",
            Game::Bomb => "bomb_bot",
        };
        let (judge, mut input) = Self::spawn(name).map_err(|error| {
            let cause = child_process::missing_sibling("the judge", &error);
            Error::Output(name.to_owned(), io::Error::new(error.kind(), cause))
        })?;
        // A judge that stops reading says why when it is asked for its verdict.
        Ok((judge, move |text: &[u8]| drop(input.write_all(text))))
    }

    /// Waits for every move, with a progress bar if stderr is a terminal.
    pub fn verdict(self, label: &str) -> Result<Vec<Move>, Error> {
        let bar = ProgressBar::no_length().with_message(label.to_owned());
        let style = ProgressStyle::with_template("{msg} {wide_bar} turn {pos} of {len}");
        bar.set_style(style.expect("the template is sound"));
        let moves = self.read_moves(&bar);
        bar.finish_and_clear();
        let status = self.child.finish(Instant::now() + PATIENCE);
        let complaint = self.complaint.join().unwrap_or_default();
        let complaint = String::from_utf8_lossy(&complaint);
        let failure = match (status, complaint.lines().next()) {
            (Some(status), _) if status.success() => None,
            (_, Some(line)) => Some(
                line.trim_start_matches(&format!("{}: ", self.name))
                    .to_owned(),
            ),
            (Some(status), None) => Some(status.to_string()),
            (None, None) => Some("it would not stop".to_owned()),
        };
        (failure.map_or(moves, |cause| Err(io::Error::other(cause))))
            .map_err(|error| Error::Output(format!("{} --analyse", self.name), error))
    }

    fn spawn(name: &'static str) -> io::Result<(Self, ChildStdin)> {
        let mut command = Command::new(child_process::sibling(name));
        command.arg("--analyse").stdin(Stdio::piped());
        let mut child = Child::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(stdin), Some(stdout), Some(mut stderr)) =
            (child.take_stdin(), child.take_stdout(), child.take_stderr())
        else {
            unreachable!("all three are piped");
        };
        let (sender, lines) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            BufReader::new(stdout)
                .lines()
                .try_for_each(|it| sender.send(it))
        })?;
        let complaint = thread::Builder::new().spawn(move || {
            let mut start = Vec::new();
            let _ = stderr
                .by_ref()
                .take(LONGEST_COMPLAINT)
                .read_to_end(&mut start);
            let _ = io::copy(&mut stderr, &mut io::sink());
            start
        })?;
        let judge = Self {
            name,
            child,
            lines,
            complaint,
        };
        Ok((judge, stdin))
    }

    fn read_moves(&self, bar: &ProgressBar) -> io::Result<Vec<Move>> {
        let mut lines = self.lines.iter();
        let first = lines
            .next()
            .unwrap_or(Err(io::Error::other("it printed nothing")))?;
        let header: Header = serde_json::from_str(&first)?;
        if header.version != VERSION {
            let cause = format!(
                "it writes version {}, and replay reads {VERSION}",
                header.version
            );
            return Err(io::Error::other(cause));
        }
        bar.set_length(header.turns);
        let read = |line: io::Result<String>| {
            let judged: Move = serde_json::from_str(&line?)?;
            bar.set_position(judged.turn as u64);
            Ok(judged)
        };
        lines.map(read).collect()
    }
}
