//! A version of a bot, as the log knows it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An entrant's name, and what it is made of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    /// What the tables call it. No two entrants share one, and it is only shown.
    pub label: String,
    /// What starts it.
    pub command: String,
    /// The files that a command depends on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub build: BTreeMap<String, String>,
    /// The digest of a hand-in, in whose frozen folder the command runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frozen: Option<String>,
    /// What its games belong to. See [`League::identify`](crate::League::identify).
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
}

/// The words that stand in a [`Bot::build`] for a file's digest.
pub struct Build;

impl Build {
    /// One of the system's own programs, such as `python3`. They differ between the machines of a
    /// cluster and change with every update, and a bot is none the newer for that.
    pub const SYSTEM: &str = "system";
    /// A file that would not stay the same while its bot played.
    pub const CHANGING: &str = "changed";
}

impl Bot {
    /// A bot of which only the command is known.
    pub fn new(label: &str, command: &str) -> Self {
        Self {
            label: label.to_owned(),
            command: command.to_owned(),
            ..Self::default()
        }
    }

    /// Whether both are started in the same way, whatever has become of a command's files.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.frozen == other.frozen && (self.frozen.is_some() || self.command == other.command)
    }

    /// A name that gives no command line away. A bot with no label is called by its program's file.
    pub(crate) fn public_name(&self) -> &str {
        if self.frozen.is_some() || !self.label.starts_with(&self.command) {
            return &self.label;
        }
        let is_own = |word: &&str| {
            self.build
                .get(*word)
                .is_some_and(|digest| digest != Build::SYSTEM)
        };
        let mut words = self.command.split_whitespace();
        let own = words.clone().rfind(is_own);
        let program = own.or_else(|| words.next().filter(|word| !word.contains('=')));
        program
            .and_then(|path| path.rsplit('/').find(|part| !part.is_empty()))
            .unwrap_or("bot")
    }
}

/// `wanted`, with a number after it if that is what makes it free.
pub fn free_name(wanted: &str, is_free: impl FnMut(&String) -> bool) -> String {
    let numbered = (2..).map(|copy| format!("{wanted} #{copy}"));
    let mut names = [wanted.to_owned()].into_iter().chain(numbered);
    names.find(is_free).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_name_has_no_path_flag_or_variable() {
        for (command, name) in [
            ("./bots/ada --token quince", "ada"),
            ("KEY='a quince' python3 /home/x/bot.py", "bot.py"),
            ("KEY='a quince' missing", "bot"),
        ] {
            let mut bot = Bot::new(command, command);
            bot.build.insert("/home/x/bot.py".into(), "1f".into());
            assert_eq!(bot.public_name(), name);
        }
        assert_eq!(Bot::new("Ada L", "./ada").public_name(), "Ada L");
    }
}
