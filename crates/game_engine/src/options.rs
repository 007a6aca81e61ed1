//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use filler_referee::{Rules, parse_seconds};
use filler_rules::Protocol;

use crate::failure::Failure;
use crate::flags::{Id, SYNTAX};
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
        let name = flag.name.as_str();
        let id = SYNTAX.find(|spelling| spelling.trim_start_matches('-') == name);
        match id.ok_or_else(|| format!("flag provided but not defined: -{name}"))? {
            Id::Map => options.input = flags.value(&flag)?.into(),
            Id::Player(seat) => options.players[seat] = flags.value(&flag)?.into(),
            Id::Seed => options.seed = flags.parsed(&flag, integer)?,
            Id::Time => options.rules.move_time = Some(flags.parsed(&flag, whole_seconds)?),
            Id::Quiet => options.quiet = flag.switch()?,
            Id::Refresh => options.refresh = flag.switch()?,
            Id::Help => return Ok(Request::Help),
            Id::Commands => options.commands = flag.switch()?,
            Id::MoveTime => options.rules.move_time = Some(flags.parsed(&flag, seconds)?),
            Id::Startup => options.rules.startup = flags.parsed(&flag, seconds)?,
            Id::Json => options.json = flag.switch()?,
            Id::Record => options.record = Some(flags.value(&flag)?.into()),
            Id::From => game = Some(flags.value(&flag)?.into()),
            Id::Turn => options.turn = Some(flags.parsed(&flag, count)?),
            Id::Version => return Ok(Request::Version),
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
