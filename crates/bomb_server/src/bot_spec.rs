//! The value of `--bot`: `[LABEL:][stdio:]COMMAND`.

use std::path::Path;

use child_process::split_label;

const STDIO: &str = "stdio:";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BotSpec {
    /// The name that it goes by, whatever it calls itself.
    pub(crate) label: Option<String>,
    /// Whether it speaks on stdin and stdout instead of a socket.
    pub(crate) on_stdio: bool,
    pub(crate) command_line: String,
}

impl BotSpec {
    pub(crate) fn parse(text: &str) -> Self {
        if Path::new(text).is_file() {
            return Self::new(None, false, text);
        }
        let (label, rest) = split_label(text).map_or((None, text), |(l, rest)| (Some(l), rest));
        match rest.strip_prefix(STDIO) {
            Some(command_line) => Self::new(label, true, command_line.trim_start()),
            None if text.starts_with(STDIO) => Self::new(None, true, rest),
            None => Self::new(label, false, rest),
        }
    }

    fn new(label: Option<&str>, on_stdio: bool, command_line: &str) -> Self {
        Self {
            label: label.map(str::to_owned),
            on_stdio,
            command_line: command_line.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_and_stdio_come_off_the_front() {
        for (text, label, on_stdio, command_line) in [
            ("./bot", None, false, "./bot"),
            ("bot host:1", None, false, "bot host:1"),
            ("PATH=a:b bot", None, false, "PATH=a:b bot"),
            (": ; bot", None, false, ": ; bot"),
            ("Åse-v1.2+: bot a:b", Some("Åse-v1.2+"), false, "bot a:b"),
            ("stdio:./bot", None, true, "./bot"),
            ("v2:stdio: ./bot", Some("v2"), true, "./bot"),
            ("stdio:stdio:./bot", Some("stdio"), true, "./bot"),
        ] {
            let expected = BotSpec::new(label, on_stdio, command_line);
            assert_eq!(BotSpec::parse(text), expected, "{text}");
        }
    }
}
