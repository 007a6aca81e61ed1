//! All that a tournament knows of each game beyond [`Game`]: its maps' starts, and its referee's flags.

use std::fmt::Display;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use filler_rules::{Protocol, Seat};
use formats::Game;
use launch::{is_label, shell_word};
use league::{Fixture, Source};

const MAPGEN: &str = "mapgen";

/// How many bots a `map` seats, or why it cannot be played on.
pub(crate) fn seats_on(game: Game, map: &str) -> Result<usize, cli::Error> {
    let protocol = match game {
        Game::Filler => Protocol::PLATEAU,
        Game::Anfield => Protocol::Anfield,
        Game::Bomb => return Ok(bomb_rules::Map::parse(map.as_bytes())?.spawns().count()),
    };
    // The referees play on without a start, as the originals do, and every game is then a 0-0 draw
    // or a walkover.
    match filler_rules::Map::read(protocol, map.as_bytes())?.missing_start(&Seat::ALL) {
        Some(missing) => Err(missing.to_string().into()),
        None => Ok(Seat::ALL.len()),
    }
}

/// The text of the map that `--map random` gives a game.
pub(crate) fn random_map(fixture: &Fixture) -> io::Result<String> {
    let made = Command::new(launch::sibling(MAPGEN))
        .args(mapgen_arguments(fixture))
        .output();
    let made = made.map_err(|error| io::Error::other(launch::missing_sibling(MAPGEN, error)))?;
    match made.status.success() {
        true => String::from_utf8(made.stdout).map_err(io::Error::other),
        false => Err(io::Error::other(
            String::from_utf8_lossy(&made.stderr).trim(),
        )),
    }
}

/// The sizes run from the smallest of the schools' maps to their middle one. A log repeats its games
/// by these, so they must not change.
fn mapgen_arguments(
    &Fixture {
        game,
        seed,
        ref seats,
        ..
    }: &Fixture,
) -> Vec<String> {
    let (tall, wide) = (seed >> 8 & 0xFF, seed >> 16 & 0xFF);
    let (rows, cols) = match game {
        Game::Filler => (15 + tall % 10, 17 + wide % 24),
        Game::Anfield => (15 + tall % 16, 20 + wide % 21),
        Game::Bomb => {
            let room = 4 * (seats.len() as u32 - 1).isqrt();
            (5 + room + 2 * (tall % 3), 7 + room + 2 * (wide % 4))
        }
    };
    let all =
        Arguments(vec![game.name().to_owned()]).option("--size", Some(format!("{rows}x{cols}")));
    all.option("--players", game.has_tables().then_some(seats.len()))
        .option("--seed", Some(seed))
        .0
}

/// The referee's arguments. `map` is a path, `-` for stdin, or `None` for the referee's default.
pub(crate) fn arguments(fixture: &Fixture, map: Option<&str>) -> Vec<String> {
    let Fixture {
        rules, seats, seed, ..
    } = fixture;
    let [time, startup] = [rules.move_ms, rules.startup_ms].map(|ms| Some(ms? as f64 / 1000.0));
    let filler = |own: Arguments| {
        (own.option("--startup", startup)
            .option("-f", map)
            .option("-s", Some(seed)))
        .option("-p1", Some(&seats[0].command))
        .option("-p2", Some(&seats[1].command))
    };
    let none = Arguments(Vec::new());
    let Arguments(all) = match fixture.game {
        Game::Filler => filler(
            (none
                .switch("--strict", !rules.wrap)
                .switch("--stop-when-decided", rules.stop_when_decided))
            .option("--trace", Some("/dev/null"))
            .option("-t", time),
        ),
        // Nearby seeds deal nearly the same game here. A schedule's seeds are spread over 32 bits,
        // and a game draws from a run of a few thousand, so two games all but never meet.
        Game::Anfield => filler(none.switch("--commands", true).option("--move-time", time)),
        Game::Bomb => {
            let own = (none
                .switch("--headless", true)
                .switch("--lockstep", true)
                .switch("--private-seats", true))
            .option("--listen", Some("127.0.0.1:0"))
            .option("--tick-ms", rules.move_ms)
            .option("--startup", startup)
            .option("--rounds", rules.rounds)
            .option("--map", map)
            .option("--seed", Some(seed));
            seats.iter().fold(own, |all, bot| {
                let has_label = is_label(&bot.label) && bot.label != bot.command;
                all.option(
                    "--bot",
                    Some(if has_label {
                        format!("{}:{}", bot.label, bot.command)
                    } else {
                        bot.command.clone()
                    }),
                )
            })
        }
    };
    all
}

/// A shell command that has the bare referee play the game again.
pub(crate) fn shell_command(fixture: &Fixture) -> String {
    let (map, piped) = match &fixture.map {
        Source::File(path) => (Some(&**path), None),
        Source::BuiltIn(name) if fixture.game == Game::Bomb => (Some(&**name), None),
        Source::BuiltIn(name) => (Some("-"), fixture.game.map(name)),
        Source::Text { text, .. } => (Some("-"), Some(&**text)),
        Source::Default => (None, None),
        Source::Random => (Some("-"), None),
    };
    let mut words = Vec::new();
    if let Some(text) = piped {
        words.push(r"printf '%s\n'".into());
        words.extend(text.lines().map(shell_word));
        words.push("|".into());
    }
    if fixture.map == Source::Random {
        words.push(
            format!(
                "{} {} |",
                program_word(MAPGEN),
                mapgen_arguments(fixture).join(" ")
            )
            .into(),
        );
    }
    let arguments = arguments(fixture, map);
    words.push(program_word(fixture.game.referee()).into());
    words.extend(arguments.iter().map(|word| shell_word(word)));
    words.join(" ")
}

/// The shortest way to name one of our programs in a shell.
pub(crate) fn program_word(name: &str) -> String {
    let (program, here) = (
        launch::sibling(name),
        env::current_dir().unwrap_or(".".into()),
    );
    let path = program
        .strip_prefix(here)
        .map_or(program.clone(), |below| Path::new(".").join(below));
    shell_word(&path.to_string_lossy()).into_owned()
}

struct Arguments(Vec<String>);

impl Arguments {
    fn switch(mut self, flag: &str, is_on: bool) -> Self {
        self.0.extend(is_on.then(|| flag.to_owned()));
        self
    }

    fn option(mut self, flag: &str, value: Option<impl Display>) -> Self {
        self.0.extend(
            value
                .into_iter()
                .flat_map(|value| [flag.to_owned(), value.to_string()]),
        );
        self
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_built_in_map_can_be_played_on() {
        for game in formats::Game::ALL {
            for (name, text) in game.maps() {
                assert!(super::seats_on(game, text).unwrap() >= 2, "{name}");
            }
        }
    }
}
