//! The file that lists a contest's entrants.

use std::path::Path;

use child_process::is_label;

use crate::bot::{Bot, STDIO};
use crate::error::Error;

const LARGEST: usize = 1 << 20;
/// Rating takes time that grows as the cube of this.
const MOST_ENTRANTS: usize = 500;

pub(crate) fn read(path: &Path) -> Result<Vec<Bot>, Error> {
    let name = cli_manners::input_name(path);
    let bytes = cli_manners::read_input(path, LARGEST)?;
    let text = plain_text::decode(&bytes).map_err(|error| Error::Encoding(name.clone(), error))?;
    parse(&text).map_err(|cause| Error::at(name, cause))
}

fn parse(text: &str) -> Result<Vec<Bot>, String> {
    let mut bots = Vec::new();
    for line in plain_text::lines(text) {
        let entrant = parse_line(line.text, &bots);
        bots.extend(entrant.map_err(|cause| format!("line {}: {cause}", line.number))?);
    }
    Ok(bots)
}

fn parse_line(line: &str, before: &[Bot]) -> Result<Option<Bot>, String> {
    // A word processor or a web page turns some blanks into ones that a shell does not know.
    let line = line.replace('\u{a0}', " ");
    // Files joined with `cat` have a byte-order mark in the middle.
    let line = without_comment(line.trim_start_matches('\u{feff}')).trim();
    if line.is_empty() {
        return Ok(None);
    }
    let Some((label, command)) = line.split_once(':') else {
        return Err("expected LABEL:COMMAND".to_owned());
    };
    let (label, command) = (label.trim(), command.trim());
    if !is_label(label) {
        Err(format!(
            "the label `{label}` may have only letters, digits and _-.+"
        ))
    } else if STDIO.strip_suffix(':') == Some(label) {
        Err(format!(
            "{STDIO} starts a command, so put a label before it"
        ))
    } else if command.is_empty() {
        Err(format!("{label} has no command"))
    } else if command.contains('\0') {
        Err(format!("{label}'s command has a NUL byte"))
    } else if before.iter().any(|bot| bot.label == label) {
        Err(format!("the label {label} is taken"))
    } else if before.len() == MOST_ENTRANTS {
        Err(format!("more than the limit of {MOST_ENTRANTS} entrants"))
    } else {
        Ok(Some(Bot::new(label, command)))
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

    #[test]
    fn comments_and_blanks_are_no_part_of_an_entrant() {
        let text = "# Room 2\n\n  ada :\t./ada  # Ada's second try\nbo:./bo 'x #1' a#b\n";
        let expected = [Bot::new("ada", "./ada"), Bot::new("bo", "./bo 'x #1' a#b")];
        assert_eq!(parse(text).unwrap(), expected);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, cause) in [
            ("a:x\n./bot", "line 2: expected LABEL:COMMAND"),
            ("a:x\n\na:y", "line 3: the label a is taken"),
            ("a: # soon", "line 1: a has no command"),
            ("Ada L:x", "line 1: the label `Ada L` may have only"),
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
                    let written: String = bots.iter().map(|bot| format!("{}:{}\n", bot.label, bot.command)).collect();
                    prop_assert_eq!(parse(&written).unwrap(), bots);
                }
                Err(cause) => prop_assert!(cause.starts_with("line ")),
            }
        }
    }
}
