//! A table as CSV that opens rightly in a spreadsheet.

use csv::{QuoteStyle, WriterBuilder};

use crate::inert;

/// Without it, Excel reads the file in the machine's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet computes a cell that starts with one of these. The last four are the full-width forms.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// One cell of a table. Strings convert to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell(String);

impl Cell {
    /// A cell with nothing in it.
    pub const EMPTY: Self = Self(String::new());

    /// Anyone's text. If it could pass for a formula, it gets an apostrophe before it.
    pub fn text(text: &str) -> Self {
        let text = inert(text);
        let is_formula = text.trim_start().starts_with(FORMULA_STARTS);
        Self(if is_formula { format!("'{text}") } else { text })
    }

    /// A number with so many `decimals`. One that is not finite leaves the cell empty.
    pub fn number(value: f64, decimals: usize) -> Self {
        if value.is_finite() {
            Self(format!("{value:.decimals$}"))
        } else {
            Self::EMPTY
        }
    }

    /// A count, or a place.
    pub fn count(count: usize) -> Self {
        Self(count.to_string())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

/// The whole file: a line with the `headings`, and one for each of the `rows`.
///
/// ```
/// use plain_text::sheet::{Cell, csv};
///
/// let rows = [vec!["=1+1".into(), Cell::number(-2.5, 1)]];
/// assert_eq!(csv(&["name", "rating"], rows), "\u{feff}name,rating\n'=1+1,-2.5\n");
/// ```
pub fn csv(headings: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> String {
    let headings = Vec::from_iter(headings.iter().copied().map(Cell::text));
    let lines = [headings].into_iter().chain(rows).map(|row| line(&row));
    BYTE_ORDER_MARK.to_owned() + &String::from_iter(lines)
}

fn line(row: &[Cell]) -> String {
    // Some spreadsheets also split at a bare semicolon, and what follows it could be a formula.
    let style = if row.iter().any(|cell| cell.0.contains(';')) {
        QuoteStyle::NonNumeric
    } else {
        QuoteStyle::Necessary
    };
    let mut bytes = Vec::new();
    WriterBuilder::new()
        .quote_style(style)
        .from_writer(&mut bytes)
        .write_record(row.iter().map(|cell| &cell.0))
        .expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (text, written) in [
            ("Zoë", "Zoë"),
            ("-1", "'-1"),
            ("@sum", "'@sum"),
            ("\t=1+1", "' =1+1"),
            ("a;=1+1", "\"a;=1+1\""),
            ("Doe, \"J\"", "\"Doe, \"\"J\"\"\""),
            ("a\n=1\x1b", "a?=1?"),
        ] {
            assert_eq!(line(&[text.into()]), format!("{written}\n"));
        }
    }

    #[test]
    fn numbers_stay_numbers() {
        let row = [
            "a;b".into(),
            Cell::number(-12.34, 1),
            Cell::count(7),
            Cell::number(f64::NAN, 0),
        ];
        assert_eq!(line(&row), "\"a;b\",-12.3,7,\"\"\n");
    }
}
