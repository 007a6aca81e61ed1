//! Turns a view into a picture. Shapes carry all the meaning, so colour can be left out.

mod game;
mod lobby;
mod results;
mod sidebar;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bomb_rules::wire::MAX_NAME_CHARS;
use grid_core::Bitboard;
use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};
use spectator::games::bomb;
use spectator::terminal::{centred, theme};

use super::menu::Menu;
use super::view::{Page, View};

/// Draws the whole screen. `age` is the time since the view's tick.
pub(super) fn page(view: &View, menu: &Menu, age: Duration, buffer: &mut Buffer) {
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

/// Writes a few words in the middle of `area`, on as many lines as they need.
fn message(text: &str, style: Style, area: Rect, buffer: &mut Buffer) {
    let lines = text.len() / usize::from(area.width.max(1)) * 2 + 2;
    let words = Paragraph::new(text)
        .style(style)
        .centered()
        .wrap(Wrap { trim: true });
    words.render(centred(area, area.width.into(), lines), buffer);
}

/// A map's name without its folders and extension.
fn short_name(name: &str) -> String {
    bomb::map_name(name).unwrap_or_else(|| "stdin".to_owned())
}

/// The columns for these names. A bot's own is short, but a label need not be.
fn name_width<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    let widest = names.map(|name| name.chars().count()).max();
    widest
        .unwrap_or(0)
        .clamp(MAX_NAME_CHARS, 2 * MAX_NAME_CHARS + 1)
}

/// A player's letter as it looks on the board.
fn badge(seat: usize) -> Span<'static> {
    theme::badge(seat, bomb::letter(seat))
}
