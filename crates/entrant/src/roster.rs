//! The file that lists a contest's entrants.

use std::path::Path;

use launch::{STDIO, Spec};

use crate::{Entry, MOST_ENTRANTS};

const LARGEST: usize = 1 << 20;

/// The entries of the roster at `path`.
pub fn read_roster(path: &Path) -> Result<Vec<Entry>, cli::Error> {
    parse(&cli::read_text(path, LARGEST)?).map_err(|cause| cli::at(cli::input_name(path), cause))
}

fn parse(text: &str) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for line in plain_text::lines(text) {
        let entry = parse_line(line.text, &entries);
        entries.extend(entry.map_err(|cause| format!("line {}: {cause}", line.number))?);
    }
    Ok(entries)
}

fn parse_line(line: &str, before: &[Entry]) -> Result<Option<Entry>, String> {
    // A word processor or a web page turns some blanks into ones that a shell does not know.
    let line = line.replace('\u{a0}', " ");
    // Files joined with `cat` have a byte-order mark in the middle.
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    // A name with a colon of its own goes in double quotes. Chinese text has a wider colon.
    let quoted = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let quoted = quoted.and_then(|(name, rest)| Some((name, rest.trim_start().strip_prefix(':')?)));
    let Some((name, command)) = quoted.or(line.split_once(':')).or(line.split_once('：')) else {
        return Err("expected LABEL:COMMAND".to_owned());
    };
    let (name, command) = (
        name.trim().replace('\t', " "),
        without_comment(command).trim(),
    );
    if name.is_empty() || name.contains(char::is_control) {
        Err("a label is printable text, and is not empty".to_owned())
    } else if STDIO.strip_suffix(':') == Some(&name) {
        Err(format!(
            "{STDIO} starts a command, so put a label before it"
        ))
    } else if command.contains('\0') {
        Err(format!("{name}'s command has a NUL byte"))
    } else if before.iter().any(|entry| entry.name == name) {
        Err(format!("the label {name} is taken"))
    } else if before.len() == MOST_ENTRANTS {
        Err(format!("more than the limit of {MOST_ENTRANTS} entrants"))
    } else {
        let spec = Spec {
            label: Some(name.clone()),
            ..Spec::unlabelled(command)
        };
        Entry::new(spec)
            .map(Some)
            .map_err(|_| format!("{name} has no command"))
    }
}

/// As in a shell, a comment starts at a `#` that starts a word outside quotes.
fn without_comment(line: &str) -> &str {
    let (mut quote, mut previous) = (None, ' ');
    for (index, c) in line.char_indices() {
        match (quote, c) {
            (None, '#') if previous.is_whitespace() => return &line[..index],
            (None | Some('"'), _) if previous == '\\' => {}
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
        previous = c;
    }
    line
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parts(entry: &Entry) -> (&str, String) {
        let crate::Origin::Command(line) = &entry.origin else {
            panic!()
        };
        (&entry.name, line.clone())
    }

    #[test]
    fn comments_and_blanks_are_no_part_of_an_entrant() {
        let text = "# Room 2\n\n  ada :\t./ada  # Ada's second try\nO'Neil #2:./bo 'x #1' a#b\n\"C: drive\": c\n小明：./m";
        let expected = [
            ("ada", "./ada"),
            ("O'Neil #2", "./bo 'x #1' a#b"),
            ("C: drive", "c"),
            ("小明", "./m"),
        ];
        assert!(
            parse(text)
                .unwrap()
                .iter()
                .map(parts)
                .eq(expected.map(|(name, line)| (name, line.to_owned())))
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, cause) in [
            ("a:x\n./bot", "line 2: expected LABEL:COMMAND"),
            ("a:x\n\na:y", "line 3: the label a is taken"),
            ("a: # soon", "line 1: a has no command"),
            (":x", "line 1: a label is printable"),
        ] {
            assert!(parse(text).unwrap_err().starts_with(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_read_reads_the_same_when_written(text in "([abé ]{0,3}:[x #'\"\\\\:]{0,6}\n){0,3}") {
            match parse(&text) {
                Ok(bots) => {
                    let written: String = bots.iter().map(parts).map(|(name, line)| format!("{name}:{line}\n")).collect();
                    prop_assert_eq!(parse(&written).unwrap(), bots);
                }
                Err(cause) => prop_assert!(cause.starts_with("line ")),
            }
        }
    }
}
