//! How one bot loses, over a tournament's kept games.

mod findings;
mod loss;

use std::collections::BTreeMap;
use std::path::Path;

use spectator::games::Wording;

use super::game::Analysis;
use super::index;
use crate::error::{Error, NAME};
use crate::source::Source;
use loss::{Loss, Phase, Worst};

const WORST_POSITIONS: usize = 5;

/// Judges up to `most` of the games that the bot with this `label` lost.
pub(crate) fn sum_up(site: &Path, label: &str, most: usize) -> Result<String, Error> {
    let games = index::games_of(site, label)?;
    let lost = Vec::from_iter(games.iter().filter(|game| game.is_lost));
    let (count, mut losses, mut failure) = (lost.len().min(most), Vec::new(), None);
    for number in 0..count {
        let kept = lost[number * lost.len() / count];
        let wording = Wording {
            names: kept.line.labels.clone(),
            ..Wording::default()
        };
        let progress = format!("Judging loss {} of {count}", number + 1);
        match Source::open(&kept.file).and_then(|it| Analysis::of(it, &wording, &progress, |_| ()))
        {
            Ok(analysis) => losses.push(Loss::new(&analysis, kept)),
            // One game that cannot be judged should not cost the work on the others.
            Err(error) => {
                (failure.replace(error).into_iter()).for_each(|it| cli::report(NAME, it));
            }
        }
    }
    match failure {
        Some(error) if losses.is_empty() => return Err(error),
        Some(error) => cli::report(NAME, error),
        None => {}
    }
    let label = plain_text::inert(label);
    let heading = format!(
        "{label} lost {} of its {} kept games.",
        lost.len(),
        games.len()
    );
    if losses.is_empty() {
        return Ok(heading + "\n");
    }
    let heading = format!("{heading} Losses judged: {}.\n", losses.len());
    let tables = [
        section(
            "What to work on",
            findings::all(&games, &losses).into_iter(),
        ),
        tally("How it lost", losses.iter().map(|loss| loss.manner)),
        tally("How it died", losses.iter().flat_map(|loss| &loss.deaths)),
        phases(&losses),
        worst_positions(&losses),
    ];
    Ok(heading + &tables.concat())
}

/// How often each of `kinds` occurs, the commonest first.
fn tally(title: &str, kinds: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    kinds.for_each(|kind| *counts.entry(kind.as_ref().to_owned()).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let rows = counts
        .iter()
        .map(|(kind, count)| format!("{count:>5}  {kind}\n"));
    section(title, rows)
}

fn phases(losses: &[Loss]) -> String {
    let cost_in = |phase| {
        losses
            .iter()
            .filter_map(|loss| loss.costs.get(&phase))
            .sum::<f64>()
    };
    let total: f64 = Phase::ALL.into_iter().map(cost_in).sum();
    let row = |phase: Phase| {
        let worst = losses.iter().filter_map(|loss| loss.worst.as_ref());
        let games = worst.filter(|worst| worst.phase == phase).count();
        let share = 100.0 * cost_in(phase).abs() / total;
        format!("  {:<13}{share:>4.0}%{games:>13}\n", phase.name())
    };
    let is_reached = |phase: &Phase| losses.iter().any(|loss| loss.costs.contains_key(phase));
    let rows = Phase::ALL
        .into_iter()
        .filter(is_reached)
        .filter(|_| total > 0.0);
    section("When            cost  worst moves", rows.map(row))
}

fn worst_positions(losses: &[Loss]) -> String {
    let mut worst = Vec::from_iter(losses.iter().filter_map(|loss| loss.worst.as_ref()));
    worst.sort_by(|a, b| b.harm.total_cmp(&a.harm));
    // A bot that does not vary meets the same opening in game after game.
    let mut distinct: Vec<(&Worst, usize)> = Vec::new();
    for position in worst {
        match distinct
            .iter_mut()
            .find(|(it, _)| it.position == position.position)
        {
            Some((_, games)) => *games += 1,
            None => distinct.push((position, 1)),
        }
    }
    let row = |&(worst, games): &(&Worst, usize)| match games {
        1 => format!("  {}\n", worst.description),
        _ => format!("  {} (this board in {games} games)\n", worst.description),
    };
    let rows = distinct.iter().take(WORST_POSITIONS).map(row);
    let advice = distinct.first().map(|(it, _)| format!("\n{}", it.advice));
    section("Its worst positions", rows) + &advice.unwrap_or_default()
}

/// Nothing, if there are no rows.
fn section(title: &str, rows: impl Iterator<Item = String>) -> String {
    match String::from_iter(rows) {
        rows if rows.is_empty() => rows,
        rows => format!("\n{title}\n{rows}"),
    }
}
