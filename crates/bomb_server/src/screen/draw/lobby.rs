//! The page before a game.

use std::iter;

use bomb_rules::wire::MAX_NAME_CHARS;
use ratatui::prelude::*;
use ratatui::widgets::{Block, HighlightSpacing, List, ListState, Paragraph, Wrap};
use spectator::games::bomb;
use spectator::terminal::{Board, Scale, centred, fitted, key_line, panel, theme};

use super::{Menu, View, badge, message, title};
use crate::maps::NamedMap;
use crate::screen::catalogue::Listed;
use crate::screen::{Kind, Seated, TURBO_TICK};

const LIST_WIDTH: u16 = 32;
/// What is left of the list's width for a map's name.
const NAME_CHARS: usize = LIST_WIDTH as usize - 6;
/// On a larger window the lobby keeps to the middle.
const LARGEST: (usize, usize) = (150, 52);

pub(super) fn draw(view: &View, menu: &Menu, buffer: &mut Buffer) {
    use Constraint::{Fill, Length};
    let area = centred(buffer.area, LARGEST.0, LARGEST.1);
    let [top, middle, status, bottom] =
        Layout::vertical([Length(3), Fill(1), Length(2), Length(2)]).areas(area);
    let [lists, preview] = Layout::horizontal([Length(LIST_WIDTH), Fill(1)]).areas(middle);
    let seats = view.map.seats.max(view.players.len()).clamp(4, 100) as u16;
    let [players, maps] =
        Layout::vertical([Length((seats + 2).min(lists.height * 3 / 5)), Fill(1)]).areas(lists);

    invitation(view).render(top, buffer);
    settings(view).right_aligned().render(
        Rect {
            height: top.height.min(1),
            ..top
        },
        buffer,
    );
    draw_players(view, menu, players, buffer);
    draw_maps(view, menu, maps, buffer);
    draw_preview(&menu.maps[menu.map_cursor()], preview, buffer);
    Paragraph::new(status_line(view))
        .centered()
        .wrap(Wrap { trim: true })
        .render(status, buffer);
    key_lines(view, menu).render(bottom, buffer);
}

fn invitation(view: &View) -> Text<'static> {
    let (host, port) = (view.address.ip(), view.address.port());
    let reach = if host.is_loopback() {
        format!(" To open it to the local network, start with --listen 0.0.0.0:{port}")
    } else if host.is_unspecified() {
        format!(" Open to the network: others use this machine's name or address, port {port}")
    } else {
        " Open to the network".to_owned()
    };
    let address = Span::styled(view.address.to_string(), theme::HEADING);
    Text::from_iter([
        title([Span::styled("Lobby", theme::KEY)]),
        Line::from_iter([" Bots connect to ".into(), address]),
        Line::styled(reach, theme::FAINT),
    ])
}

fn settings(view: &View) -> Line<'static> {
    let pace = match view.pace {
        pace if pace.lockstep => "lockstep, at most ",
        pace if pace.interval == TURBO_TICK => "TURBO, ",
        _ => "",
    };
    let (rounds, ms) = (view.rounds, view.pace.interval.as_millis());
    Line::from(Span::styled(
        format!("rounds: {rounds}, {pace}{ms} ms a tick "),
        theme::FAINT,
    ))
}

fn status_line(view: &View) -> Line<'_> {
    match (&view.notice, view.starts_with) {
        (Some(notice), _) => Line::styled(notice, theme::WARNING),
        (None, Some(players)) => format!("The game starts when {players} have joined.").into(),
        (None, None) => Line::default(),
    }
}

fn key_lines(view: &View, menu: &Menu) -> Text<'static> {
    let bot = format!("add {} bot", menu.level());
    let seat = if view.human_seat().is_some() {
        "give up seat"
    } else {
        "take a seat"
    };
    Text::from_iter([
        key_line(&[
            ("H", seat),
            ("B", &bot),
            ("L", "level"),
            ("Tab", "pick player"),
            ("K", "kick"),
        ]),
        key_line(&[
            ("Enter", "start"),
            ("↑↓", "map"),
            ("T", "turbo"),
            ("Q", "quit"),
        ]),
    ])
}

fn draw_players(view: &View, menu: &Menu, area: Rect, buffer: &mut Buffer) {
    let (taken, seats) = (view.players.len(), view.map.seats);
    let free = seats.saturating_sub(taken);
    let vacancy = |place| {
        let text = if place < view.bots_expected {
            "·· bot starting…"
        } else {
            "·· free"
        };
        Line::styled(text, theme::FAINT)
    };
    let vacancies = (0..free.min(area.height.into())).map(vacancy);
    let lines = view.players.iter().map(player_line).chain(vacancies);
    let frame = panel(format!("Players {taken}/{seats}, {free} free"));
    draw_list(lines, menu.player_cursor(view), frame, area, buffer);
}

fn player_line(player: &Seated) -> Line<'_> {
    let kind = match player.kind {
        Kind::Human => "keyboard",
        Kind::Launched => "launched",
        Kind::Visitor => "connected",
    };
    Line::from_iter([
        badge(player.seat),
        Span::styled(
            format!(" {} ", fitted(&player.name, MAX_NAME_CHARS)),
            theme::name(player.seat),
        ),
        Span::styled(kind, theme::FAINT),
    ])
}

fn draw_maps(view: &View, menu: &Menu, area: Rect, buffer: &mut Buffer) {
    let line = |listed: &Listed| {
        let (sign, style) = match listed.map {
            Err(_) => ('!', theme::WARNING),
            Ok(_) if listed.name == view.map.name => ('●', theme::HEADING),
            Ok(_) => (' ', Style::new()),
        };
        Line::styled(format!("{sign} {}", tail(&listed.name, NAME_CHARS)), style)
    };
    draw_list(
        menu.maps.iter().map(line),
        Some(menu.map_cursor()),
        panel("Maps"),
        area,
        buffer,
    );
}

/// The end of `path`, which tells more than its start.
fn tail(path: &str, chars: usize) -> String {
    let path = plain_text::inert(path);
    match path.chars().count().checked_sub(chars + 1) {
        Some(excess) => iter::once('…')
            .chain(path.chars().skip(excess + 2))
            .collect(),
        None => path,
    }
}

fn draw_list<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    cursor: Option<usize>,
    frame: Block<'a>,
    area: Rect,
    buffer: &mut Buffer,
) {
    let list = List::new(lines)
        .block(frame)
        .highlight_symbol("▸ ")
        .scroll_padding(1);
    let list = list.highlight_spacing(HighlightSpacing::Always);
    StatefulWidget::render(
        list,
        area,
        buffer,
        &mut ListState::default().with_selected(cursor),
    );
}

fn draw_preview(listed: &Listed, area: Rect, buffer: &mut Buffer) {
    let mut frame = panel(plain_text::inert(&listed.name));
    let inside = frame.inner(area);
    match &listed.map {
        Ok(map) => {
            let (size, limit) = (map.map.size(), map.map.tick_limit());
            let facts = format!(
                " {} × {}, seats {}, sudden death at {limit} ",
                size.rows, size.cols, map.seats
            );
            frame = frame.title_bottom(Line::styled(facts, theme::FAINT).centered());
            draw_map(map, inside, buffer);
        }
        Err(fault) => message(&plain_text::inert(fault), theme::WARNING, inside, buffer),
    }
    frame.render(area, buffer);
}

fn draw_map(NamedMap { map, .. }: &NamedMap, area: Rect, buffer: &mut Buffer) {
    let Some(scale) = Scale::fitting(map.size(), area.width, area.height) else {
        return message(
            "Too large to preview in this window",
            theme::FAINT,
            area,
            buffer,
        );
    };
    // Spawns are dealt at random in each round, so none is drawn as anyone's.
    let mut picture = bomb::still(map, &map.field(), &[]);
    picture.paint(map.spawns(), spectator::Cell::Better);
    Board::new(&picture).draw(scale, area, buffer);
}
