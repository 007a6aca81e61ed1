//! Turns a view into a picture. Shapes carry all the meaning, so colour can be left out.

mod board;
mod game;
mod lobby;
mod results;
mod sidebar;
mod sprites;
#[cfg(test)]
mod tests;
mod theme;

use std::time::Duration;

use grid_core::Bitboard;
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};

use super::menu::Menu;
use super::view::{Page, View};

/// Draws the whole screen. `age` is the time since the view's tick.
pub(super) fn page(view: &View, menu: &Menu, age: Duration, colour: bool, buffer: &mut Buffer) {
    buffer.set_style(buffer.area, theme::PAGE);
    match &view.page {
        Page::Lobby => lobby::draw(view, menu, buffer),
        Page::Game {
            scene,
            paused,
            waiting,
        } => {
            let cooled = theme::cooled(age, view.pace.interval);
            game::Game {
                view,
                scene,
                paused: *paused,
                waiting: *waiting,
                cooled,
            }
            .draw(buffer);
        }
        Page::Results(scene) => results::draw(view, scene, buffer),
    }
    if !colour {
        for cell in &mut buffer.content {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
    }
}

/// Whether the picture changes by time alone, as it does while a flame fades.
pub(super) fn is_moving(view: &View, age: Duration) -> bool {
    let burning = matches!(&view.page, Page::Game { scene, .. } if !scene.flames.is_empty());
    burning && age < view.pace.interval
}

/// The top line of every page: the game's name, then `rest`.
fn title<'a>(rest: impl IntoIterator<Item = Span<'a>>) -> Line<'a> {
    let name = Span::styled(" BOMB ", theme::LOGO);
    Line::from_iter([name, Span::raw(" ")].into_iter().chain(rest))
}

/// A line of keys, each with what it does.
fn keys(keys: &[(&str, &str)]) -> Line<'static> {
    let spans = |&(key, action): &(&str, &str)| {
        [
            Span::styled(format!(" {key} "), theme::KEY),
            Span::styled(format!("{action} "), theme::FAINT),
        ]
    };
    Line::from_iter(keys.iter().flat_map(spans)).centered()
}

fn panel(title: impl std::fmt::Display) -> Block<'static> {
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::FRAME);
    frame.title(Span::styled(format!(" {title} "), theme::HEADING))
}

/// Draws `lines` in a box over the middle of `area`.
fn pop_up(title: &str, lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    let widest = lines.iter().map(Line::width).fold(title.len(), usize::max);
    let area = centred(area, widest + 6, lines.len() + 2);
    Clear.render(area, buffer);
    let frame = panel(title).border_style(theme::HEADING).style(theme::PAGE);
    Paragraph::new(lines)
        .centered()
        .block(frame)
        .render(area, buffer);
}

/// Writes a few words in the middle of `area`, on as many lines as they need.
fn message(text: &str, style: Style, area: Rect, buffer: &mut Buffer) {
    let lines = text.len() / usize::from(area.width.max(1)) * 2 + 2;
    let words = Paragraph::new(text)
        .style(style)
        .centered()
        .wrap(Wrap { trim: true });
    words.render(centred(area, area.width.into(), lines), buffer);
}

/// As much of `width` by `height` as fits, in the middle of `area`.
fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let width = width.min(area.width.into()) as u16;
    let height = height.min(area.height.into()) as u16;
    let (x, y) = (
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
    );
    Rect::new(x, y, width, height)
}

/// `text` cut or padded to exactly `width` columns, which for wide scripts is not its length.
fn fitted(text: &str, width: usize) -> String {
    let columns = |text: &str| Span::raw(text).width();
    let mut fitted = text.to_owned();
    while columns(&fitted) > width {
        fitted.pop();
    }
    let padding = " ".repeat(width - columns(&fitted));
    fitted + &padding
}

/// A map's name without its folders and extension.
fn short_name(name: &str) -> String {
    let stem = std::path::Path::new(name)
        .file_stem()
        .filter(|_| name != "-");
    plain_text::inert(stem.map_or(&b"stdin"[..], |stem| stem.as_encoded_bytes()))
}
