//! What the keys and the clock do to the reel.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::reel::Reel;
use crate::frame::Frame;

const FASTEST: u32 = 4096;
const MOST_DIGITS: usize = 9;

pub struct Controls {
    pub reel: Reel,
    pub is_paused: bool,
    /// In steps a second.
    pub speed: u32,
    /// The digits so far of a turn to go to.
    pub typed: String,
    /// The part of a step that time has already paid for.
    credit: f64,
}

/// What only the owner of the terminal can do.
#[derive(Debug, PartialEq)]
pub enum Wish {
    Quit,
    Redraw,
}

impl Controls {
    pub fn new(first: Frame) -> Self {
        let reel = Reel::new(first);
        Self {
            speed: reel.picture().setting.pace,
            reel,
            is_paused: false,
            typed: String::new(),
            credit: 0.0,
        }
    }

    /// Plays on for `time`, and says whether the picture changed.
    pub fn let_pass(&mut self, time: Duration) -> bool {
        let before = self.reel.position();
        if !self.is_paused {
            self.credit += time.as_secs_f64() * f64::from(self.speed);
            self.reel.seek(before + self.credit as usize);
            self.credit = self.credit.fract();
        }
        self.reel.position() != before
    }

    pub fn is_at_end(&self) -> bool {
        self.reel.position() == self.reel.end() && !self.reel.is_growing
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Wish> {
        let typed = std::mem::take(&mut self.typed);
        let leap = (self.reel.end() / 10).max(1) as isize;
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Char('c') if control => return Some(Wish::Quit),
            KeyCode::Char('l') if control => return Some(Wish::Redraw),
            KeyCode::Char('q' | 'Q') => return Some(Wish::Quit),
            KeyCode::Esc if typed.is_empty() => return Some(Wish::Quit),
            KeyCode::Char(' ') if self.is_at_end() => {
                self.reel.seek(0);
                self.is_paused = false;
            }
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Left | KeyCode::Char('h') => self.step(-1),
            KeyCode::Right | KeyCode::Char('l') => self.step(1),
            KeyCode::PageUp => self.step(-leap),
            KeyCode::PageDown => self.step(leap),
            KeyCode::Home | KeyCode::Char('g') => self.step(isize::MIN),
            KeyCode::End | KeyCode::Char('G') => self.reel.seek(usize::MAX),
            KeyCode::Up | KeyCode::Char('+' | '=') => self.speed = (2 * self.speed).min(FASTEST),
            KeyCode::Down | KeyCode::Char('-') => self.speed = self.speed.div_ceil(2),
            KeyCode::Char(digit @ '0'..='9') => {
                self.typed = typed.chars().chain([digit]).take(MOST_DIGITS).collect()
            }
            KeyCode::Backspace => self.typed = typed[..typed.len().saturating_sub(1)].to_owned(),
            KeyCode::Enter if let Ok(turn) = typed.parse() => {
                self.reel.seek_turn(turn);
                self.is_paused = true;
            }
            _ => {}
        }
        None
    }

    fn step(&mut self, by: isize) {
        self.reel
            .seek(self.reel.position().saturating_add_signed(by));
        self.is_paused = true;
    }
}
