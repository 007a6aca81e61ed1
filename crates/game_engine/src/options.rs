//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use filler_referee::{Rules, parse_seconds};
use filler_rules::Protocol;

use crate::failure::Failure;
use crate::go_syntax::{BadValue, Flags, integer};

#[derive(Debug)]
pub enum Request {
    Help,
    Version,
    Play(Options),
}

#[derive(Debug)]
pub struct Options {
    /// The map, or the transcript of the game to play on from.
    pub input: PathBuf,
    /// The turn at which the players take that game over.
    pub turn: Option<usize>,
    /// By seat.
    pub players: [OsString; 2],
    /// Whether the players are command lines, not paths.
    pub commands: bool,
    pub seed: i64,
    pub rules: Rules,
    pub quiet: bool,
    pub refresh: bool,
    pub json: bool,
    pub record: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            input: PathBuf::new(),
            turn: None,
            players: Default::default(),
            commands: false,
            seed: now.as_nanos() as i64,
            rules: Rules::new(Protocol::Anfield),
            quiet: false,
            refresh: false,
            json: false,
            record: None,
        }
    }
}

pub fn parse(args: &[OsString]) -> Result<Request, Failure> {
    match read_flags(Flags::new(args)).map_err(Failure::Flag)? {
        Request::Play(options)
            if options.input.as_os_str().is_empty()
                || options.players.iter().any(|player| player.is_empty()) =>
        {
            Err(Failure::Incomplete)
        }
        request => Ok(request),
    }
}

fn read_flags(mut flags: Flags) -> Result<Request, String> {
    let (mut options, mut game) = (Options::default(), None);
    let seconds = |text: &str| parse_seconds(text).ok_or(BadValue::Syntax);
    let whole_seconds =
        |text: &str| Ok(Duration::from_secs(integer(text)?.try_into().unwrap_or(0)));
    let count = |text: &str| text.parse().map_err(|_| BadValue::Syntax);
    while let Some(flag) = flags.next_flag()? {
        match flag.name.as_str() {
            "f" | "file" => options.input = flags.value(&flag)?.into(),
            "p1" | "player1" => options.players[0] = flags.value(&flag)?.into(),
            "p2" | "player2" => options.players[1] = flags.value(&flag)?.into(),
            "s" | "seed" => options.seed = flags.parsed(&flag, integer)?,
            "t" | "time" => options.rules.move_time = Some(flags.parsed(&flag, whole_seconds)?),
            "q" | "quiet" => options.quiet = flag.switch()?,
            "r" | "refresh" => options.refresh = flag.switch()?,
            "h" | "help" => return Ok(Request::Help),
            "commands" => options.commands = flag.switch()?,
            "move-time" => options.rules.move_time = Some(flags.parsed(&flag, seconds)?),
            "startup" => options.rules.startup = flags.parsed(&flag, seconds)?,
            "json" => options.json = flag.switch()?,
            "record" => options.record = Some(flags.value(&flag)?.into()),
            "from" => game = Some(flags.value(&flag)?.into()),
            "turn" => options.turn = Some(flags.parsed(&flag, count)?),
            "version" => return Ok(Request::Version),
            name => return Err(format!("flag provided but not defined: -{name}")),
        }
    }
    if game.is_some() != options.turn.is_some() {
        return Err("--from GAME and --turn N go together".to_owned());
    }
    if options
        .record
        .as_ref()
        .is_some_and(|path| path.as_os_str() == "-")
    {
        return Err("--record needs the path of a file".to_owned());
    }
    options.input = game.unwrap_or(options.input);
    Ok(Request::Play(options))
}
