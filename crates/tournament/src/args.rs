//! The command line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use lexopt::Parser;
use lexopt::prelude::*;

use crate::bot::Bot;
use crate::error::Error;
use crate::games::{self, Flag, Game};
use crate::map::Map;
use crate::play::Play;
use crate::report::{Selection, Style};
use crate::roster;
use crate::rules::{self, Rules};
use crate::settings::Settings;
use crate::shard::Shard;
use crate::site::SiteOptions;

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("tournament ", env!("CARGO_PKG_VERSION"), "\n");
const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 20_000;
const ANY_LOOPBACK_PORT: &str = "127.0.0.1:0";
const MOST_GAMES: u64 = 1_000_000;
const MOST_JOBS: u64 = 1024;
const MOST_SEATS: u64 = 100;
const MOST_MB: u64 = 1 << 30;

pub(crate) enum Request {
    Print(&'static str),
    Play(Box<Play>, Output),
    Report(Vec<PathBuf>, Output),
}

/// How results are shown.
#[derive(Default)]
pub(crate) struct Output {
    pub style: Style,
    pub site: SiteOptions,
}

/// The flags that only playing takes, as they were given.
#[derive(Default)]
struct PlayFlags {
    roster: Option<PathBuf>,
    maps: Vec<PathBuf>,
    games: Option<u64>,
    gauntlet: bool,
    seats: Option<usize>,
    seed: Option<u64>,
    jobs: Option<usize>,
    log: Option<PathBuf>,
    shard: Option<Shard>,
    exposed: Vec<PathBuf>,
    replay_starved: bool,
    rules: Rules,
}

pub(crate) fn parse(mut parser: Parser) -> Result<Request, Error> {
    let no_game = || Error::usage("the first argument must be anfield, filler, bomb or report");
    let game = match parser.next()? {
        Some(Short('h') | Long("help")) => return Ok(Request::Print(HELP)),
        Some(Short('V') | Long("version")) => return Ok(Request::Print(VERSION)),
        Some(Value(word)) if word == "report" => None,
        Some(Value(word)) => Some(word.to_str().and_then(Game::named).ok_or_else(no_game)?),
        _ => return Err(no_game()),
    };
    let (mut flags, mut output) = (PlayFlags::default(), Output::default());
    let mut operands = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(HELP)),
            Short('V') | Long("version") => return Ok(Request::Print(VERSION)),
            Long(flag) => match (&*String::from(flag), game) {
                (flag, _) if output.take(flag, &mut parser)? => {}
                (flag, Some(game)) => flags.take(flag, game, &mut parser)?,
                (flag, None) => return Err(Long(flag).unexpected().into()),
            },
            Value(operand) => operands.push(operand),
            other => return Err(other.unexpected().into()),
        }
    }
    let Some(game) = game else {
        if operands.is_empty() {
            return Err(Error::usage("report needs a log"));
        }
        let logs = operands.into_iter().map(PathBuf::from).collect();
        return Ok(Request::Report(logs, output));
    };
    flags.check_inputs()?;
    let mut bots = flags
        .roster
        .as_deref()
        .map_or(Ok(Vec::new()), roster::read)?;
    for operand in operands {
        Bot::enter(&mut bots, &operand.string()?).map_err(Error::usage)?;
    }
    flags.check(&bots, &output.style)?;
    let play = flags.into_play(game, bots, &output.style)?;
    Ok(Request::Play(Box::new(play), output))
}

impl Output {
    /// Whether `flag` was one of these.
    fn take(&mut self, flag: &str, parser: &mut Parser) -> Result<bool, Error> {
        match flag {
            "json" => self.style.json = true,
            "sprt" => self.style.sprt = Some(value(parser, flag)?),
            "losses" => self.style.losses = selection(parser)?,
            "faults" => self.style.faults = selection(parser)?,
            "site" => self.site.folder = Some(parser.value()?.into()),
            "site-mb" => self.site.most_mb = Some(count(parser, flag, 1..=MOST_MB)?),
            "serve" => self.site.address = Some(address(parser)?),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl PlayFlags {
    fn take(&mut self, flag: &str, game: &Game, parser: &mut Parser) -> Result<(), Error> {
        let rules = &mut self.rules;
        match (flag, game.flag(flag)) {
            ("roster", _) => self.roster = Some(parser.value()?.into()),
            ("map", _) => self.maps.push(parser.value()?.into()),
            ("games", _) => self.games = Some(count(parser, flag, 0..=MOST_GAMES)?),
            ("gauntlet", _) => self.gauntlet = true,
            ("seed", _) => self.seed = Some(value(parser, flag)?),
            ("jobs", _) => self.jobs = Some(count(parser, flag, 1..=MOST_JOBS)? as usize),
            ("log", _) => self.log = Some(parser.value()?.into()),
            ("shard", _) => self.shard = Some(value(parser, flag)?),
            ("expose", _) => self.exposed.push(parser.value()?.into()),
            ("replay-starved", _) => self.replay_starved = true,
            ("time", _) => rules.set(rules::MOVE_MS, milliseconds(parser, flag, 0.001)?),
            ("startup", _) => rules.set(rules::STARTUP_MS, milliseconds(parser, flag, 0.0)?),
            ("cpu", _) => rules.set(rules::CPU_MS, milliseconds(parser, flag, 0.001)?),
            ("memory", _) => rules.set(rules::MEMORY_MB, count(parser, flag, 1..=MOST_MB)?),
            ("sandbox", _) => rules.set(rules::SANDBOX, true),
            ("seats", _) => match count(parser, flag, 2..=MOST_SEATS)? {
                3.. if !game.has_tables => return Err(Error::usage("this game seats two bots")),
                seats => self.seats = Some(seats as usize),
            },
            (_, Some(Flag::Switch(rule, is_on))) => rules.set(rule, is_on),
            (_, Some(Flag::Number(rule))) => rules.set(rule, value::<u32>(parser, flag)?),
            _ => {
                let owner = games::ALL.iter().find(|other| other.flag(flag).is_some());
                let refusal = |other: &&Game| format!("--{flag} is for the other game, {other:?}");
                return Err(owner
                    .map_or(Long(flag).unexpected(), |o| refusal(o).into())
                    .into());
            }
        }
        Ok(())
    }

    fn check_inputs(&self) -> Result<(), Error> {
        let is_stdin = |path: &PathBuf| path.as_os_str() == "-";
        if self.log.as_ref().is_some_and(is_stdin) {
            return Err(Error::usage(
                "--log needs a file, since the log is also read",
            ));
        }
        if self.roster.as_ref().is_some_and(is_stdin) && self.maps.iter().any(is_stdin) {
            return Err(Error::usage("the roster and a map cannot both be on stdin"));
        }
        Ok(())
    }

    fn check(&self, bots: &[Bot], style: &Style) -> Result<(), Error> {
        let (seats, has_sprt) = (self.seats.unwrap_or(2), style.sprt.is_some());
        let table_games = self.games.unwrap_or(0) * (bots.len() * self.maps.len().max(1)) as u64;
        let mistakes = [
            (bots.len() < 2, "a tournament needs at least two bots"),
            (bots.len() < seats, "there are fewer bots than --seats"),
            (
                seats > 2 && table_games > MOST_GAMES * seats as u64,
                "tables go up to a million games in all",
            ),
            (
                has_sprt && self.shard.is_some(),
                "a shard sees too little for --sprt: give that to report",
            ),
            (has_sprt && seats > 2, "--sprt needs games of two bots"),
            (
                has_sprt && bots.len() > 2 && !self.gauntlet,
                "--sprt needs two bots, or --gauntlet",
            ),
            (
                !self.exposed.is_empty() && !self.rules.is_on(rules::SANDBOX),
                "--expose goes with --sandbox",
            ),
        ];
        match mistakes.into_iter().find(|&(is_made, _)| is_made) {
            Some((_, mistake)) => Err(Error::usage(mistake)),
            None => style.check_labels(bots.iter().map(|bot| &*bot.label)),
        }
    }

    fn into_play(self, game: &'static Game, bots: Vec<Bot>, style: &Style) -> Result<Play, Error> {
        let seats = self.seats.unwrap_or(2);
        let settings = Settings {
            game,
            maps: Map::read_all(&self.maps, game, seats)?,
            bots,
            has_roster: self.roster.is_some(),
            gauntlet: self.gauntlet,
            seed: self.seed.unwrap_or(1),
            rules: self.rules,
            seats,
        };
        let usual_games = style
            .sprt
            .map_or(DEFAULT_GAMES, |_| DEFAULT_GAMES_WITH_SPRT);
        Ok(Play {
            settings,
            games: self.games.unwrap_or(usual_games),
            shard: self.shard.unwrap_or_default(),
            sprt: style.sprt,
            jobs: self.jobs,
            log: self.log,
            roster: self.roster,
            exposed: self.exposed,
            replay_starved: self.replay_starved,
        })
    }
}

fn value<T: FromStr<Err: Display>>(parser: &mut Parser, flag: &str) -> Result<T, Error> {
    let text = parser.value()?.string()?;
    let refuse = |cause| Error::usage(format!("--{flag} {text}: {cause}"));
    text.parse().map_err(refuse)
}

fn count(parser: &mut Parser, flag: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
    let (least, most) = (range.start(), range.end());
    let refusal = || Error::usage(format!("--{flag} goes from {least} to {most}"));
    (Some(value(parser, flag)?).filter(|count| range.contains(count))).ok_or_else(refusal)
}

/// A value in seconds, from `least` to an hour. No time at all is `None`.
fn milliseconds(parser: &mut Parser, flag: &str, least: f64) -> Result<Option<u64>, Error> {
    let seconds = value(parser, flag)?;
    if !(least..=3600.0).contains(&seconds) {
        return Err(Error::usage(format!(
            "--{flag} goes from {least} to 3600 seconds"
        )));
    }
    let time = std::time::Duration::from_secs_f64(seconds);
    Ok(Some(time.as_millis() as u64).filter(|&ms| ms > 0))
}

fn selection(parser: &mut Parser) -> Result<Selection, Error> {
    Ok(match parser.optional_value() {
        Some(label) => Selection::Of(label.string()?),
        None => Selection::All,
    })
}

/// The word after `--serve` is its address if it ends in a port, and otherwise a bot or a log.
fn address(parser: &mut Parser) -> Result<String, Error> {
    let ends_in_port = |word: &std::ffi::OsStr| {
        let port = word.to_str().and_then(|word| word.rsplit(':').next());
        port.is_some_and(|port| port.parse::<u32>().is_ok())
    };
    let given = match parser.optional_value() {
        Some(attached) => Some(attached),
        None => parser.raw_args()?.next_if(ends_in_port),
    };
    Ok(given.map_or(Ok(ANY_LOOPBACK_PORT.to_owned()), |address| address.string())?)
}
