//! What the referee prints on stdout.

use std::cmp::Reverse;
use std::io::{self, IsTerminal, Write};

use filler_rules::wire::{BoardText, Layout, Remark, write_piece};
use grid_core::Piece;
use result_line::{Game, GameResult};

use crate::failure::Failure;
use crate::options::Options;
use crate::standing::Standing;
use crate::texts::BANNER;

const FULL_BUFFER: usize = 16 * 1024;

pub struct Transcript<'a> {
    options: &'a Options,
    is_terminal: bool,
    unwritten: Vec<u8>,
}

impl<'a> Transcript<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            is_terminal: io::stdout().is_terminal(),
            unwritten: Vec::new(),
        }
    }

    pub fn banner(&mut self) {
        if !self.options.json && self.options.layout == Layout::Original {
            self.unwritten.extend_from_slice(BANNER.as_bytes());
        }
    }

    pub fn greeting(&mut self, greeting: &[u8]) {
        if self.is_verbose() {
            self.unwritten.extend_from_slice(greeting);
        }
    }

    pub fn board(&mut self, text: &BoardText) {
        if self.is_verbose() {
            let parts = match self.options.layout {
                Layout::Original => [text.board(), &[]],
                Layout::Subject => text.board_unindented(),
            };
            parts
                .iter()
                .for_each(|part| self.unwritten.extend_from_slice(part));
        }
    }

    /// A person has no other way to see the piece, so `-q` does not hide it.
    pub fn piece(&mut self, piece: &Piece, is_for_person: bool) {
        if !self.options.json && (is_for_person || !self.options.quiet) {
            write_piece(&mut self.unwritten, piece);
        }
    }

    pub fn always(&mut self, remark: Remark) {
        if !self.options.json {
            self.unwritten.extend(remark.line(self.options.layout));
        }
    }

    pub fn unless_quiet(&mut self, remark: Remark) {
        if self.is_verbose() {
            self.always(remark);
        }
    }

    pub fn is_full(&self) -> bool {
        self.unwritten.len() >= FULL_BUFFER
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        // Replies, names and obstacles are other people's text. Only a pipe gets their exact bytes.
        if self.is_terminal {
            let lines = self.unwritten.split(|&byte| byte == b'\n');
            self.unwritten = lines
                .map(plain_text::inert)
                .collect::<Vec<_>>()
                .join("\n")
                .into();
        }
        // What is written always ends in a newline, so it passes straight through stdout's buffer.
        let written = io::stdout().write_all(&self.unwritten);
        self.unwritten.clear();
        written.map_err(Failure::Output)
    }

    /// Prints the result. The game is over, so a reader that has left no longer matters.
    pub fn finish(
        mut self,
        standings: &[Standing],
        trouble: Option<&Failure>,
    ) -> Result<(), Failure> {
        if self.options.json {
            let result = self.result(standings, trouble);
            self.unwritten.extend(format!("{result}\n").bytes());
        } else {
            self.scores(standings);
        }
        self.flush().or_else(|failure| {
            if failure.is_closed_stdout() {
                Ok(())
            } else {
                Err(failure)
            }
        })
    }

    fn scores(&mut self, standings: &[Standing]) {
        let mut standings: Vec<&Standing> = standings.iter().collect();
        if self.options.layout == Layout::Subject {
            standings.sort_by_key(|standing| Reverse(standing.score));
        }
        for standing in standings {
            self.always(Remark::Score {
                seat: standing.seat,
                score: standing.score,
                seed: self.options.seed,
            });
            if let Some(crash) = standing.crash {
                self.always(Remark::HadCrashed(&standing.name, crash));
            }
        }
    }

    fn result(&self, standings: &[Standing], trouble: Option<&Failure>) -> GameResult {
        let scores: Vec<u64> = standings.iter().map(|standing| standing.score).collect();
        let errors = standings
            .iter()
            .flat_map(|standing| standing.errors.iter().cloned());
        GameResult {
            version: result_line::VERSION,
            game: Game::Filler,
            map: self.options.map.display().to_string(),
            seed: self
                .options
                .seed
                .try_into()
                .expect("--json refuses a longer seed"),
            ranks: result_line::ranks(&scores),
            errors: errors.chain(trouble.map(Failure::to_string)).collect(),
            players: standings.iter().map(Standing::result).collect(),
        }
    }

    fn is_verbose(&self) -> bool {
        !self.options.json && !self.options.quiet
    }
}
