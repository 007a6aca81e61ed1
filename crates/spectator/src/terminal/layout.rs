//! The boxes and lines that every screen has.

use std::fmt::Display;

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, Paragraph};

use super::theme;

/// A line of keys, each with what it does.
pub fn key_line(keys: &[(&str, &str)]) -> Line<'static> {
    let spans = |&(key, action): &(&str, &str)| {
        [
            Span::styled(format!(" {key} "), theme::KEY),
            Span::styled(format!("{action} "), theme::FAINT),
        ]
    };
    Line::from_iter(keys.iter().flat_map(spans)).centered()
}

/// A rounded frame with a title.
pub fn panel(title: impl Display) -> Block<'static> {
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::FRAME);
    frame.title(Span::styled(format!(" {title} "), theme::HEADING))
}

/// Draws `lines` in a box over the middle of `area`.
pub fn pop_up(title: &str, lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    let widest = lines.iter().map(Line::width).fold(title.len(), usize::max);
    let area = centred(area, widest + 6, lines.len() + 2);
    Clear.render(area, buffer);
    let frame = panel(title).border_style(theme::HEADING).style(theme::PAGE);
    Paragraph::new(lines)
        .centered()
        .block(frame)
        .render(area, buffer);
}

/// As much of `width` by `height` as fits, in the middle of `area`.
pub fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let width = width.min(area.width.into()) as u16;
    let height = height.min(area.height.into()) as u16;
    let (x, y) = (
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
    );
    Rect::new(x, y, width, height)
}

/// `text` cut or padded to exactly `width` columns, which for wide scripts is not its length.
pub fn fitted(text: &str, width: usize) -> String {
    let columns = |text: &str| Span::raw(text).width();
    let mut fitted = text.to_owned();
    while columns(&fitted) > width {
        fitted.pop();
    }
    let padding = " ".repeat(width - columns(&fitted));
    fitted + &padding
}
