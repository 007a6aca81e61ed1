//! Setting text out for a terminal.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// The columns that `text` takes. A Chinese character takes two, and an accent none.
pub fn width(text: &str) -> usize {
    text.width()
}

/// `text`, with blanks after it up to so many `columns`.
pub fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// `rows` of equally many cells. The first of each is set to the left, and the others to the right.
pub fn columns(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).filter_map(widest));
    let mut text = String::new();
    for row in rows {
        text += &padded(&row[0], widths[0]);
        for (cell, columns) in row.iter().zip(&widths).skip(1) {
            text.extend([&" ".repeat(2 + columns - width(cell)), cell].map(String::as_str));
        }
        text.push('\n');
    }
    text
}

/// As in "1 turn" and "2 turns".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
}
