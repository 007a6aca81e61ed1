//! Teaches the network by temporal differences, from sudden deaths that it plays against itself.

use bomb_rules::wire::State;
use bomb_rules::{Bomb, Command, Driver, FUSE, Map, Round, Tile};
use grid_core::{Point, Size};
use neural::Adam;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::features::{Afterstate, FEATURES, FeatureExtractor};
use super::network::Network;
use super::policy::{evaluate, rival};
use crate::hard::best;
use crate::hard::view::View;
use crate::situation::{ME, Situation};

const SAMPLES_PER_GENERATION: usize = 30_000;
const PASSES: usize = 3;
const BATCH: usize = 128;
/// Rain spares occupied cells, so a player who is walled into one would live for ever.
const LONGEST_ROUND: u32 = 150;
/// A death one tick later counts for this much.
const DISCOUNT: f32 = 0.88;
/// The share of a target that comes from what really followed, not from the next estimate.
const TRACE: f32 = 0.5;
/// The most that a careless agent misjudges a risk by.
const MOST_NOISE: f32 = 0.05;

/// An afterstate, and the risk that it turned out to have.
struct Sample {
    afterstate: Afterstate,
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
        let network = Network::from_fn(FEATURES, |_| rng.random_range(-0.25..0.25));
        Self {
            network,
            optimiser: Adam::default(),
            rng,
        }
    }

    /// Plays some rounds and learns from them. Returns the mean number of ticks that a player lived.
    pub fn run_generation(&mut self, learning_rate: f32) -> f32 {
        let (mut samples, mut lives) = (Vec::new(), 0);
        while samples.len() < SAMPLES_PER_GENERATION {
            for life in self.play_round() {
                lives += 1;
                samples.extend(self.samples_from(life));
            }
        }
        for _ in 0..PASSES {
            samples.shuffle(&mut self.rng);
            samples
                .chunks_exact(BATCH)
                .for_each(|batch| self.learn(batch, learning_rate));
        }
        samples.len() as f32 / lives as f32
    }

    /// The network's file.
    pub fn file(&self) -> Vec<u8> {
        self.network.clone().into_bytes()
    }

    /// The network's weights as text, layer by layer.
    #[deprecated = "the bot reads `file`"]
    pub fn weights(&self) -> String {
        let mut network = self.network.clone();
        let weights = network.layers().into_iter().flatten();
        weights.map(|weight| format!("{weight:.4}\n")).collect()
    }

    /// Each player's afterstates. The survivor plays on, so that every life ends in a death.
    fn play_round(&mut self) -> Vec<Vec<Afterstate>> {
        let rng = &mut self.rng;
        let map = random_map(rng);
        let count = rng.random_range(2..=3).min(map.spawns().count());
        let driver = Driver::new(Round::new(&map, count, rng)).to_the_last_death();
        let mut agents: Vec<Agent> = (0..count).map(|_| Agent::new(rng)).collect();
        let mut noise = ChaCha8Rng::from_rng(rng);
        let round = driver.play(LONGEST_ROUND, rng, |round, id| {
            agents[id].answer(State::of(round, id), &self.network, &mut noise)
        });
        let lives = agents.into_iter().zip(round.players());
        lives
            .filter(|(_, player)| !player.alive)
            .map(|(agent, _)| agent.afterstates)
            .collect()
    }

    fn samples_from(&self, life: Vec<Afterstate>) -> impl Iterator<Item = Sample> {
        let mut risk = 1.0;
        life.into_iter().rev().map(move |afterstate| {
            let sample = Sample { afterstate, risk };
            risk = DISCOUNT * (TRACE * risk + (1.0 - TRACE) * afterstate.risk(&self.network));
            sample
        })
    }

    fn learn(&mut self, batch: &[Sample], learning_rate: f32) {
        let mut gradient = Network::zero(FEATURES);
        for Sample { afterstate, risk } in batch {
            if afterstate.hazard < 1.0 {
                afterstate.add_error(&self.network, *risk, &mut gradient);
            }
        }
        let layers = self.network.layers().into_iter().zip(gradient.layers());
        self.optimiser.step(layers, learning_rate);
    }
}

/// One player of a training round.
struct Agent {
    aggression: f32,
    noise: f32,
    seen: Option<(Situation, View)>,
    afterstates: Vec<Afterstate>,
}

impl Agent {
    /// Agents differ in temper and care, so that the network meets more than one kind of rival.
    fn new(rng: &mut impl Rng) -> Self {
        let (aggression, noise) = (
            rng.random_range(0.5..1.5),
            MOST_NOISE * rng.random::<f32>().powi(3),
        );
        Self {
            aggression,
            noise,
            seen: None,
            afterstates: Vec::new(),
        }
    }

    fn answer(&mut self, state: State, network: &Network, rng: &mut impl Rng) -> Command {
        let seen = self.seen.take();
        self.afterstates.extend(
            seen.as_ref()
                .map(|(_, view)| afterstate_reached(view, &state)),
        );
        let situation = Situation::after(state, seen.as_ref().map(|(situation, _)| situation));
        let view = View::of(&situation);
        let scores = evaluate(&view, network, self.aggression, 0.0).score;
        self.seen = Some((situation, view));
        best(scores, self.noise, rng)
    }
}

/// The afterstate that the commands led to from `view`, leaving out the rain that `state` shows too.
fn afterstate_reached(view: &View, state: &State) -> Afterstate {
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
    FeatureExtractor::new(view, rival, bombs).afterstate((ME, state.position - view.origin), moved)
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
