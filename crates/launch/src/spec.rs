//! A bot as people name it: `[LABEL:][stdio:]COMMAND`.

use std::path::Path;

/// How a command starts whose Bomb bot speaks on stdin and stdout.
pub const STDIO: &str = "stdio:";

/// The parts of `[LABEL:][stdio:]COMMAND`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    /// The name that it goes by, whatever it calls itself.
    pub label: Option<String>,
    /// Whether it speaks on stdin and stdout, in a game that has ports.
    pub on_stdio: bool,
    /// Its [`command`](crate::command).
    pub line: String,
}

impl Spec {
    /// A colon ends the label, because `NAME=value program` is already a command.
    pub fn parse(text: &str) -> Self {
        let is_bare = |rest: &str| text.starts_with(STDIO) && !rest.starts_with(STDIO);
        match text.split_once(':') {
            Some((label, rest))
                if is_label(label) && !is_bare(rest) && !Path::new(text).exists() =>
            {
                Self {
                    label: Some(label.to_owned()),
                    ..Self::unlabelled(rest.trim_start())
                }
            }
            _ => Self::unlabelled(text),
        }
    }

    /// The parts of `[stdio:]COMMAND`.
    pub fn unlabelled(text: &str) -> Self {
        let line = text.strip_prefix(STDIO);
        Self {
            label: None,
            on_stdio: line.is_some(),
            line: line.map_or(text, str::trim_start).to_owned(),
        }
    }

    /// The text that follows the label.
    pub fn command(&self) -> String {
        [if self.on_stdio { STDIO } else { "" }, &self.line].concat()
    }
}

/// Whether `word` can stand before the colon of `LABEL:COMMAND`.
pub fn is_label(word: &str) -> bool {
    let in_label = |c: char| c.is_alphanumeric() || "_-.+".contains(c);
    !word.is_empty() && word.chars().all(in_label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_and_stdio_come_off_the_front() {
        for (text, label, on_stdio, line) in [
            ("./bot", None, false, "./bot"),
            ("./a:b", None, false, "./a:b"),
            ("bot host:1", None, false, "bot host:1"),
            ("PATH=a:b bot", None, false, "PATH=a:b bot"),
            (": ; bot", None, false, ": ; bot"),
            ("Åse-v1.2+: bot a:b", Some("Åse-v1.2+"), false, "bot a:b"),
            ("stdio:./bot", None, true, "./bot"),
            ("v2:stdio: ./bot", Some("v2"), true, "./bot"),
            ("stdio:stdio:./bot", Some("stdio"), true, "./bot"),
        ] {
            let spec = Spec::parse(text);
            assert_eq!(
                (spec.label.as_deref(), spec.on_stdio, &*spec.line),
                (label, on_stdio, line)
            );
        }
    }
}
