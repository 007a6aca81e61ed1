//! Text from a player or a file, made harmless to a terminal.

/// `text` with `?` for each character that could drive a terminal, break a line or reorder one.
/// A tab becomes a blank, and a byte that is not UTF-8 becomes the replacement character.
///
/// ```
/// assert_eq!(plain_text::inert("é\x1b[2J\n"), "é?[2J?");
/// ```
pub fn inert(text: impl AsRef<[u8]>) -> String {
    let harmless = |c| match c {
        '\t' => ' ',
        _ if c.is_control() || changes_layout(c) => '?',
        _ => c,
    };
    String::from_utf8_lossy(text.as_ref())
        .chars()
        .map(harmless)
        .collect()
}

/// The same for a line of a program's log, whose colour codes are dropped.
///
/// ```
/// assert_eq!(plain_text::without_colours("\x1b[1;31merror\x1b[0m \x1b[2J"), "error ?[2J");
/// ```
pub fn without_colours(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix(['m', 'K'])
        {
            Some(rest) => text += rest,
            None => text.extend(["\x1b[", part]),
        }
    }
    inert(text)
}

/// Unicode's direction marks and its line and paragraph separators.
fn changes_layout(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
