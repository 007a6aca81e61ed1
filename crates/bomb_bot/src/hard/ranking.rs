//! The game's ranking, which goes by wins and then by points, and what it asks of a round.

use bomb_rules::{PlayerId, STONE_POINTS};
use rustc_hash::FxHashMap;

use super::weights;
use crate::situation::{ME, Situation};

/// Rounds won and points, which rank the players in that order.
pub(crate) type Standing = (u32, u64);

/// What the ranking asks of the bot. The protocol does not say how many rounds are left, so any
/// round is taken to be possibly the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stakes {
    /// What it is worth to die with the last enemy, where a loss is -1 and a win is 1.
    pub draw: f32,
    /// Whether the points could decide the game, and the bot's lead in them is not safe.
    pub needs_points: bool,
}

impl Stakes {
    pub fn new(own: Standing, enemies: &[Standing]) -> Self {
        let Some(&(wins, points)) = enemies.iter().max() else {
            return Self::default();
        };
        let is_level = own.0 == wins;
        // In a crowd, a draw lets all those who are out catch up.
        let draw = match enemies.len() {
            1 if !is_level => 0.0,
            1 if own.1 > points => weights::DRAW,
            _ => -weights::DRAW,
        };
        Self {
            draw,
            needs_points: is_level && own.1 < points.saturating_add(weights::SAFE_LEAD),
        }
    }
}

/// The standings, as far as the states have shown them. The bot sees nothing while it is dead, so
/// they are exact only in a game of two.
#[derive(Default)]
pub(super) struct Scoreboard {
    standings: FxHashMap<PlayerId, Standing>,
    /// The only player alive after the last state.
    survivor: Option<PlayerId>,
}

impl Scoreboard {
    /// There is no situation once the bot's round has ended.
    pub fn observe(&mut self, situation: Option<&Situation>) {
        let Some(situation) = situation else {
            if let Some(winner) = self.survivor.take() {
                self.standings.entry(winner).or_default().0 += 1;
            }
            return;
        };
        for enemy in &situation.enemies {
            self.standings.entry(enemy.id).or_default();
        }
        for &owner in &situation.scorers {
            self.standings.entry(owner).or_default().1 += u64::from(STONE_POINTS);
        }
        self.survivor = match (situation.is_hit, &situation.enemies[..]) {
            (false, []) => Some(ME),
            (true, [enemy]) => Some(enemy.id),
            _ => None,
        };
    }

    pub fn stakes(&self) -> Stakes {
        let enemies = self.standings.iter().filter(|&(&id, _)| id != ME);
        let enemies: Vec<Standing> = enemies.map(|(_, &standing)| standing).collect();
        Stakes::new(
            self.standings.get(&ME).copied().unwrap_or_default(),
            &enemies,
        )
    }
}

#[cfg(test)]
mod tests {
    use bomb_rules::wire::State;
    use bomb_rules::{Command, Driver, Map, Round};
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn points_matter_only_while_the_wins_are_level() {
        let ahead = Stakes::new((1, 50), &[(1, 40)]);
        assert!(ahead.draw > 0.0 && ahead.needs_points);
        assert!(!Stakes::new((1, 500), &[(1, 40)]).needs_points);
        assert!(Stakes::new((1, 40), &[(1, 50)]).draw < 0.0);
        assert_eq!(Stakes::new((2, 0), &[(1, 40)]), Stakes::default());
    }

    #[test]
    fn the_states_show_the_standings_of_a_game_of_two() {
        let map = Map::parse(b"99\n1x7\np..#p#.").unwrap();
        let mut scoreboard = Scoreboard::default();
        let mut situation = None;
        let driver = Driver::new(Round::with_players_at(&map, map.spawns()));
        driver.play(20, &mut ChaCha8Rng::seed_from_u64(0), |round, id| {
            if id == 0 {
                situation = Some(Situation::after(State::of(round, 0), situation.as_ref()));
                scoreboard.observe(situation.as_ref());
            }
            [Command::Wait, Command::Bomb][id]
        });
        scoreboard.observe(None);
        assert_eq!(
            [ME, 1].map(|id| scoreboard.standings[&id]),
            [(1, 0), (0, 20)]
        );
    }
}
