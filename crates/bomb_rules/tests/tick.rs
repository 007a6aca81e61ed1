//! The tick: a map and commands go in, and a state comes out.

use bomb_rules::{Bomb, Command, Death, Driver, FUSE, Field, Map, REACH, Round, STALEMATE_TICKS};
use grid_core::{Bitboard, Direction, Grid, Point, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A round on rows parted by blanks, with a player on each spawn in reading order.
fn round(tick_limit: i32, rows: &str) -> Round {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let file = format!(
        "{tick_limit}\n{}x{}\n{}",
        rows.len(),
        rows[0].len(),
        rows.join("\n")
    );
    let map = Map::parse(file.as_bytes()).unwrap();
    Round::with_players_at(&map, map.spawns())
}

/// Plays one script for each player, with the first letter of a command for each tick.
fn play(round: &mut Round, seed: u64, scripts: &[&str]) -> Vec<Death> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut deaths = Vec::new();
    for tick in 0..scripts[0].len() {
        let command = |script: &&str| {
            let starts = |command: &Command| command.word().starts_with(&script[tick..=tick]);
            Command::ALL.into_iter().find(starts).unwrap()
        };
        let commands: Vec<Command> = scripts.iter().map(command).collect();
        deaths.extend(
            round
                .play_tick(&commands, &mut rng)
                .into_iter()
                .flat_map(|blasts| blasts.deaths),
        );
    }
    deaths
}

#[test]
fn the_edge_walls_stones_bombs_and_players_block_a_move() {
    let mut round = round(99, "+p# .p.");
    play(&mut round, 0, &["ULRDWD", "WWWWBL"]);
    assert_eq!(round.players()[0].position, Point::new(0, 1));
    assert_eq!(round.players()[1].position, Point::new(1, 0));
}

#[test]
fn a_contested_cell_goes_to_either_player() {
    let first_wins = (0..200).filter(|&seed| {
        let mut round = round(99, "p.p");
        play(&mut round, seed, &["R", "L"]);
        round.players()[0].position.col == 1
    });
    assert!((70..130).contains(&first_wins.count()));
}

#[test]
fn the_fourth_move_after_a_bomb_is_the_last_that_saves() {
    assert_eq!(play(&mut round(99, "p..."), 0, &["BWRRR"]), []);
    let own_goal = Death {
        player: 0,
        by: Some(0),
    };
    assert_eq!(play(&mut round(99, "p..."), 0, &["BWWRR"]), [own_goal]);
}

#[test]
fn a_player_has_one_bomb_at_a_time() {
    let mut round = round(99, "p....");
    play(&mut round, 0, &["BRRRB"]);
    assert_eq!(round.field().bombs(), []);
    play(&mut round, 0, &["B"]);
    assert_eq!(round.field().bombs().len(), 1);
}

#[test]
fn a_stone_stops_an_arm_and_earns_points() {
    let mut round = round(99, "##p.# ++..+");
    play(&mut round, 0, &["BDRWW"]);
    assert_eq!(round.field().stones(), &Grid::from_picture("#.... ....."));
    assert_eq!(round.players()[0].points, 20);
}

#[test]
fn the_survivor_wins_before_its_own_bomb_goes_off() {
    let mut round = round(99, "p+p");
    play(&mut round, 0, &["BWWWWW", "WBWWWW"]);
    assert_eq!(round.winner(), Some(1));
}

#[test]
fn a_bomb_that_is_due_in_the_last_tick_still_scores() {
    let mut round = round(99, "p#+#p");
    play(&mut round, 0, &["BWWWWW", "WBWWWW"]);
    let points = Vec::from_iter(round.players().iter().map(|player| player.points));
    assert_eq!((points, round.winner()), (vec![10, 10], Some(1)));
}

#[test]
fn with_a_limit_below_one_the_stones_stay_and_bombs_fall_early() {
    for (limit, bombs) in [(0, [0, 0, 0, 1]), (-6, [1, 3, 5, 7])] {
        let mut round = round(limit, "p#+.........");
        let fallen = [(); 4].map(|()| {
            play(&mut round, 0, &["W"]);
            round.field().bombs().len()
        });
        assert_eq!((fallen, round.field().stones().count()), (bombs, 1));
    }
}

/// Plays to the end, with everyone idle but for a bomb of the first player's after `bomb_tick`.
fn play_out(round: Round, bomb_tick: u32) -> Round {
    let answer = |round: &Round, id| match (id, round.tick() == bomb_tick) {
        (0, true) => Command::Bomb,
        _ => Command::Wait,
    };
    Driver::new(round).play(100_000, &mut ChaCha8Rng::seed_from_u64(1), answer)
}

#[test]
fn a_round_that_sudden_death_cannot_end_is_drawn() {
    for (limit, rows) in [(10, "p+p"), (10, "+pp+.."), (10, "p"), (0, "p#p")] {
        let end = play_out(round(limit, rows), 0);
        let expected = (limit as u32 + STALEMATE_TICKS, None, true);
        assert_eq!(
            (end.tick(), end.winner(), end.is_over()),
            expected,
            "{rows}"
        );
    }
    let end = play_out(round(10, "p+p+p."), 0);
    assert!(end.is_stalemate() && end.living().count() == 2);
}

#[test]
fn a_walled_in_player_can_still_win_or_lose() {
    assert_eq!(play_out(round(10, "p+p."), 0).winner(), Some(0));
    let last_chance = 10 + STALEMATE_TICKS - 2;
    assert_eq!(play_out(round(10, "p+p"), last_chance).winner(), Some(1));
}

#[test]
fn a_blast_stops_on_a_stone_and_before_a_wall() {
    let field = round(99, "...#... .+.p... ...#... ...#...").field().clone();
    let picture = Grid::from_picture("...#... ..####. ...#... .......");
    assert_eq!(field.blast(Point::new(1, 3)), picture);
}

#[test]
fn a_leaver_ends_a_duel() {
    let mut round = round(99, "p.p");
    assert_eq!((round.is_over(), round.winner()), (false, None));
    round.kill(0);
    assert_eq!(round.winner(), Some(1));
}

#[test]
fn sudden_death_clears_the_stones_and_then_drops_bombs_on_free_cells() {
    let mut round = round(2, "p+#+p");
    play(&mut round, 0, &["W"]);
    assert_eq!(round.field().stones().count(), 1);
    play(&mut round, 0, &["WWWW"]);
    assert_eq!(
        (round.field().stones().count(), round.field().bombs().len()),
        (0, 0)
    );
    play(&mut round, 0, &["WW"]);
    let bomb = Bomb {
        position: Point::new(0, 2),
        fuse: FUSE - 2,
        owner: None,
    };
    assert_eq!(round.field().bombs(), [bomb]);
}

#[test]
fn a_chain_across_a_whole_map_needs_no_deep_stack() {
    let size = Size::new(128, 128);
    let mut field = Field::new(Grid::full(size), Grid::empty(size));
    for position in size.points() {
        field.lay(Bomb {
            position,
            fuse: 1,
            owner: None,
        });
    }
    field.burn_fuses(|hit| assert_eq!(hit.chain, 0));
    assert_eq!(field.bombs(), []);
}

/// The blast rule, written as plainly as it is stated.
struct NaiveField {
    floor: Vec<Point>,
    stones: Vec<Point>,
    bombs: Vec<Bomb>,
    hits: Vec<Point>,
}

impl NaiveField {
    fn burn_fuses(&mut self) {
        for position in self.bombs.clone().iter().map(|bomb| bomb.position) {
            if let Some(bomb) = self.bombs.iter_mut().find(|bomb| bomb.position == position) {
                bomb.fuse -= 1;
                if bomb.fuse == 0 {
                    self.explode(position);
                }
            }
        }
    }

    fn explode(&mut self, centre: Point) {
        self.bombs.retain(|bomb| bomb.position != centre);
        self.hits.push(centre);
        for direction in Direction::ALL {
            for cell in (1..=REACH).map(|distance| centre + direction.offset() * distance) {
                if self.stones.contains(&cell) {
                    self.stones.retain(|&stone| stone != cell);
                    self.floor.push(cell);
                    self.hits.push(cell);
                    break;
                }
                if !self.floor.contains(&cell) {
                    break;
                }
                self.hits.push(cell);
                if self.bombs.iter().any(|bomb| bomb.position == cell) {
                    self.explode(cell);
                }
            }
        }
    }
}

#[test]
fn blasts_agree_with_a_naive_twin() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let size = Size::new(6, 7);
    for _ in 0..500 {
        let floor = Grid::from_fn(size, |_| rng.random_bool(0.6));
        let stones = Grid::from_fn(size, |_| rng.random_bool(0.8)) - &floor;
        let mut field = Field::new(floor, stones);
        for _ in 0..14 {
            let position = Point::new(rng.random_range(0..6), rng.random_range(0..7));
            field.lay(Bomb {
                position,
                fuse: rng.random_range(1..=FUSE),
                owner: None,
            });
        }
        let mut naive = NaiveField {
            floor: field.floor().points().collect(),
            stones: field.stones().points().collect(),
            bombs: field.bombs().to_vec(),
            hits: Vec::new(),
        };
        let mut hits = Vec::new();
        for _ in 0..FUSE {
            field.burn_fuses(|hit| hits.push(hit.cell));
            naive.burn_fuses();
            assert_eq!((&hits, field.bombs()), (&naive.hits, &naive.bombs[..]));
        }
    }
}
