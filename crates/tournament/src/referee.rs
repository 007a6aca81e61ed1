//! Running a referee for one game.

use std::env;
use std::io::{self, Read, Write};
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use result_line::{Ending, Game, GameResult};

use crate::bot::Bot;
use crate::capture::{output_of, spawn};
use crate::fixture::Fixture;

/// The time for a referee that is told to stop to end its bots.
const GRACE: Duration = Duration::from_millis(700);
/// A bot that is still running after this long has started.
const TRIAL: Duration = Duration::from_secs(5);
const QUOTED_LINES: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error("cannot run {0}, which must be beside this program or on PATH: {1}")]
    NoReferee(String, io::Error),
    #[error("{game} gave no result: {cause}")]
    NoResult { game: String, cause: String },
    #[error("{label} cannot start: it exits without reading its input{said}")]
    CannotStart { label: String, said: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) struct Referee {
    program: PathBuf,
}

impl Referee {
    /// The one beside this program, or else the one on PATH.
    pub fn find(game: Game) -> Self {
        let program = child_process::sibling(Fixture::referee_name(game));
        Self { program }
    }

    /// The shortest way to name it in a shell.
    pub fn shell_name(&self) -> String {
        let here = env::current_dir().unwrap_or_default();
        match self.program.strip_prefix(here) {
            Ok(below) => Path::new(".").join(below).display().to_string(),
            Err(_) => self.program.display().to_string(),
        }
    }

    /// Plays `fixture`, or gives `None` as soon as one of `stops` is ready.
    pub fn play(
        &self,
        fixture: &Fixture,
        stops: &[BorrowedFd],
    ) -> Result<Option<GameResult>, GameError> {
        let mut command = Command::new(&self.program);
        command
            .arg("--json")
            .args(fixture.arguments())
            .stdin(Stdio::piped());
        let mut child =
            spawn(&mut command).map_err(|error| GameError::NoReferee(self.shell_name(), error))?;
        if let (Some(mut stdin), Some(map)) = (child.take_stdin(), fixture.map.text()) {
            // A referee that refuses the map may leave it unread, and then says why.
            let _ = stdin.write_all(map.as_bytes());
        }
        let Some([stdout, stderr]) = output_of(&mut child, stops, None)? else {
            child.terminate();
            child.finish(Instant::now() + GRACE);
            return Ok(None);
        };
        let result = read_result(&stdout, &stderr).map_err(|cause| {
            let [first, second] = fixture.seats.each_ref().map(|bot| &bot.label);
            let game = format!("{first} against {second} on {}", fixture.map.name());
            GameError::NoResult { game, cause }
        })?;
        for (bot, player) in fixture.seats.iter().zip(&result.players) {
            let was_silent = player.times.moves == 0 && player.ended != Ending::Timeout;
            if fixture.game == Game::Filler && was_silent {
                check_that_it_starts(bot, stops)?;
            }
        }
        Ok(Some(result))
    }
}

fn read_result(stdout: &[u8], stderr: &[u8]) -> Result<GameResult, String> {
    match String::from_utf8_lossy(stdout).parse::<GameResult>() {
        Ok(result) if result.players.len() == 2 => Ok(result),
        Ok(result) => Err(format!("it had {} players", result.players.len())),
        Err(error) if stdout.starts_with(b"{") => Err(error.to_string()),
        Err(_) => Err(last_words(stderr).unwrap_or("the referee ended without a word".into())),
    }
}

/// To a Filler referee, `python3 missing.py` looks like a bot that crashed on its first move.
/// What sets them apart is that the first exits without ever reading.
fn check_that_it_starts(bot: &Bot, stops: &[BorrowedFd]) -> Result<(), GameError> {
    let (mut input, mut feeder) = io::pipe()?;
    feeder.write_all(b"\n")?;
    drop(feeder);
    let mut child = spawn(child_process::command(&bot.command).stdin(input.try_clone()?))?;
    let Some([_, stderr]) = output_of(&mut child, stops, Some(Instant::now() + TRIAL))? else {
        return Ok(());
    };
    let status = child
        .finish(Instant::now())
        .and_then(|status| status.code());
    // A shell reports a death by signal as a status above 128.
    let crashed = status.is_none_or(|code| code > 128);
    if crashed || input.read(&mut [0])? == 0 {
        return Ok(());
    }
    Err(GameError::CannotStart {
        label: bot.label.clone(),
        said: last_words(&stderr).map_or(String::new(), |words| format!(", saying: {words}")),
    })
}

fn last_words(stderr: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(stderr);
    let telling = plain_text::lines(&text).map(|line| line.text.trim());
    let lines: Vec<_> = telling
        .filter(|line| !line.starts_with("listening on"))
        .collect();
    let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
    (!last.is_empty()).then(|| last.join("; "))
}
