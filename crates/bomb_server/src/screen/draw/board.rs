//! The arena, as large as the window allows.

use std::cmp::Ordering;

use bomb_rules::record::{Actor, Scene};
use bomb_rules::{Bomb, Field, Map, Tile};
use grid_core::{Bitboard, Grid, Point, Size};
use ratatui::prelude::*;

use super::sprites::{MAX_ZOOM, Square, digit};
use super::{centred, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// Two cells to a character, one above the other.
    Compact,
    Zoom(usize),
}

impl Scale {
    /// The largest scale at which a map of `size` fits in `width` by `height` characters.
    pub(super) fn fitting(size: Size, width: u16, height: u16) -> Option<Self> {
        let mut scales = (1..=MAX_ZOOM).rev().map(Self::Zoom).chain([Self::Compact]);
        scales.find(|scale| Size::new(height.into(), width.into()).holds(scale.extent(size)))
    }

    /// The characters that a map of `size` takes.
    pub(super) fn extent(self, size: Size) -> Size {
        match self {
            Self::Compact => Size::new(size.rows.div_ceil(2), size.cols),
            Self::Zoom(zoom) => Size::new(size.rows * zoom, size.cols * zoom * 2),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Wall,
    Stone,
    Flame,
    /// In its two shades.
    Ground([Color; 2]),
}

pub(super) struct Board<'a> {
    map: &'a Map,
    field: &'a Field,
    actors: &'a [Actor],
    flames: Grid,
    /// The cells that will burn in the next tick.
    danger: Grid,
    /// How far the flames have cooled.
    cooled: usize,
    /// Whether to write the players' names next to them.
    pub(super) name_tags: bool,
}

impl<'a> Board<'a> {
    pub(super) fn still(map: &'a Map, field: &'a Field, actors: &'a [Actor]) -> Self {
        let nothing = field.floor().cleared();
        Self {
            map,
            field,
            actors,
            flames: nothing.clone(),
            danger: nothing,
            cooled: 0,
            name_tags: false,
        }
    }

    pub(super) fn live(scene: &'a Scene, cooled: usize) -> Self {
        let mut board = Self::still(&scene.game.arena, &scene.field, &scene.players);
        (board.flames, board.cooled) = (scene.flames.clone(), cooled);
        if !scene.round_over {
            // The scene's field is from before this tick's fuses, so the next tick's are the second.
            let mut field = scene.field.clone();
            field.burn_fuses(|_| ());
            field.burn_fuses(|hit| board.danger.insert(hit.cell));
        }
        board
    }

    /// Draws the board in the middle of `area`, where it must fit at `scale`.
    pub(super) fn draw(&self, scale: Scale, area: Rect, buffer: &mut Buffer) {
        let extent = scale.extent(self.map.size());
        let area = centred(area, extent.cols, extent.rows);
        match scale {
            Scale::Compact => self.draw_compact(area, buffer),
            Scale::Zoom(zoom) => self.draw_zoomed(zoom as u16, area, buffer),
        }
    }

    fn draw_zoomed(&self, zoom: u16, area: Rect, buffer: &mut Buffer) {
        let place = |cell: Point| {
            let (x, y) = (cell.col as u16 * zoom * 2, cell.row as u16 * zoom);
            Rect::new(area.x + x, area.y + y, zoom * 2, zoom)
        };
        for cell in self.map.size().points() {
            let mut square = Square {
                area: place(cell),
                buffer,
            };
            match self.terrain(cell) {
                Terrain::Wall => {
                    square.wall(self.terrain(cell + Point::new(1, 0)) != Terrain::Wall)
                }
                Terrain::Stone => square.stone(),
                Terrain::Flame => square.flame(self.cooled, |way| self.flames.contains(cell + way)),
                Terrain::Ground(shades) => {
                    square.ground(shades[(cell.row + cell.col) as usize % 2])
                }
            }
        }
        for actor in self.actors.iter().filter(|actor| self.shows_grave(actor)) {
            Square {
                area: place(actor.position),
                buffer,
            }
            .grave(actor.seat);
        }
        for actor in self.living().filter(|_| self.name_tags && zoom <= 2) {
            name_tag(actor, place(actor.position), area, buffer);
        }
        for bomb in self.bombs().filter(|bomb| !self.is_occupied(bomb.position)) {
            Square {
                area: place(bomb.position),
                buffer,
            }
            .bomb(bomb.fuse);
        }
        for actor in self.living() {
            let underfoot = self.bombs().find(|bomb| bomb.position == actor.position);
            Square {
                area: place(actor.position),
                buffer,
            }
            .player(actor, underfoot.map(|bomb| bomb.fuse));
        }
    }

    fn draw_compact(&self, area: Rect, buffer: &mut Buffer) {
        let place = |cell: Point| (area.x + cell.col as u16, area.y + cell.row as u16 / 2);
        for top in self.map.size().points().filter(|cell| cell.row % 2 == 0) {
            let bottom = top + Point::new(1, 0);
            let lower = self
                .map
                .size()
                .contains(bottom)
                .then(|| self.terrain(bottom));
            let (symbol, style) = self.halves(self.terrain(top), lower);
            buffer[place(top)].set_char(symbol).set_style(style);
        }
        for bomb in self.bombs() {
            let style = theme::inverse(theme::bomb(bomb.fuse), theme::WHITE);
            buffer[place(bomb.position)]
                .set_char(digit(bomb.fuse))
                .set_style(style);
        }
        for actor in self.living() {
            let style = theme::badge(actor.seat).style;
            buffer[place(actor.position)]
                .set_char(theme::mark(actor.seat))
                .set_style(style);
        }
    }

    /// One character for two cells. The more solid of them gets the ink, to show without colour.
    fn halves(&self, upper: Terrain, lower: Option<Terrain>) -> (char, Style) {
        let look = |terrain| match terrain {
            Some(Terrain::Flame) => (3, theme::flame(self.cooled).1, '*'),
            Some(Terrain::Wall) => (2, theme::WALL_TOP, '█'),
            Some(Terrain::Stone) => (1, theme::STONE, '▒'),
            Some(Terrain::Ground([colour, _])) => (0, colour, ' '),
            None => (0, theme::PAGE.bg.unwrap_or_default(), ' '),
        };
        let ((above, top, whole), (below, bottom, _)) = (look(Some(upper)), look(lower));
        match above.cmp(&below) {
            Ordering::Greater => ('▀', Style::new().fg(top).bg(bottom)),
            Ordering::Less => ('▄', Style::new().fg(bottom).bg(top)),
            Ordering::Equal => (whole, Style::new().fg(top).bg(top)),
        }
    }

    fn terrain(&self, cell: Point) -> Terrain {
        match self.map.tile(cell) {
            Tile::Wall => Terrain::Wall,
            _ if self.flames.contains(cell) => Terrain::Flame,
            _ if self.field.stones().contains(cell) => Terrain::Stone,
            _ if self.danger.contains(cell) => Terrain::Ground(theme::DANGER),
            Tile::Grass | Tile::Spawn | Tile::Stone => Terrain::Ground(theme::GRASS),
            Tile::Floor => Terrain::Ground(theme::FLOOR),
        }
    }

    fn living(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(|actor| actor.fate.is_none())
    }

    /// The bombs that have not gone off.
    fn bombs(&self) -> impl Iterator<Item = &Bomb> {
        self.field
            .bombs()
            .iter()
            .filter(|bomb| !self.flames.contains(bomb.position))
    }

    fn is_occupied(&self, cell: Point) -> bool {
        self.living().any(|actor| actor.position == cell)
    }

    fn shows_grave(&self, actor: &Actor) -> bool {
        let has_bomb = self.bombs().any(|bomb| bomb.position == actor.position);
        actor.fate.is_some() && !has_bomb && !self.is_occupied(actor.position)
    }
}

/// Writes a name next to a player's `square`, on the side away from the middle of the `board`,
/// where it is least likely to hide anything.
fn name_tag(actor: &Actor, square: Rect, board: Rect, buffer: &mut Buffer) {
    let tag = Span::styled(&actor.name, theme::name(actor.seat).bg(theme::BLACK));
    let width = (tag.width() as u16).min(board.width);
    let x = (square.x + square.width / 2)
        .saturating_sub(width / 2)
        .clamp(board.x, board.right() - width);
    let (above, below) = (square.y - board.y, board.bottom() - square.bottom());
    let goes_above = above > 0 && (above <= below || below == 0);
    let y = if goes_above {
        square.y - 1
    } else {
        square.bottom()
    };
    tag.render(Rect::new(x, y, width, 1).intersection(board), buffer);
}
