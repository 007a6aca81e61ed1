//! The time that `bomb_bot` takes to decide, over all the states of a seeded round.
//!
//! `cargo bench --bench bomb_bot`

use std::fs;

use bomb_bot::{Bot, Level};
use bomb_rules::wire::{Message, State};
use bomb_rules::{Command, Driver, Map, Round};
use criterion::{Criterion, Throughput};
use gridarena_tests::project_file;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn answer(bot: &mut Bot, state: State) -> Command {
    bot.observe(Message::State(Box::new(state)));
    bot.decide().expect("a state gets an answer")
}

/// What a bot of `level` saw and did in a round against medium ones.
fn recorded_round(map: &Map, players: usize, level: Level) -> Vec<(State, Command)> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut driver = Driver::new(Round::new(map, players, &mut rng));
    let level_of = |id| if id == 0 { level } else { Level::Medium };
    let mut bots: Vec<Bot> = (0..players).map(|id| Bot::new(level_of(id), 0)).collect();
    let mut record = Vec::new();
    let mut is_on = true;
    while is_on && driver.round().players()[0].alive {
        let blasts = driver.play_tick(&mut rng, |round, id| {
            let command = answer(&mut bots[id], State::of(round, id));
            record.extend((id == 0).then(|| (State::of(round, 0), command)));
            command
        });
        is_on = blasts.is_some();
    }
    record
}

fn decisions(criterion: &mut Criterion) {
    let load = |name| {
        let bytes = fs::read(project_file(&format!("maps/bomb/{name}.map")));
        Map::parse(&bytes.expect("the map is there")).expect("the map loads")
    };
    let arena = load("arena");
    let raining = Map::from_fn(1, arena.size(), |cell| arena.tile(cell));
    let scenes = [
        ("duel", load("duel"), 2),
        ("sudden_death", raining, 4),
        ("crowd", load("crowd"), 40),
    ];
    for (scene, map, players) in scenes {
        let mut group = criterion.benchmark_group(scene);
        group.sample_size(10);
        for (name, level) in [("medium", Level::Medium), ("hard", Level::Hard)] {
            let record = recorded_round(&map, players, level);
            group.throughput(Throughput::Elements(record.len() as u64));
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    let mut bot = Bot::new(level, 0);
                    for (state, command) in &record {
                        assert_eq!(answer(&mut bot, state.clone()), *command);
                    }
                });
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    decisions(&mut criterion);
    criterion.final_summary();
}
