//! One game to be played, and the command lines that play it.

use std::borrow::Cow;

use result_line::Game;
use serde::{Deserialize, Serialize};

use crate::bot::Bot;
use crate::map::Source;

/// Everything that decides a game, but for the bots' own behaviour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub game: Game,
    pub map: Source,
    pub seed: u32,
    pub seats: [Bot; 2],
    pub rules: Rules,
}

/// What the user changed about the referee's conduct.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub move_ms: Option<u32>,
    pub wrap: bool,
    pub stop_when_decided: bool,
    pub rounds: Option<u32>,
}

impl Fixture {
    pub fn referee_name(game: Game) -> &'static str {
        match game {
            Game::Filler => "filler_vm",
            Game::Bomb => "bomb_server",
        }
    }

    /// The referee's arguments. A map's text, if it has one, goes to its stdin.
    pub fn arguments(&self) -> Vec<String> {
        let map = match &self.map {
            Source::File(path) => Some(path.clone()),
            Source::Text { .. } => Some("-".to_owned()),
            Source::Default => None,
        };
        let [first, second] = self.seats.each_ref().map(|bot| Some(bot.command.clone()));
        let seed = Some(self.seed.to_string());
        let rules = self.rules;
        let seconds = |ms| (f64::from(ms) / 1000.0).to_string();
        let (switches, valued) = match self.game {
            Game::Filler => (
                vec![
                    ("--strict", !rules.wrap),
                    ("--stop-when-decided", rules.stop_when_decided),
                ],
                vec![
                    ("--trace", Some("/dev/null".to_owned())),
                    ("-t", rules.move_ms.map(seconds)),
                    ("-f", map),
                    ("-s", seed),
                    ("-p1", first),
                    ("-p2", second),
                ],
            ),
            Game::Bomb => (
                vec![("--headless", true), ("--lockstep", true)],
                vec![
                    ("--listen", Some("127.0.0.1:0".to_owned())),
                    ("--tick-ms", rules.move_ms.map(|ms| ms.to_string())),
                    ("--rounds", rules.rounds.map(|rounds| rounds.to_string())),
                    ("--map", map),
                    ("--seed", seed),
                    ("--bot", first),
                    ("--bot", second),
                ],
            ),
        };
        let switches = switches.into_iter().filter(|&(_, on)| on);
        let valued = valued
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        let switches = switches.map(|(flag, _)| flag.to_owned());
        switches.chain(valued.flatten()).collect()
    }

    /// A shell command that plays the game again.
    pub fn shell_command(&self, referee: &str) -> String {
        let mut words = Vec::new();
        if let Some(text) = self.map.text() {
            words.push(r"printf '%s\n'".into());
            words.extend(text.lines().map(quoted));
            words.push("|".into());
        }
        let arguments = self.arguments();
        words.push(quoted(referee));
        words.extend(arguments.iter().map(|word| quoted(word)));
        words.join(" ")
    }
}

fn quoted(word: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_shell_reads_quoted_words_back() {
        let words = ["", "a b", "it's", "$HOME", "*", "#", "~", "é\\", "a=b"];
        let script = format!(r"printf '%s\n' {}", words.map(quoted).join(" "));
        let output = Command::new("sh").args(["-c", &script]).output().unwrap();
        assert!(str::from_utf8(&output.stdout).unwrap().lines().eq(words));
    }
}
