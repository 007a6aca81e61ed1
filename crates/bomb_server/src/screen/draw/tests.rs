use std::sync::Arc;

use bomb_rules::record::{self, Entrant, Entry, Say, Scene, Standing, Step, Tick};
use bomb_rules::{Bomb, Command, Death, Map, Tile};
use grid_core::{Direction, Point, Size};
use ratatui::backend::TestBackend;

use super::*;
use crate::maps::NamedMap;
use crate::options::USUAL_TICK;
use crate::pace::Pace;
use crate::screen::catalogue::Listed;
use crate::screen::{Kind, Seated};

const NAMES: [&str; 3] = ["Ada", "世界世界世界世界世界", "Eve"];

fn small_map() -> Map {
    Map::parse(b"40\n3x6\n++++++\npp.#p_\n+#+..+\n").unwrap()
}

/// 38 by 38, with 40 spawns in its corners and along its last row.
fn large_map() -> Map {
    Map::from_fn(40, Size::new(38, 38), |cell| match (cell.row, cell.col) {
        (37, _) | (0, 0 | 37) => Tile::Spawn,
        _ => Tile::Stone,
    })
}

fn opening(arena: Map) -> Scene {
    let entrant = |(seat, at): (usize, Point)| Entrant {
        name: NAMES[seat % 3].into(),
        seat,
        wins: 2,
        score: 30,
        at,
    };
    let players = arena.spawns().enumerate().map(entrant).collect();
    let map = "maps/\x1btest.map".into();
    let mut scene = Scene::new(record::Game {
        version: 1,
        map,
        arena,
        seed: 7,
        rounds: 6,
        tick_ms: 250,
    });
    scene.apply(&Entry::Round { round: 3, players });
    scene
}

/// Ada stands on a bomb, another lies beside her neighbour, and Eve burns.
fn battle() -> Scene {
    let mut scene = opening(small_map());
    let bomb = |col, fuse| Bomb {
        position: Point::new(1, col),
        fuse,
        owner: Some(0),
    };
    scene.apply(&Entry::Tick(Tick {
        tick: 20,
        players: vec![Step {
            id: 1,
            at: Point::new(1, 1),
            command: Command::Move(Direction::Left),
            json: false,
        }],
        bombs: vec![bomb(0, 5), bomb(2, 3), bomb(5, 1)],
        flames: vec![Point::new(1, 4), Point::new(1, 5)],
        deaths: vec![Death {
            player: 2,
            by: Some(0),
        }],
        says: vec![Say {
            id: 0,
            text: "got \x1b[31myou".into(),
        }],
        scores: vec![40, 30, 30],
        ..Tick::default()
    }));
    scene
}

fn playing(scene: Scene) -> Page {
    Page::Game {
        scene,
        paused: false,
        waiting: false,
    }
}

fn results(mut scene: Scene) -> Page {
    let standing = |(rank, actor): (usize, &record::Actor)| Standing {
        rank,
        name: actor.name.clone(),
        seat: actor.seat,
        wins: 4,
        score: 120,
    };
    let standings = scene.players.iter().enumerate().map(standing).collect();
    scene.apply(&Entry::GameEnd { standings });
    Page::Results(scene)
}

fn render(shown: &Page, width: u16, height: u16, colour: bool) -> Buffer {
    let map = Arc::new(NamedMap::new("small", small_map()));
    let menu = Menu::new(
        [Listed {
            name: map.name.clone(),
            map: Ok(Arc::clone(&map)),
        }]
        .into(),
        &map,
    );
    let view = View {
        page: shown.clone(),
        address: "127.0.0.1:54321".parse().unwrap(),
        map,
        pace: Pace {
            interval: USUAL_TICK,
            lockstep: false,
        },
        rounds: 6,
        players: vec![Seated {
            ticket: 0,
            seat: 0,
            name: "Ada".into(),
            kind: Kind::Human,
        }],
        bots_expected: 1,
        starts_with: Some(3),
        countdown: None,
        notice: None,
    };
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal
        .draw(|frame| {
            page(&view, &menu, Duration::ZERO, frame.buffer_mut());
            if !colour {
                theme::drain_colour(frame.buffer_mut());
            }
        })
        .unwrap();
    terminal.backend().buffer().clone()
}

fn assert_shows(shown: &Page, (width, height): (u16, u16), parts: &[&str]) {
    let buffer = render(shown, width, height, false);
    let row = |cells: &[ratatui::buffer::Cell]| {
        String::from_iter(cells.iter().map(|cell| cell.symbol())) + "\n"
    };
    let text: String = buffer.content.chunks(width.into()).map(row).collect();
    assert!(!text.contains('\x1b'));
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn the_lobby_has_the_address_the_seats_the_maps_and_the_keys() {
    let parts = [
        "Bots connect to 127.0.0.1:54321",
        "--listen 0.0.0.0:54321",
        "A  Ada        keyboard",
        "bot starting",
        "·· free",
        "● small",
        "3 × 6, seats 3",
        "starts when 3 have joined",
        "H give up seat",
        "K kick",
        "Q quit",
    ];
    assert_shows(&Page::Lobby, (80, 24), &parts);
}

#[test]
fn a_game_can_be_read_with_no_colour() {
    let board = ["████████████", "A5B◂●3▒▒†C**", "██▒▒██    ██"];
    assert_shows(&playing(battle()), (44, 24), &board);
    let around = [
        "Round 3/6",
        "sudden death in 0:05",
        "A  Ada          2    40",
        "†C Eve          2    30",
        "Ada: got ?[31myou",
        "Eve got bombed by Ada",
        "←↑↓→ move  Backspace bomb  Space/P pause  F5 restart  Esc lobby  Q quit",
    ];
    assert_shows(&playing(battle()), (80, 24), &around);
}

#[test]
fn colour_is_all_that_no_colour_takes_away() {
    let [rich, plain] = [true, false].map(|colour| render(&playing(battle()), 80, 24, colour));
    assert!(rich.content.iter().any(|cell| cell.fg == theme::player(1)));
    for (rich, plain) in rich.content.iter().zip(&plain.content) {
        assert_eq!(
            (plain.symbol(), plain.fg, plain.bg),
            (rich.symbol(), Color::Reset, Color::Reset)
        );
    }
}

#[test]
fn sudden_death_pauses_and_round_ends_are_announced() {
    let mut scene = battle();
    scene.sudden_death = true;
    let paused = Page::Game {
        scene: scene.clone(),
        paused: true,
        waiting: false,
    };
    assert_shows(&paused, (80, 24), &["SUDDEN DEATH", "PAUSED"]);
    scene.apply(&Entry::RoundEnd { winner: Some(0) });
    let waiting = Page::Game {
        scene,
        paused: false,
        waiting: true,
    };
    assert_shows(
        &waiting,
        (80, 24),
        &[
            "Ada won the round",
            "Waiting for a player on 127.0.0.1:54321",
        ],
    );
}

#[test]
fn a_large_map_shrinks_and_then_says_what_it_needs() {
    let mut scene = opening(large_map());
    scene.tick = 10;
    let page = playing(scene);
    assert_shows(
        &page,
        (100, 40),
        &["A ▒▒▒▒", "▒▒▒▒B ", "C D E F ", "l m n ", "and 9 more"],
    );
    assert_shows(
        &page,
        (80, 24),
        &["A▒▒▒▒", "CDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn"],
    );
    assert_shows(&page, (80, 20), &["too small", "62 × 21"]);
}

#[test]
fn a_long_label_is_shown_whole_where_there_is_room() {
    let mut scene = battle();
    scene.players[0].name = "ada-second-attempt".into();
    assert_shows(
        &playing(scene.clone()),
        (100, 24),
        &["A  ada-second-attempt   2    40"],
    );
    assert_shows(
        &results(scene),
        (80, 24),
        &["A  ada-second-attempt    4     120"],
    );
}

#[test]
fn the_end_screen_has_the_standings() {
    let parts = [
        "Ada won!",
        " 1. A  Ada           4     120",
        " 3. C  Eve",
        "Enter play again",
        "Q quit",
    ];
    assert_shows(&results(battle()), (80, 24), &parts);
    assert_shows(&results(opening(large_map())), (80, 24), &["and 26 more"]);
}

#[test]
fn no_window_is_too_small_or_too_odd_to_draw_in() {
    let mut over = battle();
    over.apply(&Entry::RoundEnd { winner: None });
    let scenes = [opening(small_map()), opening(large_map()), over];
    let pages = scenes
        .into_iter()
        .flat_map(|scene| [playing(scene.clone()), results(scene)]);
    for page in pages.chain([Page::Lobby]) {
        for width in [0, 1, 2, 7, 23, 24, 25, 30, 36, 48, 62, 73, 200] {
            for height in [0, 1, 2, 3, 4, 5, 6, 9, 14, 21, 45] {
                assert_eq!(
                    render(&page, width, height, true).area,
                    Rect::new(0, 0, width, height)
                );
            }
        }
    }
}
