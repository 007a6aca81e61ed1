//! Reads a player's answer, as leniently as the original referee does.

use grid_core::Point;

/// The longest reply, not counting its newline.
pub const MAX_REPLY_BYTES: usize = 4096;

/// A line of exactly two words.
///
/// ```
/// use filler_rules::wire::Reply;
/// use grid_core::Point;
///
/// assert_eq!(Reply::parse(b" -1\t12.9\r\n").unwrap().corner(), Point::new(-1, 12));
/// assert_eq!(Reply::parse(b"give up").unwrap().corner(), Point::new(0, 0));
/// assert_eq!(Reply::parse(b"1 2 3"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply<'a> {
    /// The row and the column, as the player wrote them.
    pub words: [&'a [u8]; 2],
}

impl<'a> Reply<'a> {
    /// `None` unless `line` has two words.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        // C players often send a string's closing NUL, which is ignored at either end of the line.
        let is_text = |byte: &u8| *byte != 0 && !is_blank(byte);
        let text = &line[line.iter().position(is_text)?..=line.iter().rposition(is_text)?];
        let mut words = text.split(is_blank).filter(|word| !word.is_empty());
        let reply = Self {
            words: [words.next()?, words.next()?],
        };
        words.next().is_none().then_some(reply)
    }

    /// `None` unless `text` is a column and a row as 01-edu wants them: digits, and one blank.
    pub(crate) fn parse_exact(text: &'a [u8]) -> Option<Self> {
        let blank = memchr::memchr(b' ', text)?;
        let words = [&text[blank + 1..], &text[..blank]];
        let is_exact = |word: &&[u8]| {
            let digits = word.strip_prefix(b"-").unwrap_or(word);
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        };
        words.iter().all(is_exact).then_some(Self { words })
    }

    /// Whether both words start as numbers. One that does not counts as 0, which was hardly meant.
    pub fn is_numeric(self) -> bool {
        (self.words.iter())
            .all(|word| matches!(word, [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..]))
    }

    /// Where the top-left corner of the piece's box is to go.
    pub fn corner(self) -> Point {
        let [row, col] = self
            .words
            .map(|word| leading_integer(word).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Point::new(row, col)
    }
}

/// The integer that `word` starts with, or else 0. One too large for the type saturates.
///
/// As in Ruby, it may have a sign, then `0d`, and single underscores between its digits.
pub fn leading_integer(word: &[u8]) -> i128 {
    let (sign, mut digits) = match word {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    if let [b'0', b'd' | b'D', rest @ ..] = digits {
        digits = rest;
    }
    let mut value = 0_i128;
    while let [digit @ b'0'..=b'9', rest @ ..] = digits {
        value = value
            .saturating_mul(10)
            .saturating_add((digit - b'0').into());
        digits = rest.strip_prefix(b"_").unwrap_or(rest);
    }
    sign * value
}

/// The start of a player's `text` in backquotes, with anything invisible spelt out.
///
/// ```
/// assert_eq!(filler_rules::wire::quoted(b"7\t1\r"), r"`7\t1\r`");
/// ```
pub fn quoted(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    let text = String::from_utf8_lossy(text);
    let mut rest = text.chars();
    let mut shown = String::new();
    for character in rest.by_ref().take(LONGEST) {
        match character {
            '\'' | '"' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    let more = if rest.next().is_some() { "..." } else { "" };
    format!("`{shown}`{more}")
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
