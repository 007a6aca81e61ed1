//! A contestant.

use child_process::is_label;
use serde::{Deserialize, Serialize};

use crate::builds::Build;

/// How a command starts whose Bomb bot speaks on stdin and stdout. It is no label.
pub(crate) const STDIO: &str = "stdio:";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bot {
    /// What the tables call it. No two bots of a tournament share one.
    pub label: String,
    pub command: String,
    #[serde(default, skip_serializing_if = "Build::is_unknown")]
    pub build: Build,
}

impl Bot {
    pub fn new(label: &str, command: &str) -> Self {
        Self {
            label: label.to_owned(),
            command: command.to_owned(),
            build: Build::default(),
        }
    }

    /// Adds the bot that `operand` names to `bots`. A label that is taken gets a number.
    pub fn enter(bots: &mut Vec<Self>, operand: &str) -> Result<(), &'static str> {
        let (wanted, command) = split_label(operand).unwrap_or((operand, operand));
        if command.trim().is_empty() {
            return Err("a bot's command is empty");
        }
        let (mut label, mut copy) = (wanted.to_owned(), 1);
        while bots.iter().any(|bot| bot.label == label) {
            copy += 1;
            label = format!("{wanted} #{copy}");
        }
        bots.push(Self::new(&label, command));
        Ok(())
    }

    /// How a command line names it.
    pub fn operand(&self) -> String {
        if is_label(&self.label) && self.label != self.command {
            format!("{}:{}", self.label, self.command)
        } else {
            self.command.clone()
        }
    }

    /// Whether this bot's games still speak for `later`.
    pub fn is_still(&self, later: &Self) -> bool {
        self.command == later.command && self.build.file_replaced_in(&later.build).is_none()
    }
}

/// The two parts of `LABEL:COMMAND`.
pub(crate) fn split_label(operand: &str) -> Option<(&str, &str)> {
    child_process::split_label(operand).filter(|_| !operand.starts_with(STDIO))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_word_before_a_colon_is_a_label() {
        assert_eq!(split_label("v1.2: ./bot -x"), Some(("v1.2", "./bot -x")));
        for command in ["./bot host:1", "PATH=a:b bot", "./a:b", ":x", "stdio:./bot"] {
            assert_eq!(split_label(command), None);
        }
    }

    #[test]
    fn twins_get_labels_of_their_own() {
        let mut bots = Vec::new();
        for operand in ["a", "a", "a:b"] {
            Bot::enter(&mut bots, operand).unwrap();
        }
        let labels: Vec<_> = bots.iter().map(|bot| &bot.label).collect();
        assert_eq!(labels, ["a", "a #2", "a #3"]);
    }
}
