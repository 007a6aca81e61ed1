//! The command line.
//!
//! It is read as the original reads it: every argument that spells a flag is one, even where
//! another flag has taken it for a value. So `-s -q` means seed 0, and quiet.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use filler_referee::{Rules, parse_seconds};
use filler_rules::wire::{Layout, leading_integer};
use filler_rules::{Edges, Protocol};

use crate::failure::Failure;
use crate::flags::{Id, SYNTAX};

const RANDOM_SEEDS: u64 = 10_000;
const SEED_DIGITS: u32 = 38;

#[derive(Debug, PartialEq)]
pub enum Request {
    Help,
    Version,
    Play(Options),
}

#[derive(Debug, PartialEq)]
pub struct Options {
    /// The map, or the transcript of the game to play on from.
    pub input: PathBuf,
    /// The turn at which the players take that game over.
    pub turn: Option<usize>,
    /// By seat. A person takes the first seat if it has no command.
    pub commands: [Option<OsString>; 2],
    pub seed: u128,
    /// What `-t` said, with zero for no limit.
    time: Option<Duration>,
    startup: Duration,
    pub quiet: bool,
    pub interactive: bool,
    edges: Edges,
    pub json: bool,
    pub trace: PathBuf,
    pub record: Option<PathBuf>,
    stop_when_decided: bool,
    pub layout: Layout,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            input: PathBuf::new(),
            turn: None,
            commands: [None, None],
            seed: random_seed(),
            time: None,
            startup: Duration::ZERO,
            quiet: false,
            interactive: false,
            edges: Edges::Wrap,
            json: false,
            trace: "filler.trace".into(),
            record: None,
            stop_when_decided: false,
            layout: Layout::Original,
        }
    }
}

impl Options {
    pub fn rules(&self) -> Rules {
        let (layout, edges) = (self.layout, self.edges);
        let mut rules = Rules::new(Protocol::Plateau { layout, edges });
        (rules.move_time, rules.startup) = (self.time, self.startup);
        rules.stop_when_decided = self.stop_when_decided;
        rules
    }

    fn check(&self) -> Result<(), Failure> {
        if self.input.as_os_str() == "-" && self.commands[0].is_none() {
            return Err(usage(
                "the map or game takes up stdin, so -p1 must name a player",
            ));
        }
        if self.json && u64::try_from(self.seed).is_err() {
            return Err(usage("--json needs a seed below 2^64"));
        }
        Ok(())
    }
}

/// Reads `args`, and tells `warn` of those that it ignores.
pub fn parse(args: &[OsString], mut warn: impl FnMut(&dyn Display)) -> Result<Request, Failure> {
    let mut options = Options::default();
    let (mut map, mut game) = (None, None);
    let mut value_index = None;
    for (index, arg) in args.iter().enumerate() {
        let is_value = value_index == Some(index);
        let mut value = || {
            value_index = Some(index + 1);
            args.get(index + 1).map(OsString::as_os_str)
        };
        let Some(flag) = SYNTAX.find(|spelling| arg == spelling) else {
            // Many scripts pass -v, though the original never had it.
            if !is_value && arg != "-v" {
                warn(&format_args!(
                    "ignoring the unknown argument `{}`",
                    arg.display()
                ));
            }
            continue;
        };
        match flag {
            Id::Map => map = value().map(PathBuf::from),
            Id::Player(seat) => options.commands[seat] = value().map(OsString::from),
            Id::Seed => options.seed = seed(value().unwrap_or_default())?,
            Id::Time => options.time = Some(time(value().unwrap_or_default(), &mut warn)?),
            Id::Quiet => options.quiet = true,
            Id::Interactive => options.interactive = true,
            Id::Strict => options.edges = Edges::Strict,
            Id::Json => options.json = true,
            Id::Trace => options.trace = path("--trace", value())?,
            Id::Record => options.record = Some(path("--record", value())?),
            Id::Startup => options.startup = startup(value())?,
            Id::From => game = Some(transcript(value())?),
            Id::Turn => options.turn = Some(turn(value())?),
            Id::StopWhenDecided => options.stop_when_decided = true,
            Id::Format => options.layout = layout(value())?,
            Id::Help => return Ok(Request::Help),
            Id::Version => return Ok(Request::Version),
        }
    }
    if game.is_some() != options.turn.is_some() {
        return Err(usage("--from GAME and --turn N go together"));
    }
    options.input = game
        .or(map)
        .ok_or_else(|| usage("a map is required: -f MAP"))?;
    options.check()?;
    Ok(Request::Play(options))
}

fn seed(text: &OsStr) -> Result<u128, Failure> {
    match u128::try_from(leading_integer(text.as_bytes().trim_ascii_start())) {
        Ok(seed) if seed < 10_u128.pow(SEED_DIGITS) => Ok(seed),
        Ok(_) => Err(usage(format!("a seed has at most {SEED_DIGITS} digits"))),
        Err(_negative) => Ok(random_seed()),
    }
}

fn random_seed() -> u128 {
    cli::random_seed(RANDOM_SEEDS).into()
}

fn time(text: &OsStr, warn: &mut impl FnMut(&dyn Display)) -> Result<Duration, Failure> {
    let text = text.to_string_lossy();
    let seconds = text
        .trim()
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite());
    let seconds = seconds.unwrap_or_else(|| {
        let seconds = leading_integer(text.trim().as_bytes());
        let meaning = if seconds == 0 {
            ", which is no limit"
        } else {
            " seconds"
        };
        warn(&format_args!("-t `{text}` counts as {seconds}{meaning}"));
        seconds as f64
    });
    if seconds < 0.0 {
        return Err(usage(format!("-t {text}: a time cannot be negative")));
    }
    // A time too long to count is no limit.
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or_default())
}

fn path(flag: &str, path: Option<&OsStr>) -> Result<PathBuf, Failure> {
    let path = path.filter(|path| !path.as_bytes().starts_with(b"-"));
    path.map(PathBuf::from)
        .ok_or_else(|| usage(format!("{flag} needs the path of a file")))
}

fn transcript(path: Option<&OsStr>) -> Result<PathBuf, Failure> {
    (path.map(PathBuf::from)).ok_or_else(|| usage("--from needs a transcript"))
}

fn startup(text: Option<&OsStr>) -> Result<Duration, Failure> {
    (text.and_then(OsStr::to_str).and_then(parse_seconds))
        .ok_or_else(|| usage("--startup needs a number of seconds"))
}

fn turn(text: Option<&OsStr>) -> Result<usize, Failure> {
    (text.and_then(|text| text.to_str()?.parse().ok()))
        .ok_or_else(|| usage("--turn needs the number of a turn"))
}

fn layout(name: Option<&OsStr>) -> Result<Layout, Failure> {
    match name.and_then(OsStr::to_str) {
        Some("original") => Ok(Layout::Original),
        Some("subject") => Ok(Layout::Subject),
        _ => Err(usage("--format needs `original` or `subject`")),
    }
}

fn usage(cause: impl Into<String>) -> Failure {
    Failure::Usage(cause.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(line: &str) -> (Result<Options, String>, Vec<String>) {
        let args: Vec<OsString> = line.split(' ').map(OsString::from).collect();
        let mut warnings = Vec::new();
        let options = match parse(&args, |warning| warnings.push(warning.to_string())) {
            Ok(Request::Play(options)) => Ok(options),
            Ok(other) => panic!("{other:?}"),
            Err(failure) => Err(failure.to_string()),
        };
        (options, warnings)
    }

    fn options(flags: &str) -> Options {
        read(&format!("-f map {flags}")).0.unwrap()
    }

    #[test]
    fn a_flag_counts_even_as_the_value_of_another() {
        let options = options("-s -q");
        assert_eq!((options.seed, options.quiet), (0, true));
    }

    #[test]
    fn only_unknown_arguments_are_warned_of() {
        assert_eq!(
            read("-v -f map -x -s 1").1,
            ["ignoring the unknown argument `-x`"]
        );
        assert_eq!(
            read("-f map -t soon").1,
            ["-t `soon` counts as 0, which is no limit"]
        );
    }

    #[test]
    fn times_have_fractions_and_a_default_for_programs_alone() {
        let limits = |flags| [false, true].map(|is_person| options(flags).rules().limit(is_person));
        assert_eq!(limits("-q"), [Some(Duration::from_secs(10)), None]);
        assert_eq!(limits("-t .25"), [Some(Duration::from_millis(250)); 2]);
        assert_eq!(limits("-t 2s"), [Some(Duration::from_secs(2)); 2]);
        assert_eq!(limits("-t 0"), [None; 2]);
        assert_eq!(limits("-t 1e300"), [None; 2]);
    }

    #[test]
    fn a_seed_is_read_as_ruby_reads_it() {
        let seeds = ["0d42", "0D4_2x", "042", "0x2a", "0d_42"]
            .map(|text| options(&format!("-s {text}")).seed);
        assert_eq!(seeds, [42, 42, 42, 0, 0]);
    }

    #[test]
    fn a_negative_seed_is_a_small_random_one() {
        let seeds: Vec<_> = (0..20).map(|_| options("-s -1").seed).collect();
        assert!(seeds.iter().all(|&seed| seed < 10_000));
        assert!(seeds.iter().any(|&seed| seed != seeds[0]));
    }

    #[test]
    fn calls_that_cannot_work_name_the_cause() {
        for (line, cause) in [
            ("-p1 bot -f", "a map is required"),
            ("-f -", "-p1 must name a player"),
            ("-f map -t -1", "negative"),
            ("-f map --trace -q", "--trace needs"),
            ("-f map --record -", "--record needs"),
            ("-f map --startup -1", "--startup needs"),
            ("-f map --turn 3", "go together"),
            ("--from game --turn last", "--turn needs"),
            ("-f map --format pdf", "--format needs"),
            ("-f map --json -s 18446744073709551616", "below 2^64"),
            (&format!("-f map -s {}", "9".repeat(39)), "38 digits"),
        ] {
            assert!(read(line).0.unwrap_err().contains(cause), "{line}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_last_of_each_flag_wins(before in "((-f|-s|-t|-p1|-p2|-q|-i|--json|[0-9a-z._]{0,9}) ){0,8}", seed: u64) {
            let options = read(&format!("{before}-f last -s {seed} -t 3 -p1 bot")).0.unwrap();
            prop_assert_eq!(options.rules().limit(false), Some(Duration::from_secs(3)));
            prop_assert_eq!((options.input, options.seed), ("last".into(), seed.into()));
            prop_assert_eq!(&options.commands[0], &Some("bot".into()));
        }
    }
}
