//! Drawn positions. `M` is the bot, `E` an enemy, and a digit a bomb with that fuse in text.

use bomb_bot::{Bot, Level};
use bomb_rules::wire::{Message, State};
use bomb_rules::{Bomb, Command, Driver, Map, Round, Tile};
use grid_core::{Bitboard, Direction, Point, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SOUND: [Level; 2] = [Level::Medium, Level::Hard];
const SEEDS: u64 = 8;
const RIGHT: Command = Command::Move(Direction::Right);

struct Picture(Vec<&'static [u8]>);

impl Picture {
    fn new(rows: &'static str) -> Self {
        Self(rows.split_whitespace().map(str::as_bytes).collect())
    }

    fn size(&self) -> Size {
        Size::new(self.0.len(), self.0[0].len())
    }

    fn at(&self, cell: Point) -> u8 {
        self.0[cell.row as usize][cell.col as usize]
    }

    fn cells_of(&self, symbol: u8) -> impl Iterator<Item = Point> {
        self.size()
            .points()
            .filter(move |&cell| self.at(cell) == symbol)
    }

    /// The round without the bombs. The bot is player 0.
    fn round(&self, tick_limit: u32) -> Round {
        let tile = |cell| Tile::from_symbol(self.at(cell).into()).unwrap_or(Tile::Grass);
        let map = Map::from_fn(tick_limit, self.size(), tile);
        Round::with_players_at(&map, self.cells_of(b'M').chain(self.cells_of(b'E')))
    }

    /// The answer for each seed.
    fn answers(&self, level: Level) -> Vec<Command> {
        let mut state = State::of(&self.round(u32::MAX), 0);
        for fuse in 1..=5 {
            for position in self.cells_of(b'0' + fuse) {
                state.field.lay(Bomb {
                    position,
                    fuse,
                    owner: None,
                });
            }
        }
        (0..SEEDS)
            .map(|seed| answer(&mut Bot::new(level, seed), state.clone()))
            .collect()
    }
}

fn answer(bot: &mut Bot, state: State) -> Command {
    bot.observe(Message::State(Box::new(state)));
    bot.decide().unwrap()
}

/// Plays for at most `ticks` ticks. A player with no level stands still.
fn play(round: Round, levels: &[Level], seed: u64, ticks: u32) -> Round {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut bots: Vec<Bot> = levels
        .iter()
        .map(|&level| Bot::new(level, rng.random()))
        .collect();
    Driver::new(round).play(ticks, &mut rng, |round, id| match bots.get_mut(id) {
        Some(bot) => answer(bot, State::of(round, id)),
        None => Command::Wait,
    })
}

#[test]
fn it_escapes_a_chain() {
    // The younger bomb goes off with the older one, right after the next move.
    let picture = Picture::new("2.4.M.");
    for level in SOUND {
        assert_eq!(picture.answers(level), [RIGHT; SEEDS as usize]);
    }
}

#[test]
fn it_escapes_a_chain_that_starts_out_of_the_search_window() {
    let picture = Picture::new("..2.4.4.4.4.4.4.M.............#");
    assert_eq!(picture.answers(Level::Hard), [RIGHT; SEEDS as usize]);
    let picture = Picture::new("#.............M.4.4.4.4.4.4.2..");
    assert_eq!(
        picture.answers(Level::Hard),
        [Command::Move(Direction::Left); SEEDS as usize]
    );
}

#[test]
fn it_bombs_only_with_a_way_out() {
    for level in SOUND {
        assert!(!Picture::new("#M..").answers(level).contains(&Command::Bomb));
        assert!(
            !Picture::new("#M..E")
                .answers(level)
                .contains(&Command::Bomb)
        );
        assert_eq!(
            Picture::new("#M...").answers(level),
            [Command::Bomb; SEEDS as usize]
        );
    }
}

#[test]
fn it_seals_an_enemy_in_a_dead_end() {
    // The far cell is beyond a blast from the mouth, so the bot has to walk in first.
    let picture = Picture::new(
        "++++...
         E...M..
         ++++...",
    );
    for seed in 0..SEEDS {
        assert_eq!(
            play(picture.round(999), &[Level::Hard], seed, 16).winner(),
            Some(0)
        );
    }

    let picture = Picture::new(
        "++...
         E.M..
         ++...",
    );
    for seed in 0..SEEDS {
        let round = play(picture.round(999), &[Level::Hard, Level::Hard], seed, 12);
        assert_eq!(round.winner(), Some(0));
    }
}

#[test]
fn it_enters_a_corridor_only_if_no_enemy_can_close_it() {
    let alone = Picture::new(
        "....+++
         ...M..#
         ....+++",
    );
    assert_eq!(alone.answers(Level::Hard), [RIGHT; SEEDS as usize]);
    let watched = Picture::new(
        "...E+++
         ...M..#
         ....+++",
    );
    assert!(!watched.answers(Level::Hard).contains(&RIGHT));
}

#[test]
fn in_sudden_death_it_keeps_clear_of_a_flame_that_a_new_bomb_could_carry() {
    // Nothing threatens the bot yet, but a bomb that lands next to the 2 would reach it at once.
    let picture = Picture::new(
        "+++...+5+5+5
         2..M..++++++
         +++...+5+5+5",
    );
    let answers = picture.answers(Level::Hard);
    assert!(
        answers
            .iter()
            .all(|&answer| matches!(answer, Command::Move(way) if way != Direction::Left))
    );
}

#[test]
fn alone_it_clears_a_map_with_no_border_and_lives() {
    let picture = Picture::new(
        "M.##.#
         .+#+#+
         ###.##
         #+#+#.",
    );
    for (level, seed) in SOUND
        .into_iter()
        .flat_map(|level| (0..SEEDS).map(move |seed| (level, seed)))
    {
        let round = play(picture.round(999), &[level], seed, 150);
        assert!(
            round.players()[0].alive && round.field().stones().is_empty(),
            "{level:?} {seed}"
        );
    }
}

#[test]
fn it_digs_to_a_still_enemy() {
    let picture = Picture::new(
        "M.#####
         .+#+#+#
         ######.
         #+#+#.E",
    );
    for level in SOUND {
        assert_eq!(play(picture.round(999), &[level], 0, 80).winner(), Some(0));
    }
}

/// Once the middle is dug out, no pillar is missing and few dead ends are left.
#[test]
fn it_traps_a_careful_enemy_in_a_lattice_before_sudden_death() {
    let picture = Picture::new(
        "M..###.##
         ..#+.+#+#
         #.####.#.
         .+.+.+#+#
         ##.#.#.##
         #+#+.+.+.
         .#.####.#
         #+#+.+#..
         ##.###..E",
    );
    for seed in 0..SEEDS {
        let round = play(picture.round(176), &[Level::Hard, Level::Medium], seed, 175);
        assert_eq!(round.winner(), Some(0), "{seed}");
    }
}

/// No round gives such a stream, but a broken server may.
#[test]
fn it_answers_any_sequence_of_well_formed_states() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut bots = SOUND.map(|level| Bot::new(level, 0));
    for _ in 0..300 {
        let size = Size::new(rng.random_range(1..20), rng.random_range(1..20));
        let tiles = [
            Tile::Spawn,
            Tile::Spawn,
            Tile::Spawn,
            Tile::Wall,
            Tile::Stone,
        ];
        let kinds = rng.random_range(1..=tiles.len());
        let map = Map::from_fn(9, size, |_| tiles[rng.random_range(0..kinds)]);
        let players = rng.random_range(1..30).min(map.spawns().count());
        if players == 0 {
            continue;
        }
        let mut state = State::of(&Round::new(&map, players, &mut rng), 0);
        let share = rng.random::<f64>().powi(4);
        for position in map.spawns() {
            if rng.random_bool(share) {
                state.field.lay(Bomb {
                    position,
                    fuse: rng.random_range(1..=5),
                    owner: None,
                });
            }
        }
        for bot in &mut bots {
            let to = answer(bot, state.clone()).destination(state.position);
            assert!(size.contains(to) && map.tile(to) != Tile::Wall);
        }
    }
}

#[test]
fn equal_bots_with_equal_seeds_do_not_mirror_each_other() {
    let picture = Picture::new(
        "M..#######.####
         .+#+#+#+#+#+#+#
         .#############.
         #+#+#+#+#+#+#+.
         ####.#######..E",
    );
    let mirrors = |&seed: &u64| {
        let mut bots = [Bot::new(Level::Hard, seed), Bot::new(Level::Hard, seed)];
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let driver = Driver::new(picture.round(999));
        let round = driver.play(25, &mut rng, |round, id| {
            answer(&mut bots[id], State::of(round, id))
        });
        let stones = round.field().stones();
        stones
            .points()
            .all(|cell| stones.contains(Point::new(4, 14) - cell))
    };
    assert!((0..SEEDS).filter(mirrors).count() <= 2);
}

#[test]
fn each_simple_level_keeps_to_its_aim() {
    let picture = Picture::new(
        "##.......
         #.....M..
         ##......E",
    );
    let after = |level| {
        let mut bot = Bot::new(level, 0);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        Driver::new(picture.round(999)).play(60, &mut rng, |round, id| match id {
            0 => answer(&mut bot, State::of(round, 0)),
            _ => Command::Wait,
        })
    };
    assert_eq!(after(Level::Rusher).winner(), Some(0));
    let farmed = after(Level::Farmer);
    assert!(farmed.field().stones().is_empty() && !farmed.is_over());
    let hider = after(Level::Hider).players()[0];
    assert!(hider.points == 0 && hider.position.col <= 2);
}
