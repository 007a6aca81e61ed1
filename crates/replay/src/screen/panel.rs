//! The lines of text beside the board.

use std::cmp::Reverse;

use ratatui::prelude::*;
use spectator::terminal::{fitted, theme};
use spectator::{EventKind, Picture, Timed, Who};

use super::controls::Controls;
use crate::chart::chance_line;

/// In a larger crowd, notes and graphs would push the other players off the screen.
const FEW_PLAYERS: usize = 6;

/// The game, the turn, a timeline with the events on it, and the caption.
pub fn heading(controls: &Controls, width: usize) -> Vec<Line<'static>> {
    let (
        reel,
        Picture {
            setting, moment, ..
        },
    ) = (&controls.reel, controls.reel.picture());
    let state = match () {
        _ if !controls.typed.is_empty() => format!("go to {}_", controls.typed),
        _ if controls.is_at_end() => "end".to_owned(),
        _ if controls.is_paused => "paused".to_owned(),
        _ => format!("{}/s", controls.speed),
    };
    let more = if controls.is_growing { "+" } else { "" };
    let last_turn = reel.frames()[reel.end()].moment.turn;
    let about = format!("{} {}", setting.title, setting.subtitle);
    let mut lines = vec![
        Line::from_iter([
            Span::styled(format!(" {} ", setting.game.to_uppercase()), theme::LOGO),
            Span::styled(format!(" {}", about.trim_start()), theme::FAINT),
        ]),
        format!("turn {} of {last_turn}{more}  {state}", moment.turn).into(),
        timeline(controls, width),
    ];
    let style = if moment.banner.is_some() {
        theme::HEADING
    } else {
        theme::KEY
    };
    lines.extend(paragraph(&moment.caption, "", width, style));
    lines.resize(lines.len().max(5), Line::default());
    lines
}

fn timeline(controls: &Controls, width: usize) -> Line<'static> {
    let reel = &controls.reel;
    let column = |position: usize| width.saturating_sub(1) * position / reel.end().max(1);
    let mut spans = vec![Span::styled("─", theme::FRAME); width];
    spans
        .iter_mut()
        .take(column(reel.position()) + 1)
        .for_each(|span| *span = "━".into());
    for timed in reel.events() {
        let (symbol, style) = sign(timed.event.kind);
        if let Some(span) = spans.get_mut(column(timed.position)) {
            *span = Span::styled(symbol, style);
        }
    }
    spans.into()
}

/// The standings, best first in a game of rounds.
pub fn players(controls: &Controls, picture: &Picture, width: usize) -> Vec<Line<'static>> {
    let Picture {
        cards,
        scores,
        setting,
        moment,
        ..
    } = picture;
    let mut order = Vec::from_iter(0..cards.len());
    let mut columns = setting.unit.to_owned();
    if !setting.territorial {
        order.sort_by_key(|&who| (cards[who].rank, Reverse((cards[who].wins, scores[who]))));
        columns.insert_str(0, "wins ");
    } else if controls.shows_reach {
        columns.insert_str(0, "ground ");
    }
    let mut lines = vec![Line::styled(columns, theme::FAINT).right_aligned()];
    for who in order {
        lines.push(standing(controls, picture, who, width));
        if cards.len() > FEW_PLAYERS {
            continue;
        }
        if let Some(chance) = moment.chances.get(who) {
            let graph = chance_line(controls.reel.frames(), who, width.saturating_sub(5));
            let style = Style::new().fg(theme::player(cards[who].seat));
            lines.push(Line::styled(
                format!("{graph}{:>4.0}%", 100.0 * chance),
                style,
            ));
        }
        lines.extend(paragraph(&cards[who].note, "   ", width, theme::FAINT));
    }
    lines
}

fn standing(controls: &Controls, picture: &Picture, who: Who, width: usize) -> Line<'static> {
    let (card, score) = (&picture.cards[who], picture.scores[who]);
    let ground = || {
        controls
            .shows_reach
            .then(|| picture.ground(card.seat as u8))
    };
    let first = card.wins.map(|wins| wins as usize).or_else(ground);
    let figures = first.map_or_else(|| score.to_string(), |first| format!("{first} {score:>6}"));
    let room = width.saturating_sub(figures.len() + 4);
    let style = if card.out {
        theme::FAINT
    } else {
        theme::name(card.seat)
    };
    Line::from_iter([
        theme::badge(card.seat, card.badge),
        Span::styled(
            format!(" {} ", fitted(&tail(&card.name, room), room)),
            style,
        ),
        Span::styled(figures, theme::KEY),
    ])
}

/// What the judge says of this turn, or a blank line.
pub fn advice(picture: &Picture, width: usize) -> Vec<Line<'static>> {
    paragraph(
        &picture.moment.advice,
        "",
        width,
        Style::new().fg(theme::BETTER),
    )
}

/// What the bots wrote on this turn, as far as it fits in `room` lines.
pub fn stderr(
    controls: &Controls,
    picture: &Picture,
    width: usize,
    room: usize,
) -> Vec<Line<'static>> {
    let written = controls
        .reel
        .asides()
        .iter()
        .filter_map(|aside| Some((picture.cards.get(aside.who)?, &aside.words)));
    let lines = written.flat_map(|(card, words)| words.iter().map(move |line| (card, line)));
    let wrapped = lines.flat_map(|(card, line)| {
        paragraph(
            &format!("{}| {line}", card.badge),
            "",
            width,
            Style::new().fg(theme::player(card.seat)),
        )
    });
    wrapped.take(room).collect()
}

/// The latest events so far that fit in `room` lines.
pub fn events(controls: &Controls, width: usize, room: usize) -> Vec<Line<'static>> {
    let reel = &controls.reel;
    let has_happened = |timed: &&Timed| timed.position <= reel.position();
    let mut lines = Vec::new();
    for Timed { event, .. } in reel.events().iter().rev().filter(has_happened) {
        let (symbol, style) = sign(event.kind);
        let text = format!("{symbol} {}: {}", event.turn, event.text);
        let paragraph = paragraph(&text, "", width, style.not_bold());
        if lines.len() + paragraph.len() > room {
            break;
        }
        lines.splice(..0, paragraph);
    }
    lines
}

fn sign(kind: EventKind) -> (&'static str, Style) {
    match kind {
        EventKind::Result => ("★", theme::HEADING),
        EventKind::Fault | EventKind::Left => ("!", theme::WARNING),
        EventKind::Mistake => ("?", Style::new().fg(theme::BETTER)),
        EventKind::Slide => ("↘", Style::new().fg(theme::BETTER)),
        EventKind::Death => ("†", theme::FAINT),
        _ => ("•", theme::FAINT),
    }
}

/// The end of `text`, which is where the commands of two bots differ.
fn tail(text: &str, room: usize) -> String {
    match text.chars().count().saturating_sub(room) {
        0 => text.to_owned(),
        excess => String::from_iter(['…'].into_iter().chain(text.chars().skip(excess + 1))),
    }
}

/// At least one line, so that the coming of a few words moves nothing below them.
fn paragraph(text: &str, indent: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let mut lines = vec![indent.to_owned()];
    for word in text.split_inclusive(' ') {
        let fits = |line: &str| {
            line == indent || Span::raw(line).width() + Span::raw(word.trim_end()).width() <= width
        };
        match lines.last_mut() {
            Some(line) if fits(line) => line.push_str(word),
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    Vec::from_iter(lines.into_iter().map(|line| Line::styled(line, style)))
}
