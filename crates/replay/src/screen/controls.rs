//! What the keys and the clock do to the reel.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use spectator::{Frame, Reel};

const FASTEST: u32 = 4096;
const MOST_DIGITS: usize = 9;
/// How long a round's result stays up at the usual speed, in seconds.
const RESULT_LASTS: f64 = 2.0;

pub struct Controls {
    pub reel: Reel,
    /// Whether more frames may come.
    pub is_growing: bool,
    pub is_paused: bool,
    /// Whether free cells are shaded by who would reach them first.
    pub shows_reach: bool,
    /// In steps a second.
    pub speed: u32,
    /// The digits so far of a turn to go to.
    pub typed: String,
    /// The steps that time has paid for, and that have not been taken.
    credit: f64,
}

/// What only the owner of the terminal can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    Redraw,
}

impl Controls {
    pub fn new(first: Frame) -> Self {
        let reel = Reel::new(first);
        Self {
            speed: reel.picture().setting.pace,
            shows_reach: !reel.picture().moment.chances.is_empty(),
            reel,
            is_growing: true,
            is_paused: false,
            typed: String::new(),
            credit: 0.0,
        }
    }

    /// Plays on for `time`, and says whether the picture changed.
    pub fn let_pass(&mut self, time: Duration) -> bool {
        if self.is_paused {
            return false;
        }
        self.credit += time.as_secs_f64() * f64::from(self.speed);
        let (before, pace) = (self.reel.position(), self.reel.picture().setting.pace);
        let mut position = before;
        loop {
            let is_result = self.reel.frames()[position].moment.banner.is_some();
            let price = if is_result {
                RESULT_LASTS * f64::from(pace)
            } else {
                1.0
            };
            if position == self.reel.end() || self.credit < price {
                self.credit = self.credit.min(price);
                break;
            }
            (position, self.credit) = (position + 1, self.credit - price);
        }
        self.reel.seek(position);
        position != before
    }

    pub fn is_at_end(&self) -> bool {
        self.reel.position() == self.reel.end() && !self.is_growing
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Request> {
        let typed = std::mem::take(&mut self.typed);
        let leap = (self.reel.end() / 10).max(1) as isize;
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Char('c') if control => return Some(Request::Quit),
            KeyCode::Char('l') if control => return Some(Request::Redraw),
            KeyCode::Char('q' | 'Q') => return Some(Request::Quit),
            KeyCode::Esc if typed.is_empty() => return Some(Request::Quit),
            KeyCode::Char(' ') if self.is_at_end() => {
                self.go_to(0);
                self.is_paused = false;
            }
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Left | KeyCode::Char('h') => self.step(-1),
            KeyCode::Right | KeyCode::Char('l') => self.step(1),
            KeyCode::PageUp => self.step(-leap),
            KeyCode::PageDown => self.step(leap),
            KeyCode::Home | KeyCode::Char('g') => self.go_to(0),
            KeyCode::End | KeyCode::Char('G') => self.reel.seek(usize::MAX),
            KeyCode::Char('p' | 'P') => self.go_back_to(&self.events()),
            KeyCode::Char('n' | 'N') => self.go_on_to(&self.events()),
            KeyCode::Char('[') => self.go_back_to(&self.rounds()),
            KeyCode::Char(']') => self.go_on_to(&self.rounds()),
            KeyCode::Char('t' | 'T') => self.shows_reach = !self.shows_reach,
            KeyCode::Up | KeyCode::Char('+' | '=') => self.speed = (2 * self.speed).min(FASTEST),
            KeyCode::Down | KeyCode::Char('-') => self.speed = self.speed.div_ceil(2),
            KeyCode::Char(digit @ '0'..='9') => {
                self.typed = typed.chars().chain([digit]).take(MOST_DIGITS).collect()
            }
            KeyCode::Backspace => self.typed = typed[..typed.len().saturating_sub(1)].to_owned(),
            KeyCode::Enter => {
                let turn = typed.parse().ok()?;
                self.go_to(self.reel.position_of(turn));
            }
            _ => {}
        }
        None
    }

    fn events(&self) -> Vec<usize> {
        self.reel.events().iter().map(|it| it.position).collect()
    }

    /// The first frame of each round.
    fn rounds(&self) -> Vec<usize> {
        let moment = |position: usize| &self.reel.frames()[position].moment;
        let follows_a_result = |&position: &usize| {
            position == 0
                || moment(position - 1).banner.is_some() && moment(position).banner.is_none()
        };
        (0..=self.reel.end()).filter(follows_a_result).collect()
    }

    fn go_back_to(&mut self, stops: &[usize]) {
        let here = self.reel.position();
        self.go_to(
            stops
                .iter()
                .copied()
                .rfind(|&stop| stop < here)
                .unwrap_or(here),
        );
    }

    fn go_on_to(&mut self, stops: &[usize]) {
        let here = self.reel.position();
        self.go_to(
            stops
                .iter()
                .copied()
                .find(|&stop| stop > here)
                .unwrap_or(here),
        );
    }

    fn step(&mut self, by: isize) {
        self.go_to(self.reel.position().saturating_add_signed(by));
    }

    fn go_to(&mut self, position: usize) {
        self.reel.seek(position);
        (self.is_paused, self.credit) = (true, 0.0);
    }
}
