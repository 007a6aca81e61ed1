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

/// Unicode's direction marks and its line and paragraph separators.
fn changes_layout(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
