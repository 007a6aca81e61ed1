//! Commands as people type them.

use std::borrow::Cow;

/// Whether `word` can stand before the colon of `LABEL:COMMAND`.
pub fn is_label(word: &str) -> bool {
    let in_label = |c: char| c.is_alphanumeric() || "_-.+".contains(c);
    !word.is_empty() && word.chars().all(in_label)
}

/// The two parts of `LABEL:COMMAND`. A colon ends the label, because `NAME=value program` is
/// already a command.
///
/// ```
/// assert_eq!(child_process::split_label("v2: ./bot"), Some(("v2", "./bot")));
/// assert_eq!(child_process::split_label("./bot host:1"), None);
/// ```
pub fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, command) = text.split_once(':')?;
    is_label(label).then(|| (label, command.trim_start()))
}

/// `word` in quotes, if a shell would not take it as it is without them.
///
/// ```
/// assert_eq!(child_process::shell_word("it's"), r"'it'\''s'");
/// ```
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}
