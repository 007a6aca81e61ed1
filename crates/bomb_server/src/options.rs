//! The command line.

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use lexopt::prelude::*;

use crate::bot_spec::BotSpec;

/// The time between ticks in the original contest.
pub(crate) const USUAL_TICK: Duration = Duration::from_millis(250);
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

/// What the command line asks for.
#[derive(Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a run makes only one")]
pub enum Request {
    /// Print the help.
    Help,
    /// Print the version.
    Version,
    /// Run the server.
    Serve(Options),
}

/// The server's settings.
#[derive(Debug, PartialEq)]
pub struct Options {
    pub(crate) map: Option<PathBuf>,
    /// A record, and the turn from which to play on.
    pub(crate) from: Option<(PathBuf, u64)>,
    pub(crate) listen: Option<String>,
    pub(crate) players: Option<usize>,
    pub(crate) bots: Vec<BotSpec>,
    pub(crate) private_seats: bool,
    pub(crate) startup: Duration,
    pub(crate) connect_time: Duration,
    pub(crate) human: bool,
    pub(crate) tick: Duration,
    pub(crate) lockstep: bool,
    pub(crate) rounds: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) headless: bool,
    pub(crate) json: bool,
    pub(crate) record: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            map: None,
            from: None,
            listen: None,
            players: None,
            bots: Vec::new(),
            private_seats: false,
            startup: Duration::ZERO,
            connect_time: Duration::from_secs(10),
            human: false,
            tick: USUAL_TICK,
            lockstep: false,
            rounds: None,
            seed: None,
            headless: false,
            json: false,
            record: None,
        }
    }
}

impl Options {
    pub(crate) fn records_to_stdout(&self) -> bool {
        self.record.as_deref() == Some(Path::new("-"))
    }
}

impl Request {
    /// Reads the arguments that follow the program's name.
    pub fn parse(
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, lexopt::Error> {
        let mut options = Options::default();
        let (mut from, mut turn) = (None, None);
        let parser = &mut lexopt::Parser::from_args(arguments);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("map") => options.map = Some(parser.value()?.into()),
                Long("from") => from = Some(parser.value()?.into()),
                Long("turn") => turn = Some(number(parser, "turn", 0..=u64::MAX)?),
                Long("listen") => options.listen = Some(parser.value()?.string()?),
                Long("players") => options.players = Some(number(parser, "players", 1..=65_536)?),
                Long("bot") => options
                    .bots
                    .push(BotSpec::parse(&parser.value()?.string()?)),
                Long("private-seats") => options.private_seats = true,
                Long("startup") => options.startup = seconds(parser, "startup")?,
                Long("connect-ms") => options.connect_time = time(parser, "connect-ms")?,
                Long("human") => options.human = true,
                Long("tick-ms") => options.tick = time(parser, "tick-ms")?,
                Long("lockstep") => options.lockstep = true,
                Long("rounds") => options.rounds = Some(number(parser, "rounds", 1..=u32::MAX)?),
                Long("seed") => options.seed = Some(number(parser, "seed", 0..=u64::MAX)?),
                Long("headless") => options.headless = true,
                Long("json") => options.json = true,
                Long("record") => options.record = Some(parser.value()?.into()),
                Short('h') | Long("help") => return Ok(Self::Help),
                Short('V') | Long("version") => return Ok(Self::Version),
                _ => return Err(argument.unexpected()),
            }
        }
        if options.json && options.records_to_stdout() {
            return Err("--json and --record - cannot both have stdout".into());
        }
        if from.is_some() != turn.is_some() {
            return Err("--from RECORD and --turn N go together".into());
        }
        if from.is_some() && options.map.is_some() {
            return Err("--from takes the map from its record, so leave out --map".into());
        }
        options.from = from.zip(turn);
        if options.private_seats {
            // Nobody joins there, so it need not be the port that another server may hold.
            options.listen.get_or_insert_with(|| "127.0.0.1:0".into());
        }
        Ok(Self::Serve(options))
    }
}

fn time(parser: &mut lexopt::Parser, flag: &str) -> Result<Duration, lexopt::Error> {
    number(parser, flag, 1..=DAY_MS).map(Duration::from_millis)
}

fn seconds(parser: &mut lexopt::Parser, flag: &str) -> Result<Duration, lexopt::Error> {
    let (text, most) = (parser.value()?.string()?, Duration::from_millis(DAY_MS));
    let time = text
        .parse()
        .ok()
        .and_then(|s| Duration::try_from_secs_f64(s).ok());
    time.filter(|&time| time <= most).ok_or_else(|| {
        let most = most.as_secs();
        format!("--{flag} takes seconds from 0 to {most}, such as 2.5, not \"{text}\"").into()
    })
}

fn number<N: FromStr + PartialOrd + Display>(
    parser: &mut lexopt::Parser,
    flag: &str,
    range: RangeInclusive<N>,
) -> Result<N, lexopt::Error> {
    let text = parser.value()?.string()?;
    let number = text.parse().ok().filter(|number| range.contains(number));
    let (least, most) = range.into_inner();
    number.ok_or_else(|| {
        format!("--{flag} takes a whole number from {least} to {most}, not \"{text}\"").into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Request, String> {
        Request::parse(line.split_whitespace()).map_err(|error| error.to_string())
    }

    #[test]
    fn bots_keep_their_order_and_the_last_of_another_flag_wins() {
        let expected = Options {
            bots: ["b", "a"].map(BotSpec::parse).into(),
            rounds: Some(2),
            ..Options::default()
        };
        assert_eq!(
            parse("--bot b --rounds 9 --bot=a --rounds 2"),
            Ok(Request::Serve(expected))
        );
    }

    #[test]
    fn a_bad_number_names_its_flag() {
        for flag in ["--players", "--rounds", "--tick-ms", "--connect-ms"] {
            for value in ["0", "-1", "1.5", "many", "99999999999999999999999"] {
                let error = parse(&format!("{flag} {value}")).unwrap_err();
                assert!(error.starts_with(flag) && error.contains(value), "{error}");
            }
        }
    }

    #[test]
    fn startup_is_in_seconds() {
        let expected = Options {
            startup: Duration::from_millis(1500),
            ..Options::default()
        };
        assert_eq!(parse("--startup 1.5"), Ok(Request::Serve(expected)));
        for value in ["-1", "nan", "inf", "1e9", "2s"] {
            let error = parse(&format!("--startup {value}")).unwrap_err();
            assert!(
                error.starts_with("--startup") && error.contains(value),
                "{error}"
            );
        }
    }

    #[test]
    fn stdout_has_one_use() {
        assert!(parse("--json --record -").is_err());
        assert!(parse("--json --record game.jsonl").is_ok());
    }
}
