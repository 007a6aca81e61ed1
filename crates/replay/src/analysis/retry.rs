//! The command that takes a game up again.

use std::env;
use std::path::Path;

use formats::analysis::Move;
use formats::{Game, KeptGame};
use spectator::Reel;
use spectator::games::{Format, Origin};

use super::game::{Analysis, card_of};

/// A game, and where it is kept.
pub(super) struct Retry<'a> {
    pub analysis: &'a Analysis,
    pub reel: &'a Reel,
    pub file: &'a Path,
    /// Its line in a site's index, which knows what its record does not.
    pub kept: Option<&'a KeptGame>,
}

impl Retry<'_> {
    /// Two lines: where the mover's bot goes, and the command that has it make `judged` again.
    pub fn advice(&self, judged: &Move) -> String {
        let picture = self.reel.picture();
        let game = match self.analysis.game {
            Format::Filler if picture.setting.column_first => Game::Anfield,
            format => format.game(),
        };
        let origin = self.origin();
        let (place, flags) = match game {
            Game::Bomb => self.bomb(&origin, judged),
            _ => self.filler(game, &origin, judged),
        };
        let name = card_of(picture, judged.player).map(|who| picture.name(who));
        let stand_in = match origin.commands.is_empty() {
            true => format!(
                " The record has no commands, so {} stands in for each bot.",
                game.player()
            ),
            false => String::new(),
        };
        let flags = Vec::from_iter(flags.iter().map(|flag| launch::shell_word(flag)));
        format!(
            "To play turn {} again, put your bot at {place}, where {} was.{stand_in}\n  {} --from {} {}\n",
            judged.turn,
            name.unwrap_or_default(),
            launch::shell_word(&program(game.referee())),
            shell_word(self.file),
            flags.join(" ")
        )
    }

    fn origin(&self) -> Origin {
        let mut origin = self.analysis.origin.clone();
        if let Some(KeptGame {
            seed: Some(seed),
            wrap,
            ..
        }) = self.kept
        {
            origin.seed.get_or_insert((*seed).into());
            origin.has_wrapped |= wrap;
            // A site is public, so its records have names in their place.
            origin.commands.clear();
        }
        origin
    }

    fn filler(&self, game: Game, origin: &Origin, judged: &Move) -> (String, Vec<String>) {
        let mut flags = Vec::from(option("--turn", judged.turn));
        flags.extend(origin.seed.into_iter().flat_map(|seed| option("-s", seed)));
        match game {
            Game::Anfield => flags.push("--commands".into()),
            // No transcript says that it was strict, but one with no wrap is a strict game too.
            _ if !origin.has_wrapped => flags.push("--strict".into()),
            _ => {}
        }
        for seat in 0..self.reel.picture().cards.len() {
            let command = origin.commands.get(seat).cloned().flatten();
            let command = command.unwrap_or_else(|| stand_in(game));
            flags.extend(option(&format!("-p{}", seat + 1), command));
        }
        (format!("-p{}", judged.player + 1), flags)
    }

    fn bomb(&self, origin: &Origin, judged: &Move) -> (String, Vec<String>) {
        // A tick's command answers the state of the tick before.
        let turn = judged.turn.saturating_sub(1).max(1);
        let mut flags = Vec::from(option("--turn", turn));
        flags.extend(
            origin
                .seed
                .into_iter()
                .flat_map(|seed| option("--seed", seed)),
        );
        flags.extend(["--lockstep", "--private-seats"].map(String::from));
        flags.extend(
            origin
                .tick_ms
                .into_iter()
                .flat_map(|ms| option("--tick-ms", ms)),
        );
        let picture = self.reel.picture_at(self.reel.position_of(turn));
        let mut place = String::new();
        for (number, figure) in (1..).zip(&picture.moment.figures) {
            let card = &picture.cards[figure.who];
            let label = match picture.name(figure.who) {
                name if launch::is_label(&name) => name,
                _ => card.badge.to_string(),
            };
            if card.seat == judged.player {
                place = format!("--bot number {number}");
            }
            flags.extend(option("--bot", format!("{label}:{}", stand_in(Game::Bomb))));
        }
        (place, flags)
    }
}

fn option(flag: &str, value: impl ToString) -> [String; 2] {
    [flag.to_owned(), value.to_string()]
}

/// The command of our own bot.
fn stand_in(game: Game) -> String {
    launch::shell_word(&program(game.player())).into_owned()
}

/// One of our programs, called in the way that this one was.
pub(super) fn program(name: &str) -> String {
    let own = env::args_os().next().unwrap_or_default();
    plain_text::inert(
        Path::new(&own)
            .with_file_name(name)
            .as_os_str()
            .as_encoded_bytes(),
    )
}

/// A path as it can be pasted into a shell. Stdin has none, so it gets a placeholder.
pub(super) fn shell_word(file: &Path) -> String {
    let name = plain_text::inert(file.as_os_str().as_encoded_bytes());
    match name.as_str() {
        "-" => "GAME".to_owned(),
        name => launch::shell_word(name).into_owned(),
    }
}
