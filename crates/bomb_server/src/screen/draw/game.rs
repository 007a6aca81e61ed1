//! The page of a game in play.

use bomb_rules::record::Scene;
use ratatui::prelude::*;
use spectator::games::bomb;
use spectator::terminal::{Board, Scale, centred, key_line, pop_up, theme};

use super::{View, badge, message, short_name, sidebar, title};

/// Names stand by the players for this many ticks of a round, and during a pause.
const TAGGED_TICKS: u32 = 2;
/// The countdown turns red with this many seconds left.
const LAST_SECONDS: u64 = 10;
const GAUGE_WIDTH: u64 = 12;

const HUMAN_KEYS: [(&str, &str); 2] = [("←↑↓→", "move"), ("Backspace", "bomb")];
const KEYS: [(&str, &str); 4] = [
    ("Space/P", "pause"),
    ("F5", "restart"),
    ("Esc", "lobby"),
    ("Q", "quit"),
];

pub(super) struct Game<'a> {
    pub(super) view: &'a View,
    pub(super) scene: &'a Scene,
    pub(super) paused: bool,
    pub(super) waiting: bool,
    pub(super) cooled: usize,
}

impl Game<'_> {
    pub(super) fn draw(&self, buffer: &mut Buffer) {
        use Constraint::{Fill, Length};
        let [top, middle, bottom] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(buffer.area);
        self.header().render(top, buffer);
        self.countdown().right_aligned().render(top, buffer);
        let human_keys = self.view.human_seat().map_or(&[][..], |_| &HUMAN_KEYS);
        key_line(&[human_keys, &KEYS].concat()).render(bottom, buffer);

        let board = self.draw_arena(middle, buffer);
        if let Some((heading, lines)) = self.announcement() {
            pop_up(&heading, lines, board.union(centred(middle, 40, 4)), buffer);
        }
    }

    /// Draws the board and the sidebar together in the middle of `area`, and gives the board's place.
    pub(super) fn draw_arena(&self, area: Rect, buffer: &mut Buffer) -> Rect {
        let size = self.scene.game.arena.size();
        let room = area.width.saturating_sub(sidebar::NARROWEST + 1);
        let Some(scale) = Scale::fitting(size, room, area.height) else {
            let least = Scale::Compact(1).extent(size);
            let (cols, rows) = (
                least.cols + usize::from(sidebar::NARROWEST) + 1,
                least.rows + 2,
            );
            let text = format!(
                "The window is too small for this map, which needs {cols} × {rows}. The game goes on."
            );
            message(&text, theme::WARNING, area, buffer);
            return area;
        };
        let extent = scale.extent(size);
        let board_width = extent.cols as u16;
        let gap = if room - board_width >= 4 { 2 } else { 1 };
        let side_width = sidebar::width(self.scene, area.width - board_width - gap, area.height);
        let height = extent.rows.max(sidebar::height(self.scene));
        let both = centred(area, (board_width + gap + side_width).into(), height);
        let left = Rect {
            width: board_width,
            ..both
        };

        let picture = bomb::picture(self.scene);
        let mut board = Board::new(&picture);
        board.cooled = self.cooled;
        board.name_tags = self.paused || self.scene.tick <= TAGGED_TICKS;
        board.draw(scale, left, buffer);
        let right = Rect {
            x: left.right() + gap,
            width: side_width,
            ..both
        };
        sidebar::draw(self.scene, self.view.human_seat(), right, buffer);
        left
    }

    fn header(&self) -> Line<'_> {
        let Scene {
            game, round, tick, ..
        } = self.scene;
        let state = if self.paused {
            Span::styled(" PAUSED ", theme::LOGO)
        } else if let Some(seconds) = self.view.countdown {
            Span::styled(format!(" GET READY: {seconds} "), theme::ALARM)
        } else {
            Span::styled(
                format!("tick {tick}  {}", short_name(&game.map)),
                theme::FAINT,
            )
        };
        title([
            Span::styled(format!("Round {round}/{}  ", game.rounds), theme::KEY),
            state,
        ])
    }

    fn countdown(&self) -> Line<'_> {
        if self.scene.sudden_death {
            let flashes = self.scene.tick % 4 < 2;
            let style = if flashes {
                theme::ALARM
            } else {
                theme::WARNING
            };
            return Span::styled(" SUDDEN DEATH! Bombs are falling ", style).into();
        }
        let limit = u64::from(self.scene.game.arena.tick_limit());
        if limit == 0 {
            return Span::styled(" Bombs fall from the start ", theme::WARNING).into();
        }
        let ticks = limit.saturating_sub(self.scene.tick.into());
        let seconds = (ticks * self.scene.game.tick_ms).div_ceil(1000);
        let left = if self.view.pace.lockstep {
            format!("{ticks} ticks")
        } else {
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        let style = if seconds <= LAST_SECONDS {
            theme::WARNING
        } else {
            theme::HEADING
        };
        let full = (ticks * GAUGE_WIDTH).div_ceil(limit);
        Line::from_iter([
            Span::styled(" sudden death in ", theme::FAINT),
            Span::styled(format!("{left} {}", "━".repeat(full as usize)), style),
            Span::styled(
                "─".repeat((GAUGE_WIDTH - full) as usize) + " ",
                theme::FRAME,
            ),
        ])
    }

    /// What to say over the board between rounds.
    fn announcement(&self) -> Option<(String, Vec<Line<'_>>)> {
        let Scene {
            players,
            winner,
            round,
            ..
        } = self.scene;
        let verdict = match winner.map(|id| &players[id]) {
            _ if !self.scene.round_over => return None,
            Some(actor) => Line::from_iter([
                badge(actor.seat),
                Span::styled(format!(" {}", actor.name), theme::name(actor.seat)),
                Span::raw(" won the round"),
            ]),
            None if players.iter().all(|actor| actor.fate.is_some()) => "Nobody survived".into(),
            None => "Nobody won".into(),
        };
        let invitation = format!("Waiting for a player on {}", self.view.address);
        let invitation = self
            .waiting
            .then(|| Line::styled(invitation, theme::WARNING));
        Some((
            format!("Round {round}"),
            [verdict].into_iter().chain(invitation).collect(),
        ))
    }
}
