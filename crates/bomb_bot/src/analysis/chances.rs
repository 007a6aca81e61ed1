//! Each player's chance to win the round and the game, if all play equally well from here on.

use bomb_rules::record::{Cause, Scene};
use bomb_rules::{PlayerId, STONE_POINTS};
use grid_core::Bitboard;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::forecast::TICKS;

// These were fitted to games between equal bots: see `docs/bomb-bot.md`.

/// The share of rounds that nobody survives.
const DRAW: f32 = 0.18;
/// The same, once the players who can last longest are due to die in one tick.
const DRAW_WHEN_DUE: f32 = 0.95;
/// How steeply a player's strength falls with its risk of a trap.
const STEEPNESS: f32 = 1.5;
/// Each tick that a doomed player has left multiplies its strength by this.
const LAST_TICKS: f32 = 8.0;
/// The standard deviation of a player's points, in stones, for the square root of the stones left.
const POINTS_SPREAD: f32 = 0.6;

/// The number of ways in which the rest of the game is imagined.
const FUTURES: usize = 2000;
/// Rounds beyond so many more are left out, to bound the time.
const MOST_ROUNDS_AHEAD: u32 = 1000;

/// How a player stands in a round.
#[derive(Clone, Copy)]
pub(super) enum Prospects {
    Dead,
    /// It can keep out of the flames for only so many ticks.
    Doomed(usize),
    /// No bombs are falling, and it has this risk of being trapped.
    Dry(f32),
    /// Bombs are falling, and it has this risk of dying soon.
    InRain(f32),
}

impl Prospects {
    /// The living share the round in proportion to this.
    fn strength(self) -> f32 {
        let doomed = |ticks: usize| LAST_TICKS.powi(ticks as i32 - TICKS as i32 - 2);
        match self {
            Self::Dead => 0.0,
            Self::Doomed(ticks) => doomed(ticks),
            Self::Dry(risk) => (1.0 - risk).powf(STEEPNESS).max(doomed(TICKS)),
            Self::InRain(risk) => (1.0 - risk).max(doomed(TICKS)),
        }
    }
}

/// Each player's chance to be the round's survivor.
pub(super) fn in_round(prospects: &[Prospects]) -> Vec<f32> {
    let strengths: Vec<f32> = prospects.iter().map(|each| each.strength()).collect();
    let living = strengths.iter().filter(|&&strength| strength > 0.0).count();
    if living == 0 || prospects.len() == 1 {
        return vec![0.0; prospects.len()];
    }
    let total: f32 = strengths.iter().sum();
    let most = strengths.iter().copied().fold(0.0, f32::max);
    let is_due =
        |each: &&Prospects| matches!(each, Prospects::Doomed(_)) && each.strength() == most;
    // With no bombs falling, a player who is far ahead of the rest is unlikely to die with them.
    let evenness =
        (4.0 * most * (total - most) / (total * total)).max(f32::from(2.0 * most < total));
    let draw = match prospects.iter().filter(is_due).count() {
        0 | 1
            if living > 1
                && prospects
                    .iter()
                    .any(|each| matches!(each, Prospects::InRain(_))) =>
        {
            DRAW
        }
        0 | 1 => DRAW * evenness,
        _ => DRAW_WHEN_DUE,
    };
    let share = |strength| (1.0 - draw) * strength / total;
    strengths.into_iter().map(share).collect()
}

/// How a player ends one imagined game, but for the present round's win.
#[derive(Clone, Copy)]
struct Future {
    wins: u32,
    /// Its luck with the stones that are left, in standard deviations.
    luck: f32,
}

/// The rounds after the present one, imagined many times over.
pub(super) struct Futures {
    /// Those who have not left. A server ranks a bot that leaves last.
    players: Vec<PlayerId>,
    /// For each imagined game, the future of each of them.
    games: Vec<Vec<Future>>,
    /// The stones of those rounds.
    stones: f32,
}

impl Futures {
    /// They hold until the round of `scene` ends, or a player leaves.
    pub fn new(scene: &Scene) -> Self {
        let stays = |&id: &PlayerId| {
            scene.players[id]
                .fate
                .is_none_or(|fate| fate.cause != Cause::Left)
        };
        let players: Vec<_> = (0..scene.players.len()).filter(stays).collect();
        let count = players.len().max(1);
        let rounds = scene
            .game
            .rounds
            .saturating_sub(scene.round)
            .min(MOST_ROUNDS_AHEAD);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut games = Vec::new();
        while games.len() < FUTURES {
            // The sum of three such numbers is close to a standard normal one.
            let mut luck = || (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
            let mut game: Vec<Future> = (0..count)
                .map(|_| Future {
                    wins: 0,
                    luck: luck(),
                })
                .collect();
            for _ in 0..rounds {
                game[rng.random_range(0..count)].wins += u32::from(rng.random::<f32>() >= DRAW);
            }
            // Each player gets each future in turn, so that equals have exactly equal chances.
            for _ in 0..count {
                game.rotate_left(1);
                games.push(game.clone());
            }
        }
        let stones = rounds as f32 * scene.game.arena.field().stones().count() as f32;
        Self {
            players,
            games,
            stones,
        }
    }

    /// Each player's chance to rank first, by wins and then points. Those who tie share it.
    pub fn chances(&self, scene: &Scene, in_round: &[f32]) -> Vec<f32> {
        let is_decided = in_round
            .iter()
            .all(|&chance| chance == 0.0 || chance == 1.0);
        let present = if is_decided {
            0
        } else {
            scene.field.stones().count()
        };
        let per_player = (self.stones + present as f32) * 2.0 / self.players.len() as f32;
        // The least spread settles a tie by lot.
        let spread = (POINTS_SPREAD * STONE_POINTS as f32 * per_player.sqrt()).max(1.0);
        let draw = 1.0 - in_round.iter().sum::<f32>();
        let mut chances = vec![0.0_f64; in_round.len()];
        for game in &self.games {
            let standing = |(id, future): (PlayerId, &Future), extra_win: u32| {
                let actor = &scene.players[id];
                let wins = actor.wins.saturating_add(future.wins + extra_win);
                (wins, actor.score as f32 + spread * future.luck)
            };
            let better = |a, b| {
                if standing(b, 0) > standing(a, 0) {
                    b
                } else {
                    a
                }
            };
            let players = self.players.iter().copied().zip(game);
            let Some(leader @ (leader_id, _)) = players.clone().reduce(better) else {
                break;
            };
            chances[leader_id] += f64::from(draw);
            for player @ (id, _) in players {
                let overtakes = standing(player, 1) > standing(leader, 0);
                chances[if overtakes { id } else { leader_id }] += f64::from(in_round[id]);
            }
        }
        let mean = |sum: f64| (sum / self.games.len() as f64).clamp(0.0, 1.0) as f32;
        chances.into_iter().map(mean).collect()
    }
}
