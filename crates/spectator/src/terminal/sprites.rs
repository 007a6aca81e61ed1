//! How one cell looks, at each zoom. A cell of zoom `n` is `2n` columns by `n` rows: about square.

use grid_core::Direction;
use ratatui::prelude::*;

use super::layout::{centred, fitted};
use super::theme;
use crate::picture::Card;

pub(super) const MAX_ZOOM: usize = 4;

/// Blocks are the body. `@` and `%` are two letters on it, `o` is an eye, and `*` a spark.
type Art = [&'static [&'static str]; MAX_ZOOM];

#[rustfmt::skip]
const PLAYER: Art = [
    &["@%"],
    &["▟oo▙",
      "▜@%▛"],
    &[" ▟oo▙ ",
      "▝█@%█▘"],
    &["  ▄▄▄▄  ",
      " ▐o██o▌ ",
      "▝▜█@%█▛▘"],
];

#[rustfmt::skip]
const BOMB: Art = [
    &["@%"],
    &["▟█▙*",
      "▜%▛ "],
    &[" ▄▄▄ *",
      "██%██ ",
      " ▀▀▀  "],
    &["  ▄▄▄ * ",
      "▗█████▖ ",
      "▝██%██▘ ",
      "  ▀▀▀   "],
];

/// One cell of the board, as the part of the buffer that it covers.
pub(super) struct Square<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
}

impl<'a> Square<'a> {
    pub(super) fn new(area: Rect, buffer: &'a mut Buffer) -> Self {
        Self { area, buffer }
    }

    pub(super) fn flat(&mut self, symbol: char, style: Style) {
        self.fill(|_, _| (symbol, style));
    }

    /// A wall with open ground below it shows its face, which gives the board some depth.
    pub(super) fn wall(&mut self, shows_face: bool) {
        let last = self.area.height - 1;
        let style = Style::new().fg(theme::WALL_TOP).bg(theme::WALL_FACE);
        self.fill(|_, row| {
            (
                if shows_face && row == last && row > 0 {
                    '▀'
                } else {
                    '█'
                },
                style,
            )
        });
    }

    pub(super) fn stone(&mut self) {
        let (style, zoom) = (
            Style::new().fg(theme::MORTAR).bg(theme::STONE),
            self.area.height,
        );
        self.fill(|col, row| match (zoom, (col + row) % 2) {
            (1, _) => ('▒', style.fg(theme::RUBBLE)),
            (_, 0) => ('┬', style),
            _ => ('┴', style),
        });
    }

    /// The bright core runs on toward each side where `burns` says that the flame does.
    pub(super) fn flame(&mut self, cooled: usize, burns: impl Fn(Direction) -> bool) {
        let (core, edge) = theme::flame(cooled);
        let Rect { width, height, .. } = self.area;
        let rim = u16::from(height > 2);
        self.fill(|col, row| {
            let sides = [
                (col < 2 * rim, Direction::Left),
                (col >= width - 2 * rim, Direction::Right),
                (row < rim, Direction::Up),
                (row >= height - rim, Direction::Down),
            ];
            let mut rims = sides.iter().filter(|(on_rim, _)| *on_rim);
            match (rims.next(), rims.next()) {
                (None, _) if rim > 0 => ('█', Style::new().fg(core)),
                (Some(&(_, side)), None) if burns(side) => ('█', Style::new().fg(core)),
                _ => ('*', Style::new().fg(core).bg(edge).bold()),
            }
        });
    }

    pub(super) fn bomb(&mut self, fuse: u8) {
        self.stamp(&BOMB, theme::bomb(fuse), theme::WHITE, ['●', digit(fuse)]);
    }

    /// A player who stands on a bomb shows its `fuse`, and any other the way that it went.
    pub(super) fn player(&mut self, card: &Card, heading: Option<Direction>, fuse: Option<u8>) {
        let letters = [card.badge, fuse.map_or(arrow(heading), digit)];
        self.stamp(&PLAYER, theme::player(card.seat), theme::BLACK, letters);
        if self.area.height > 2 {
            let name = fitted(&card.name, self.area.width.into());
            let tag = Span::styled(name.trim_end(), theme::name(card.seat).bg(theme::BLACK));
            let below = Rect {
                y: self.area.bottom() - 1,
                height: 1,
                ..self.area
            };
            Line::from(tag).centered().render(below, self.buffer);
        }
    }

    pub(super) fn grave(&mut self, card: &Card) {
        let cross = Span::styled(
            format!("†{}", card.badge),
            theme::name(card.seat).bg(theme::BLACK),
        );
        cross.render(centred(self.area, 2, 1), self.buffer);
    }

    fn fill(&mut self, look: impl Fn(u16, u16) -> (char, Style)) {
        for place in self.area.positions() {
            let (symbol, style) = look(place.x - self.area.x, place.y - self.area.y);
            self.buffer[place].reset();
            self.buffer[place].set_char(symbol).set_style(style);
        }
    }

    /// Draws `art` over the ground.
    fn stamp(&mut self, art: &Art, body: Color, ink: Color, [first, second]: [char; 2]) {
        let lettering = theme::inverse(body, ink);
        for (y, row) in (self.area.y..).zip(art[usize::from(self.area.height) - 1]) {
            for (x, symbol) in (self.area.x..).zip(row.chars()) {
                let (symbol, style) = match symbol {
                    ' ' => continue,
                    '@' => (first, lettering),
                    '%' => (second, lettering),
                    'o' => ('•', lettering),
                    '*' => ('*', Style::new().fg(theme::SPARK).bold()),
                    block => (block, Style::new().fg(body)),
                };
                self.buffer[(x, y)].set_char(symbol).set_style(style);
            }
        }
    }
}

pub(super) fn digit(fuse: u8) -> char {
    char::from_digit(fuse.into(), 10).unwrap_or('?')
}

fn arrow(heading: Option<Direction>) -> char {
    match heading {
        Some(Direction::Up) => '▴',
        Some(Direction::Down) => '▾',
        Some(Direction::Left) => '◂',
        Some(Direction::Right) => '▸',
        None => ' ',
    }
}
