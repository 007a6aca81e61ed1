//! A bot's stderr on its way into a record, turn by turn.

use std::mem;

/// The most that is kept of one turn, and of a game.
const TURN_BYTES: usize = 32 << 10;
const GAME_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(crate) struct StderrLog {
    waiting: Vec<u8>,
    kept: usize,
    is_cut: bool,
    is_full: bool,
}

impl StderrLog {
    pub fn add(&mut self, bytes: &[u8]) {
        let room = (TURN_BYTES - self.waiting.len()).min(GAME_BYTES - self.kept);
        let fitting = &bytes[..bytes.len().min(room)];
        self.waiting.extend_from_slice(fitting);
        self.kept += fitting.len();
        self.is_cut |= fitting.len() < bytes.len() && !self.is_full;
    }

    /// The lines since the last call, made inert, without the blank ones.
    pub fn take(&mut self) -> Vec<String> {
        let text = cli::without_folders(&String::from_utf8_lossy(&mem::take(&mut self.waiting)));
        let lines = text
            .lines()
            .map(str::trim_end)
            .filter(|line| !line.is_empty());
        let mut lines = Vec::from_iter(lines.map(plain_text::without_colours));
        if mem::take(&mut self.is_cut) {
            self.is_full = self.kept == GAME_BYTES;
            lines.push(match self.is_full {
                true => format!(
                    "(a record keeps only {} MB of a bot's stderr)",
                    GAME_BYTES >> 20
                ),
                false => format!(
                    "(a record keeps only {} KB of a turn's stderr)",
                    TURN_BYTES >> 10
                ),
            });
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_in_each_turn_and_for_good_after_a_last_word() {
        let mut log = StderrLog::default();
        let turns = Vec::from_iter((0..70).map(|_| {
            log.add(&[b'x'; 40_000]);
            log.take()
        }));
        assert_eq!(
            (turns[0][0].len(), turns[0][1].contains("32 KB")),
            (TURN_BYTES, true)
        );
        assert!(turns[63][1].contains("2 MB") && turns[64..].iter().all(Vec::is_empty));
    }
}
