//! Plays a round in this process, with functions for players.

use rand::Rng;

use crate::{Blasts, Command, PlayerId, Round};

/// A round, and the commands that its players have given for the next tick.
///
/// It asks each living player for a command at the point where a server sends the states, so a bot
/// plays here as it would on a server in lockstep.
///
/// ```
/// use bomb_rules::{Command, Driver, Map, Round};
/// use rand::SeedableRng;
///
/// let map = Map::parse(b"100\n1x5\np...p\n")?;
/// let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
/// let driver = Driver::new(Round::new(&map, 2, &mut rng));
/// let round = driver.play(50, &mut rng, |_round, id| [Command::Bomb, Command::Wait][id]);
/// assert_eq!((round.tick(), round.winner()), (7, Some(1)));
/// # Ok::<(), bomb_rules::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver {
    round: Round,
    commands: Vec<Command>,
}

impl Driver {
    /// Everyone waits in the next tick of `round`, having seen no state yet.
    pub fn new(round: Round) -> Self {
        Self {
            commands: vec![Command::Wait; round.players().len()],
            round,
        }
    }

    /// The round as it stands.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Plays a tick, with each living player's `answer` to its state kept for the next.
    /// Gives `None` if the round ended in this tick, so that nobody was asked.
    pub fn play_tick(
        &mut self,
        rng: &mut impl Rng,
        mut answer: impl FnMut(&Round, PlayerId) -> Command,
    ) -> Option<Blasts> {
        self.round.begin_tick(rng);
        self.round.run_commands(&self.commands, rng);
        if self.round.is_over() {
            self.round.burn_last_fuses();
            return None;
        }
        for (id, _) in self.round.living() {
            self.commands[id] = answer(&self.round, id);
        }
        Some(self.round.burn_fuses())
    }

    /// Plays until the round ends, or to the end of `last_tick`.
    pub fn play(
        mut self,
        last_tick: u32,
        rng: &mut impl Rng,
        mut answer: impl FnMut(&Round, PlayerId) -> Command,
    ) -> Round {
        while self.round.tick() < last_tick && self.play_tick(rng, &mut answer).is_some() {}
        self.round
    }
}
