//! One game's analysis as a short text.

use std::path::Path;

use formats::analysis::Move;
use spectator::games::Format;
use spectator::{EventKind, Reel, Setting, Timed, Who};

use super::blame::Blame;
use super::game::Analysis;
use super::index;
use super::retry::Retry;
use crate::chart::{self, BEND, chance_line};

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
    if let Some(bend) = chart::bend(reel.frames()) {
        let turn = reel.frames()[bend].moment.turn;
        text += &format!(
            "It was decided by turn {turn}, so the graphs are squeezed from there ({BEND}).\n"
        );
    }
    let blames = analysis.blames();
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
        if let Some(fall) = blames.get(&card.seat).and_then(|it| it.fall.as_ref()) {
            text += &format!("  {} {fall}\n", card.badge);
        }
        let is_own = |it: &&Timed| {
            it.event.who == Some(who)
                && !matches!(it.event.kind, EventKind::Result | EventKind::Slide)
        };
        for timed in reel.events().iter().filter(is_own) {
            // A mistake in Filler states its own.
            let is_stated =
                (analysis.game, timed.event.kind) == (Format::Filler, EventKind::Mistake);
            let swing = if is_stated {
                String::new()
            } else {
                swing(&reel, timed, who)
            };
            text += &format!(
                "  turn {:<5} {}{swing}\n",
                timed.event.turn, timed.event.text,
            );
        }
    }
    let has_lost = |judged: &Move| analysis.losers.contains(&judged.player);
    let mistakes = blames.values().filter_map(Blame::to_retry);
    let worst = mistakes.max_by(|a, b| {
        has_lost(a.judged)
            .cmp(&has_lost(b.judged))
            .then(a.compare(b))
    });
    if let Some(worst) = worst {
        let kept = index::line_of(file);
        let retry = Retry {
            analysis,
            reel: &reel,
            file,
            kept: kept.as_ref(),
        };
        text += &format!("\n{}", retry.advice(worst.judged));
    }
    text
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
