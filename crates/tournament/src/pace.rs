//! The progress bar, and the time that is left.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use league::Ledger;
use statistics::Sprt;

const CAPTION: usize = 40;

pub(crate) struct Pace {
    pub bar: ProgressBar,
    games: Option<u64>,
    start: Instant,
}

impl Pace {
    /// About so many `games` are to be played.
    pub fn of(games: Option<u64>) -> Self {
        // A line that filled the window would wrap at the echo of Ctrl-C, and then not be cleared.
        let template = if games.is_some() {
            "{bar:16} {pos}/{len}{msg}{prefix}"
        } else {
            "{pos} games{msg}{prefix}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = ProgressBar::new(games.unwrap_or(0))
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            games,
            start: Instant::now(),
        }
    }

    /// Says what is being played.
    pub fn caption(&self, text: &str) {
        self.bar.set_prefix(format!(
            ", {}",
            String::from_iter(plain_text::inert(text).chars().take(CAPTION))
        ));
    }

    /// Shows how things stand, and gives the time that is left. Play stops at any `end`.
    pub fn update(&self, ledger: &Ledger, end: Option<Instant>) -> Option<Duration> {
        let done = self.bar.position();
        let by_pace = self.games.filter(|_| done > 0).map(|all| {
            self.start
                .elapsed()
                .mul_f64(all.saturating_sub(done) as f64 / done as f64)
        });
        let left = by_pace
            .into_iter()
            .chain(end.map(|end| end.saturating_duration_since(Instant::now())))
            .min();
        if !self.bar.is_hidden() {
            let left = left.map(|left| format!(", {:#} left", HumanDuration(left)));
            self.bar.set_message(
                left.unwrap_or_default() + &first_bots_standing(ledger).unwrap_or_default(),
            );
        }
        left
    }
}

fn first_bots_standing(ledger: &Ledger) -> Option<String> {
    let pairs = ledger.first_bots_pairs()?;
    let mut message = format!(", first bot {:.1}%", 100.0 * pairs.share()?);
    if let Some(sprt) = ledger.sprt() {
        message += &format!(
            ", LLR {:+.2} of ±{:.2}",
            sprt.log_likelihood_ratio(pairs),
            Sprt::bound()
        );
    }
    Some(message)
}
