//! One game's analysis as a short text.

use std::path::Path;

use spectator::games::Format;
use spectator::{EventKind, Reel, Setting, Timed, Who};

use super::game::Analysis;
use crate::chart::chance_line;

const CHART_WIDTH: usize = 48;

/// For each player its chance to win through the game and its events, then what to try next.
pub(crate) fn report(analysis: &Analysis, file: &Path) -> String {
    let reel = analysis.reel();
    let picture = reel.picture();
    let Setting {
        game,
        subtitle,
        unit,
        ..
    } = &picture.setting;
    let mut text = format!("{game} {subtitle}: {}\n", picture.moment.caption);
    for (who, (card, score)) in picture.cards.iter().zip(&picture.scores).enumerate() {
        let wins = card.wins.map(|wins| format!("rounds won: {wins}, "));
        text += &format!(
            "\n{} {} ({}{unit}: {score})\n",
            card.badge,
            card.name,
            wins.unwrap_or_default()
        );
        text += &format!(
            "  chance to win  {}\n",
            chance_line(reel.frames(), who, CHART_WIDTH)
        );
        let is_own = |it: &&Timed| it.event.who == Some(who) && it.event.kind != EventKind::Result;
        for timed in reel.events().iter().filter(is_own) {
            text += &format!(
                "  turn {:<5} {}{}\n",
                timed.event.turn,
                timed.event.text,
                swing(&reel, timed, who)
            );
        }
    }
    if let Some(turn) = turn_to_retry(analysis, &reel) {
        text += &format!("\nTo try turn {turn} again with other bots:\n");
        text += &format!("  {}\n", play_on(analysis.game, &reel, file, turn));
    }
    text
}

/// The command that takes a game up again just before the move of `turn`.
pub(super) fn play_on(game: Format, reel: &Reel, file: &Path, turn: usize) -> String {
    let (picture, file) = (reel.picture(), shell_word(file));
    let seats = 1..=picture.cards.len();
    match game {
        Format::Filler => {
            let referee = if picture.setting.column_first {
                "game_engine"
            } else {
                "filler_vm"
            };
            let bots = String::from_iter(seats.map(|seat| format!(" -p{seat} BOT{seat}")));
            format!("{referee} --from {file} --turn {turn}{bots}")
        }
        Format::Bomb => {
            // A tick's command answers the state of the tick before.
            let turn = turn.saturating_sub(1).max(1);
            let players = reel.frames()[reel.position_of(turn)].moment.figures.len();
            let bots = String::from_iter((1..=players).map(|seat| format!(" --bot BOT{seat}")));
            format!("bomb_server --from {file} --turn {turn}{bots}")
        }
    }
}

/// A path as it can be pasted into a shell. Stdin has none, so it gets a placeholder.
pub(super) fn shell_word(file: &Path) -> String {
    let name = plain_text::inert(file.as_os_str().as_encoded_bytes());
    match name.as_str() {
        "-" => "GAME".to_owned(),
        name => launch::shell_word(name).into_owned(),
    }
}

/// How the player's chance moved, if it fell enough to show.
fn swing(reel: &Reel, timed: &Timed, who: Who) -> String {
    let percent = |position: usize| {
        let chance = reel.frames()[position].moment.chances.get(who)?;
        Some((100.0 * chance).round())
    };
    match (
        percent(timed.position.saturating_sub(1)),
        percent(timed.position),
    ) {
        (Some(before), Some(after)) if after < before => format!(" ({before}% → {after}%)"),
        _ => String::new(),
    }
}

/// The costliest move of those who did not win.
fn turn_to_retry(analysis: &Analysis, reel: &Reel) -> Option<usize> {
    let cards = &reel.picture().cards;
    let has_won = |seat| {
        cards
            .iter()
            .any(|card| (card.seat, card.rank) == (seat, Some(0)))
    };
    let mistakes = analysis.moves.iter().filter(|judged| judged.cost > 0.0);
    let worst = mistakes
        .max_by(|a, b| (has_won(b.player).cmp(&has_won(a.player))).then(a.cost.total_cmp(&b.cost)));
    worst.map(|judged| judged.turn)
}
