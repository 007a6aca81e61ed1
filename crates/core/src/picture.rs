//! Boards drawn as text, for examples, tests and debugging.

use std::fmt::{self, Write};

use crate::{Point, Size};

/// Reads rows parted by white space, in which anything but `.` marks a cell.
///
/// Examples mark with `X`, since rustdoc rewrites lines that start with `#`.
pub(crate) fn read(picture: &str) -> (Size, Vec<Point>) {
    let mut size = Size::default();
    let mut marked = Vec::new();
    for (row, text) in (0..).zip(picture.split_whitespace()) {
        size = Size::new(size.rows + 1, size.cols.max(text.len()));
        let marks = (0..).zip(text.bytes()).filter(|&(_, mark)| mark != b'.');
        marked.extend(marks.map(|(col, _)| Point::new(row, col)));
    }
    (size, marked)
}

/// Draws each row on a new line, so that two boards line up in a failed assertion.
pub(crate) fn draw(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    is_marked: impl Fn(Point) -> bool,
) -> fmt::Result {
    for point in size.points() {
        if point.col == 0 {
            f.write_char('\n')?;
        }
        f.write_char(if is_marked(point) { 'X' } else { '.' })?;
    }
    Ok(())
}
