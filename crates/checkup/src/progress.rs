//! Shows that long work goes on: as a bar on a terminal, and elsewhere as a line now and then.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use launch::Moment;

const TICK: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Moment>,
}

impl Progress {
    /// `done` follows the count, as in "3/30 marked".
    pub fn new(steps: usize, done: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {pos}/{len} {prefix}, {elapsed}: {wide_msg}");
        let bar = ProgressBar::new(steps as u64)
            .with_style(style.expect("the template is well formed"))
            .with_prefix(done)
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(TICK);
        Self {
            bar,
            last_line: Mutex::new(Moment::now()),
        }
    }

    /// Says what is being worked on.
    pub fn begin(&self, subject: &str) {
        self.bar.set_message(plain_text::inert(subject));
    }

    pub fn step(&self) {
        self.bar.inc(1);
        let mut last_line = self
            .last_line
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !io::stderr().is_terminal() && last_line.elapsed() >= BETWEEN_LINES {
            *last_line = Moment::now();
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
            let line = format!("{done}/{all} {}: {}", self.bar.prefix(), self.bar.message());
            cli::report(crate::NAME, line);
        }
    }
}
