//! The command line.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use lexopt::Parser;
use lexopt::prelude::*;
use result_line::Game;

use crate::Error;
use crate::bot::Bot;
use crate::fixture::Rules;
use crate::map::Map;
use crate::report::{Losses, Style};
use crate::schedule::{Schedule, Settings, Shard};

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("tournament ", env!("CARGO_PKG_VERSION"), "\n");
const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 20_000;
const MOST_GAMES: u64 = 1_000_000;
const MOST_JOBS: usize = 1024;

pub(crate) enum Request {
    Print(&'static str),
    Play(Play, Style),
    Report(Vec<PathBuf>, Style),
}

pub(crate) struct Play {
    pub schedule: Schedule,
    pub jobs: usize,
    pub log: Option<PathBuf>,
}

/// The flags that only playing takes, as they were given.
#[derive(Default)]
struct PlayFlags {
    maps: Vec<PathBuf>,
    games: Option<u64>,
    gauntlet: bool,
    seed: Option<u64>,
    jobs: Option<usize>,
    log: Option<PathBuf>,
    shard: Option<Shard>,
    rules: Rules,
}

pub(crate) fn parse(mut parser: Parser) -> Result<Request, Error> {
    let game = match parser.next()? {
        Some(Short('h') | Long("help")) => return Ok(Request::Print(HELP)),
        Some(Short('V') | Long("version")) => return Ok(Request::Print(VERSION)),
        Some(Value(word)) if word == "filler" => Some(Game::Filler),
        Some(Value(word)) if word == "bomb" => Some(Game::Bomb),
        Some(Value(word)) if word == "report" => None,
        _ => return Err(usage("the first argument must be filler, bomb or report")),
    };
    let (mut flags, mut style) = (PlayFlags::default(), Style::default());
    let mut operands = Vec::new();
    while let Some(argument) = parser.next()? {
        match (argument, game) {
            (Short('h') | Long("help"), _) => return Ok(Request::Print(HELP)),
            (Short('V') | Long("version"), _) => return Ok(Request::Print(VERSION)),
            (Long("json"), _) => style.json = true,
            (Long("sprt"), _) => style.sprt = Some(value(&mut parser, "sprt")?),
            (Long("losses"), _) => {
                style.losses = match parser.optional_value() {
                    Some(label) => Losses::Of(label.string()?),
                    None => Losses::All,
                }
            }
            (Long(flag), Some(game)) => flags.take(&String::from(flag), game, &mut parser)?,
            (Value(operand), _) => operands.push(operand),
            (other, _) => return Err(other.unexpected().into()),
        }
    }
    let Some(game) = game else {
        if operands.is_empty() {
            return Err(usage("report needs a log"));
        }
        let logs = operands.into_iter().map(PathBuf::from).collect();
        return Ok(Request::Report(logs, style));
    };
    let bots = operands.into_iter().map(|bot| bot.string());
    let bots = Bot::roster(&bots.collect::<Result<Vec<_>, _>>()?).map_err(usage)?;
    flags.check(&bots, &style)?;
    Ok(Request::Play(flags.into_play(game, bots, &style)?, style))
}

impl PlayFlags {
    fn take(&mut self, flag: &str, game: Game, parser: &mut Parser) -> Result<(), Error> {
        match (flag, game) {
            ("map", _) => self.maps.push(parser.value()?.into()),
            ("games", _) => self.games = Some(value(parser, flag)?),
            ("gauntlet", _) => self.gauntlet = true,
            ("seed", _) => self.seed = Some(value(parser, flag)?),
            ("jobs", _) => self.jobs = Some(value(parser, flag)?),
            ("log", _) => self.log = Some(parser.value()?.into()),
            ("shard", _) => self.shard = Some(value(parser, flag)?),
            ("time", _) => self.rules.move_ms = Some(milliseconds(value(parser, flag)?)?),
            ("strict", Game::Filler) => self.rules.wrap = false,
            ("no-strict", Game::Filler) => self.rules.wrap = true,
            ("stop-when-decided", Game::Filler) => self.rules.stop_when_decided = true,
            ("rounds", Game::Bomb) => self.rules.rounds = Some(value(parser, flag)?),
            ("strict" | "no-strict" | "stop-when-decided" | "rounds", _) => {
                return Err(usage(format!("--{flag} is for the other game")));
            }
            _ => return Err(Long(flag).unexpected().into()),
        }
        Ok(())
    }

    fn check(&self, bots: &[Bot], style: &Style) -> Result<(), Error> {
        if self.games.is_some_and(|games| games > MOST_GAMES) {
            return Err(usage(format!("--games goes up to {MOST_GAMES}")));
        }
        if self.jobs.is_some_and(|n| !(1..=MOST_JOBS).contains(&n)) {
            return Err(usage(format!("--jobs goes from 1 to {MOST_JOBS}")));
        }
        if style.sprt.is_some() && self.shard.is_some() {
            return Err(usage(
                "a shard sees too little for --sprt: give that to report",
            ));
        }
        if style.sprt.is_some() && bots.len() > 2 && !self.gauntlet {
            return Err(usage("--sprt needs two bots, or --gauntlet"));
        }
        if self.log.as_ref().is_some_and(|log| log.as_os_str() == "-") {
            return Err(usage("--log needs a file, since the log is also read"));
        }
        Ok(style.losses.check(bots.iter().map(|bot| &*bot.label))?)
    }

    fn into_play(self, game: Game, bots: Vec<Bot>, style: &Style) -> Result<Play, Error> {
        let settings = Settings {
            game,
            maps: Map::read_all(&self.maps, game)?,
            bots,
            gauntlet: self.gauntlet,
            seed: self.seed.unwrap_or(1),
            rules: self.rules,
        };
        let games = self.games.unwrap_or(match style.sprt {
            Some(_) => DEFAULT_GAMES_WITH_SPRT,
            None => DEFAULT_GAMES,
        });
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Play {
            schedule: Schedule::new(settings, games, self.shard.unwrap_or(Shard::WHOLE)),
            jobs: self.jobs.unwrap_or_else(cores),
            log: self.log,
        })
    }
}

fn value<T: FromStr<Err: std::fmt::Display>>(parser: &mut Parser, flag: &str) -> Result<T, Error> {
    let text = parser.value()?.string()?;
    let refuse = |cause| usage(format!("--{flag} {text}: {cause}"));
    text.parse().map_err(refuse)
}

fn milliseconds(seconds: f64) -> Result<u32, Error> {
    let time = Duration::try_from_secs_f64(seconds).ok();
    time.and_then(|time| u32::try_from(time.as_millis()).ok())
        .filter(|ms| (1..=3_600_000).contains(ms))
        .ok_or_else(|| usage("--time goes from 0.001 to 3600 seconds"))
}

fn usage(message: impl Into<lexopt::Error>) -> Error {
    Error::Usage(message.into())
}
