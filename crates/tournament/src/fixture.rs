//! One game to be played, and the command lines that play it.

use std::env;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use child_process::shell_word;

use crate::bot::Bot;
use crate::games::{Game, Setup};
use crate::map::Source;
use crate::rules::Rules;

/// Everything that decides a game, but for the bots' own behaviour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub game: &'static Game,
    pub map: Source,
    pub seed: u32,
    pub seats: Vec<Bot>,
    pub rules: Rules,
}

impl Fixture {
    /// The referee's arguments, with `map` as [`Setup::map`].
    pub fn arguments(&self, map: Option<&str>) -> Vec<String> {
        let setup = Setup {
            map,
            seed: self.seed,
            seats: &self.seats,
            rules: &self.rules,
        };
        (self.game.arguments)(&setup).0
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|bot| &*bot.label)
    }

    /// A shell command that plays the game again.
    pub fn shell_command(&self) -> String {
        let (map, piped) = match &self.map {
            Source::File(path) => (Some(&**path), None),
            Source::BuiltIn(name) if self.game.referee_has_maps => (Some(&**name), None),
            Source::BuiltIn(name) => (Some("-"), self.game.built_in_map(name)),
            Source::Text { text, .. } => (Some("-"), Some(&**text)),
            Source::Default => (None, None),
        };
        let mut words = Vec::new();
        if let Some(text) = piped {
            words.push(r"printf '%s\n'".into());
            words.extend(text.lines().map(shell_word));
            words.push("|".into());
        }
        let referee = shell_name(&child_process::sibling(self.game.referee));
        let arguments = self.arguments(map);
        words.push(shell_word(&referee));
        words.extend(arguments.iter().map(|word| shell_word(word)));
        words.join(" ")
    }
}

/// The shortest way to name `program` in a shell.
pub(crate) fn shell_name(program: &Path) -> String {
    let here = env::current_dir().unwrap_or_else(|_| PathBuf::from("."));
    match program.strip_prefix(here) {
        Ok(below) => Path::new(".").join(below).display().to_string(),
        Err(_) => program.display().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_shell_reads_quoted_words_back() {
        let words = ["", "a b", "it's", "$HOME", "*", "#", "~", "é\\", "a=b"];
        let script = format!(r"printf '%s\n' {}", words.map(shell_word).join(" "));
        let output = Command::new("sh").args(["-c", &script]).output().unwrap();
        assert!(str::from_utf8(&output.stdout).unwrap().lines().eq(words));
    }
}
