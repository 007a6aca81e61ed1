//! The end screen.

use bomb_rules::record::{Scene, Standing};
use ratatui::prelude::*;
use spectator::games::bomb;
use spectator::terminal::{Board, Scale, fitted, key_line, pop_up, theme};

use super::{View, badge, name_width, short_name, title};

/// The lines of the box that are not players.
const TRIMMINGS: u16 = 7;
/// A narrower board would only peep out from behind the box.
const NARROWEST_BACKDROP: usize = 48;

pub(super) fn draw(view: &View, scene: &Scene, buffer: &mut Buffer) {
    use Constraint::{Fill, Length};
    let [top, middle, notice, bottom] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(buffer.area);
    let about = format!("{}, seed {}", short_name(&scene.game.map), scene.game.seed);
    title([
        Span::styled("Game over  ", theme::KEY),
        Span::styled(about, theme::FAINT),
    ])
    .render(top, buffer);
    Line::styled(view.notice.as_deref().unwrap_or_default(), theme::WARNING)
        .centered()
        .render(notice, buffer);
    key_line(&[("Enter", "play again"), ("Esc", "lobby"), ("Q", "quit")]).render(bottom, buffer);

    let size = scene.game.arena.size();
    let backdrop = Scale::fitting(size, middle.width, middle.height);
    if let Some(scale) = backdrop.filter(|scale| scale.extent(size).cols >= NARROWEST_BACKDROP) {
        let arena = bomb::still(&scene.game.arena, &scene.field, &scene.players);
        Board::new(&arena).draw(scale, middle, buffer);
    }
    let standings = scene.standings.as_deref().unwrap_or_default();
    let room = usize::from(middle.height.saturating_sub(TRIMMINGS));
    let width = name_width(standings.iter().map(|standing| &standing.name));
    let heading = Line::styled(format!("{:1$}wins  points", "", width + 8), theme::FAINT);
    let mut lines = vec![
        Line::default(),
        verdict(standings),
        Line::default(),
        heading,
    ];
    lines.extend(standings.iter().take(room).map(|it| row(it, width)));
    lines.push(match standings.len().saturating_sub(room) {
        0 => Line::default(),
        hidden => Line::styled(format!("and {hidden} more"), theme::FAINT),
    });
    pop_up("Standings", lines, middle, buffer);
}

fn verdict(standings: &[Standing]) -> Line<'_> {
    match standings {
        [_, second, ..] if second.rank == 0 => Line::styled("A draw!", theme::HEADING),
        [first, _, ..] => Line::styled(format!("★ {} won! ★", first.name), theme::name(first.seat)),
        _ => Line::styled("A lone game", theme::HEADING),
    }
}

fn row(standing: &Standing, name_width: usize) -> Line<'_> {
    let Standing {
        rank,
        name,
        seat,
        wins,
        score,
    } = standing;
    Line::from_iter([
        Span::raw(format!("{:>2}. ", rank + 1)),
        badge(*seat),
        Span::styled(format!(" {}", fitted(name, name_width)), theme::name(*seat)),
        Span::styled(format!("{wins:>5}"), theme::HEADING),
        Span::raw(format!("{score:>8}")),
    ])
}
