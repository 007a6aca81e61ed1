//! Teaches the network by temporal differences, from sudden deaths that it plays against itself.

use bomb_rules::wire::State;
use bomb_rules::{Bomb, Command, FUSE, Map, Round, Tile};
use grid_core::{Point, Size};
use neural::Adam;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::features::{Describer, Stance};
use super::{Network, rival, scores};
use crate::hard::best;
use crate::hard::view::View;
use crate::situation::{ME, Situation};

const LESSONS_PER_GENERATION: usize = 30_000;
const PASSES: usize = 3;
const BATCH: usize = 128;
/// Rain spares occupied cells, so a player who is walled into one would live for ever.
const LONGEST_ROUND: u32 = 150;
/// A death one tick later counts for this much.
const DISCOUNT: f32 = 0.88;
/// The share of a target that comes from what really followed, not from the next estimate.
const TRACE: f32 = 0.5;
/// The most that a careless pupil misjudges a risk by.
const MOST_NOISE: f32 = 0.05;

/// A stance, and the risk that it turned out to have.
struct Lesson {
    stance: Stance,
    risk: f32,
}

/// Trains the network that the hard level uses in sudden death.
pub struct Trainer {
    network: Network,
    optimiser: Adam,
    rng: ChaCha8Rng,
}

impl Trainer {
    /// A trainer whose network knows nothing.
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let network = Network::random(&mut rng);
        Self {
            network,
            optimiser: Adam::default(),
            rng,
        }
    }

    /// Plays some rounds and learns from them. Returns the mean number of ticks that a player lived.
    pub fn run_generation(&mut self, learning_rate: f32) -> f32 {
        let (mut lessons, mut lives) = (Vec::new(), 0);
        while lessons.len() < LESSONS_PER_GENERATION {
            for life in self.play_round() {
                lives += 1;
                lessons.extend(self.lessons_from(life));
            }
        }
        for _ in 0..PASSES {
            lessons.shuffle(&mut self.rng);
            lessons
                .chunks_exact(BATCH)
                .for_each(|batch| self.learn(batch, learning_rate));
        }
        lessons.len() as f32 / lives as f32
    }

    /// The network's weights as text.
    pub fn weights(&self) -> String {
        self.network.to_string()
    }

    /// Each player's stances. The survivor plays on, so that every life ends in a death.
    fn play_round(&mut self) -> Vec<Vec<Stance>> {
        let rng = &mut self.rng;
        let map = random_map(rng);
        let count = rng.random_range(2..=3).min(map.spawns().count());
        let mut round = Round::new(&map, count, rng);
        let mut pupils: Vec<Pupil> = (0..count).map(|_| Pupil::new(rng)).collect();
        let mut commands = vec![Command::Wait; count];
        while round.living().next().is_some() && round.tick() < LONGEST_ROUND {
            round.begin_tick(rng);
            round.run_commands(&commands, rng);
            for (id, _) in round.living() {
                commands[id] = pupils[id].answer(State::of(&round, id), &self.network, rng);
            }
            round.burn_fuses();
        }
        let lives = pupils.into_iter().zip(round.players());
        lives
            .filter(|(_, player)| !player.alive)
            .map(|(pupil, _)| pupil.stances)
            .collect()
    }

    fn lessons_from(&self, life: Vec<Stance>) -> impl Iterator<Item = Lesson> {
        let mut risk = 1.0;
        life.into_iter().rev().map(move |stance| {
            let lesson = Lesson { stance, risk };
            risk = DISCOUNT * (TRACE * risk + (1.0 - TRACE) * stance.risk(&self.network));
            lesson
        })
    }

    fn learn(&mut self, batch: &[Lesson], learning_rate: f32) {
        let mut gradient = Network::ZERO;
        for Lesson { stance, risk } in batch.iter().filter(|lesson| lesson.stance.hazard < 1.0) {
            // The slope of the cross-entropy between the whole risk and its target.
            let slope = |output: f32| {
                let estimate = stance.hazard + (1.0 - stance.hazard) * output;
                (estimate - risk) * output / estimate.max(f32::MIN_POSITIVE)
            };
            self.network
                .backpropagate(&stance.features, slope, &mut gradient);
        }
        self.optimiser
            .step(self.network.parts().zip(gradient.parts()), learning_rate);
    }
}

/// One player of a training round.
struct Pupil {
    aggression: f32,
    noise: f32,
    seen: Option<(Situation, View)>,
    stances: Vec<Stance>,
}

impl Pupil {
    /// Pupils differ in temper and care, so that the network meets more than one kind of rival.
    fn new(rng: &mut impl Rng) -> Self {
        let (aggression, noise) = (
            rng.random_range(0.5..1.5),
            MOST_NOISE * rng.random::<f32>().powi(3),
        );
        Self {
            aggression,
            noise,
            seen: None,
            stances: Vec::new(),
        }
    }

    fn answer(&mut self, state: State, network: &Network, rng: &mut impl Rng) -> Command {
        let seen = self.seen.take();
        self.stances
            .extend(seen.as_ref().map(|(_, view)| stance_taken(view, &state)));
        let situation = Situation::after(state, seen.as_ref().map(|(situation, _)| situation));
        let view = View::of(&situation);
        let scores = scores(&view, network, self.aggression);
        self.seen = Some((situation, view));
        best(scores, self.noise, rng)
    }
}

/// The stance that the commands led to from `view`, leaving out the rain that `state` shows too.
fn stance_taken(view: &View, state: &State) -> Stance {
    let rival = rival(view);
    let moved = rival.and_then(|rival| state.others.iter().find(|&&(id, _)| id == rival.id));
    let players = [(ME, state.position)].into_iter().chain(moved.copied());
    let has_laid = |&(_, cell): &(_, Point)| {
        state
            .field
            .bombs()
            .iter()
            .any(|bomb| bomb.fuse == FUSE && bomb.position == cell)
    };
    let bombs = players
        .filter(has_laid)
        .map(|(id, cell)| Bomb::new(cell - view.origin, Some(id)));
    let moved = moved.map(|&(id, cell)| (id, cell - view.origin));
    Describer::new(view, rival, bombs).stance((ME, state.position - view.origin), moved)
}

/// Open ground, a lattice of pillars or a maze, on which sudden death starts at once.
fn random_map(rng: &mut impl Rng) -> Map {
    let size = Size::new(rng.random_range(5..=15), rng.random_range(6..=19));
    let has_pillars = rng.random_bool(0.5);
    let wall_share = rng.random_range(-0.1..0.38_f64).max(0.0);
    Map::from_fn(0, size, |cell| {
        let is_wall = match (cell.row % 2, cell.col % 2) {
            (1, 1) if has_pillars => rng.random_bool(0.9),
            (0, 0) if has_pillars => false,
            _ => rng.random_bool(wall_share),
        };
        if is_wall { Tile::Wall } else { Tile::Spawn }
    })
}
