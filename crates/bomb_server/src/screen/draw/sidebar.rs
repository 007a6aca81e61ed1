//! Beside the board: the scores, and what the players say and suffer.

use std::cmp::Reverse;

use bomb_rules::record::{Actor, Cause, Scene};
use bomb_rules::wire::MAX_NAME_CHARS;
use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};
use spectator::games::bomb::letter;
use spectator::terminal::{fitted, theme};

use super::{badge, name_width};

/// The width of one column of scores.
pub(super) const NARROWEST: u16 = 23;
/// The width that the talk can make good use of.
const COMFORTABLE: u16 = 34;
/// The talk keeps at least this many lines, and is offered the second number.
const TALK_LINES: (u16, usize) = (4, 10);

/// The width to take out of `room`, for a sidebar that may be `height` tall.
pub(super) fn width(scene: &Scene, room: u16, height: u16) -> u16 {
    let columns = scene.players.len().div_ceil(score_rows(height));
    (columns * usize::from(NARROWEST + 1))
        .max(COMFORTABLE.into())
        .min(room.into()) as u16
}

/// The height that it would like.
pub(super) fn height(scene: &Scene) -> usize {
    scene.players.len() + 2 + TALK_LINES.1
}

pub(super) fn draw(scene: &Scene, human: Option<usize>, area: Rect, buffer: &mut Buffer) {
    let columns = usize::from((area.width + 1) / (NARROWEST + 1)).max(1);
    // Long labels get the room that there is, unless it is needed for more columns.
    let spare = if scene.players.len() <= score_rows(area.height) {
        area.width.saturating_sub(NARROWEST)
    } else {
        0
    };
    let names = name_width(scene.players.iter().map(|actor| &actor.name))
        .min(MAX_NAME_CHARS + usize::from(spare));
    let lines = scores(scene, human, columns * score_rows(area.height), names);
    let columns = lines.len().div_ceil(score_rows(area.height)).max(1);
    let rows = lines.len().div_ceil(columns).max(1);
    for (x, column) in (area.x..)
        .step_by(usize::from(NARROWEST) + 1)
        .zip(lines.chunks(rows))
    {
        let heading = Line::styled(format!("{:1$}wins   pts", "", names + 3), theme::FAINT);
        let column = Text::from_iter([heading].into_iter().chain(column.iter().cloned()));
        column.render(
            Rect {
                x,
                width: NARROWEST + spare,
                ..area
            }
            .intersection(area),
            buffer,
        );
    }

    let below = Rect {
        y: area.y + rows as u16 + 1,
        ..area
    }
    .intersection(area);
    let rule = Line::styled("─".repeat(area.width.into()), theme::FRAME);
    let talk = Vec::from_iter([rule].into_iter().chain(talk(scene)));
    Paragraph::new(talk)
        .wrap(Wrap { trim: true })
        .render(below, buffer);
}

fn score_rows(height: u16) -> usize {
    height.saturating_sub(2 + TALK_LINES.0).max(1).into()
}

/// A line for each player. If there is no `room` for all, the human and the living come first.
fn scores(scene: &Scene, human: Option<usize>, room: usize, names: usize) -> Vec<Line<'_>> {
    let score = |actor| score(actor, names);
    let mut actors: Vec<&Actor> = scene.players.iter().collect();
    if actors.len() <= room {
        return actors.into_iter().map(score).collect();
    }
    actors.sort_by_key(|actor| (Some(actor.seat) != human, actor.fate.is_some()));
    let hidden = actors.split_off(room - 1).len();
    let more = Line::styled(format!("   and {hidden} more"), theme::FAINT);
    actors.into_iter().map(score).chain([more]).collect()
}

fn score(actor: &Actor, name_width: usize) -> Line<'_> {
    let (badge, name) = match actor.fate {
        None => (badge(actor.seat), theme::name(actor.seat)),
        Some(_) => (
            Span::styled(format!("†{}", letter(actor.seat)), theme::FAINT),
            theme::FAINT,
        ),
    };
    Line::from_iter([
        badge,
        Span::styled(format!(" {}", fitted(&actor.name, name_width)), name),
        Span::styled(format!("{:>4}", actor.wins), theme::HEADING),
        Span::raw(format!("{:>6}", actor.score)),
    ])
}

/// Each player's latest words and its death, newest first.
fn talk(scene: &Scene) -> impl Iterator<Item = Line<'_>> {
    let mut events = Vec::new();
    for (id, actor) in scene.players.iter().enumerate() {
        if let Some((tick, words)) = &actor.said {
            events.push((
                *tick,
                Line::from_iter([named(actor), ": ".into(), words.into()]),
            ));
        }
        if let Some(fate) = actor.fate {
            let (words, killer) = match fate.cause {
                Cause::BombOf(owner) if owner == id => (" blew up", None),
                Cause::BombOf(owner) => (" got bombed by ", Some(named(&scene.players[owner]))),
                Cause::SuddenDeath => (" met sudden death", None),
                Cause::Left => (" left", None),
            };
            let spans = ["† ".into(), named(actor), words.into()]
                .into_iter()
                .chain(killer);
            events.push((fate.tick, Line::from_iter(spans).style(theme::FAINT)));
        }
    }
    events.sort_by_key(|(tick, _)| Reverse(*tick));
    events.into_iter().map(|(_, line)| line)
}

fn named(actor: &Actor) -> Span<'_> {
    Span::styled(&actor.name, theme::name(actor.seat))
}
