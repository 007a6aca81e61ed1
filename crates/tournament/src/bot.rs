//! A contestant.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bot {
    /// What the tables call it. No two bots of a tournament share one.
    pub label: String,
    pub command: String,
}

impl Bot {
    /// The bots named by the command line. A label that is taken gets a number.
    pub fn roster(operands: &[String]) -> Result<Vec<Self>, &'static str> {
        if operands.len() < 2 {
            return Err("a tournament needs at least two bots");
        }
        let mut bots: Vec<Self> = Vec::new();
        for operand in operands {
            let (wanted, command) = split_label(operand);
            if command.trim().is_empty() {
                return Err("a bot's command is empty");
            }
            let (mut label, mut copy) = (wanted.to_owned(), 1);
            while bots.iter().any(|bot| bot.label == label) {
                copy += 1;
                label = format!("{wanted} #{copy}");
            }
            let command = command.to_owned();
            bots.push(Self { label, command });
        }
        Ok(bots)
    }
}

/// A colon ends the label, because `NAME=value program` is already a command.
fn split_label(operand: &str) -> (&str, &str) {
    let in_label = |c: char| c.is_alphanumeric() || "_-.+".contains(c);
    match operand.split_once(':') {
        Some((label, command)) if !label.is_empty() && label.chars().all(in_label) => {
            (label, command.trim_start())
        }
        _ => (operand, operand),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_word_before_a_colon_is_a_label() {
        assert_eq!(split_label("v1.2: ./bot -x"), ("v1.2", "./bot -x"));
        for command in ["./bot host:1", "PATH=a:b bot", "./a:b", ":x"] {
            assert_eq!(split_label(command), (command, command));
        }
    }

    #[test]
    fn twins_get_labels_of_their_own() {
        let bots = Bot::roster(&["a", "a", "a:b"].map(String::from)).unwrap();
        let labels: Vec<_> = bots.iter().map(|bot| &bot.label).collect();
        assert_eq!(labels, ["a", "a #2", "a #3"]);
    }
}
