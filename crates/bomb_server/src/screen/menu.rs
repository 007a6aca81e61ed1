//! What the keys mean, and the lobby's cursors.

use std::sync::Arc;

use bomb_rules::Command;
use grid_core::Direction;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::catalogue::Listed;
use super::view::{Control, Page, View};
use crate::maps::NamedMap;
use crate::player::Ticket;

/// The levels of `bomb_bot`, in the order that the key goes through them.
const LEVELS: [&str; 3] = ["medium", "hard", "easy"];

#[derive(Clone)]
pub(super) struct Menu {
    pub(super) maps: Arc<[Listed]>,
    /// The cursors go by name and ticket, since the lists change under them.
    map_name: String,
    player: Option<Ticket>,
    level: usize,
}

impl Menu {
    pub(super) fn new(maps: Arc<[Listed]>, chosen: &NamedMap) -> Self {
        Self {
            maps,
            map_name: chosen.name.clone(),
            player: None,
            level: 0,
        }
    }

    pub(super) fn map_cursor(&self) -> usize {
        self.maps
            .iter()
            .position(|map| map.name == self.map_name)
            .unwrap_or(0)
    }

    /// The player whom a kick would hit: the latest to arrive, unless another has been picked.
    pub(super) fn player_cursor(&self, view: &View) -> Option<usize> {
        let picked = view
            .players
            .iter()
            .position(|player| Some(player.ticket) == self.player);
        picked.or(view.players.len().checked_sub(1))
    }

    pub(super) fn level(&self) -> &'static str {
        LEVELS[self.level]
    }

    /// What a key asks of the server.
    pub(super) fn press(&mut self, key: KeyEvent, view: &View) -> Vec<Control> {
        let code = match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => KeyCode::Char('q'),
            // Some terminals send Ctrl-H for Backspace.
            (KeyCode::Char('h'), true) => KeyCode::Backspace,
            (KeyCode::Char(_), true) => return Vec::new(),
            (KeyCode::Char(letter), false) => KeyCode::Char(letter.to_ascii_lowercase()),
            (code, _) => code,
        };
        match (&view.page, code) {
            (_, KeyCode::Char('q')) => vec![Control::Quit],
            (Page::Lobby, KeyCode::Enter | KeyCode::Char('s')) => {
                // The file may have been edited since the cursor came to it.
                self.step_map(0)
                    .into_iter()
                    .chain([Control::Start])
                    .collect()
            }
            (Page::Lobby, _) => Vec::from_iter(self.in_lobby(code, view)),
            (_, KeyCode::Esc) => vec![Control::ToLobby],
            (Page::Game { .. }, _) => Vec::from_iter(in_game(code)),
            (Page::Results(_), KeyCode::Enter) => vec![Control::Start],
            (Page::Results(_), _) => Vec::new(),
        }
    }

    fn in_lobby(&mut self, code: KeyCode, view: &View) -> Option<Control> {
        match code {
            KeyCode::Down => return self.step_map(1),
            KeyCode::Up => return self.step_map(-1),
            KeyCode::Char('b') => return Some(Control::AddBot(self.level())),
            KeyCode::Char('h') => return Some(Control::ToggleHuman),
            KeyCode::Char('t') => return Some(Control::ToggleTurbo),
            KeyCode::Char('k') => {
                return Some(Control::Kick(
                    view.players[self.player_cursor(view)?].ticket,
                ));
            }
            KeyCode::Tab | KeyCode::Right => self.step_player(1, view),
            KeyCode::BackTab | KeyCode::Left => self.step_player(-1, view),
            KeyCode::Char('l') => self.level = stepped(self.level, 1, LEVELS.len()),
            _ => {}
        }
        None
    }

    /// Moves the map cursor, and chooses the map there unless it is broken.
    fn step_map(&mut self, step: isize) -> Option<Control> {
        let listed = &self.maps[stepped(self.map_cursor(), step, self.maps.len())];
        self.map_name.clone_from(&listed.name);
        listed.map.clone().ok().map(Control::Choose)
    }

    fn step_player(&mut self, step: isize, view: &View) {
        let next = |cursor| view.players[stepped(cursor, step, view.players.len())].ticket;
        self.player = self.player_cursor(view).map(next);
    }
}

fn in_game(code: KeyCode) -> Option<Control> {
    let walk = |direction| Control::Play(Command::Move(direction));
    Some(match code {
        KeyCode::Up => walk(Direction::Up),
        KeyCode::Down => walk(Direction::Down),
        KeyCode::Left => walk(Direction::Left),
        KeyCode::Right => walk(Direction::Right),
        KeyCode::Backspace => Control::Play(Command::Bomb),
        KeyCode::Char(' ' | 'p') => Control::Pause,
        KeyCode::F(5) => Control::RestartRound,
        _ => return None,
    })
}

/// The place `step` away from `place`, round a list of `length`.
fn stepped(place: usize, step: isize, length: usize) -> usize {
    (place + length).wrapping_add_signed(step) % length
}
