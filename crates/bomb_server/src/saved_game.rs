//! A game read back from its record up to some turn, to be played on from there.

use std::io::Read;

use bomb_rules::record::{self, Entry, Reader, RecordError, Scene, Tick};
use bomb_rules::{Command, Map, Round};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The most that is read of a record, packed or unpacked.
pub(crate) const MAX_RECORD_BYTES: usize = 256 << 20;

/// Why a game cannot be played on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum SavedGameError {
    #[error("cannot unpack it: {0}")]
    Gzip(std::io::Error),
    #[error("it unpacks to more than {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLong,
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("no round begins in it")]
    NoRound,
    #[error("there is no turn {wanted}: the last is {last}")]
    NoSuchTurn { wanted: u64, last: u64 },
    #[error("a round has {players} players, and its map seats from 1 to {seats}")]
    Players { players: usize, seats: usize },
}

pub(crate) struct SavedGame {
    /// The game's rounds and ticks before the chosen turn.
    history: Vec<Entry>,
    /// The picture after `history`, with the wins and points that the players bring along.
    pub(crate) before: Scene,
    /// The chosen turn, whose states are sent again. It is `None` for turn 0, the game's start.
    pub(crate) tick: Option<Tick>,
}

impl SavedGame {
    /// The game that has `turn`, which counts the ticks of the whole record.
    pub(crate) fn parse(file: Vec<u8>, turn: u64) -> Result<Self, SavedGameError> {
        let bytes = unpacked(file)?;
        // What cannot be decoded is left to the reader, which needs only the lines up to `turn`.
        let text = plain_text::decode(&bytes).ok();
        let mut entries = Reader::new(text.as_ref().map_or(&bytes[..], |text| text.as_bytes()));
        let Some(Entry::Game(header)) = entries.next().transpose()? else {
            return Err(SavedGameError::NoRound);
        };
        let (mut game, mut last) = (Self::new(header), 0);
        for entry in entries {
            match entry? {
                Entry::Game(header) => game = Self::new(header),
                Entry::Tick(tick) if last + 1 == turn => {
                    game.tick = Some(tick);
                    return Ok(game);
                }
                entry => {
                    last += u64::from(matches!(entry, Entry::Tick(_)));
                    game.add(entry)?;
                }
            }
            if turn == 0 && !game.before.players.is_empty() {
                return Ok(game);
            }
        }
        Err(match last {
            0 => SavedGameError::NoRound,
            last => SavedGameError::NoSuchTurn { wanted: turn, last },
        })
    }

    pub(crate) fn header(&self) -> &record::Game {
        &self.before.game
    }

    pub(crate) fn players(&self) -> usize {
        self.before.players.len()
    }

    /// The number of the round that is played on.
    pub(crate) fn round_number(&self) -> u32 {
        self.before.round.max(1)
    }

    /// The entries before the chosen turn, with that round's players renamed to `names`, by id.
    pub(crate) fn history_under(&self, names: Vec<String>) -> impl Iterator<Item = Entry> {
        self.history.iter().cloned().map(move |mut entry| {
            if let Entry::Round { players, .. } = &mut entry {
                for (holder, name) in self.before.players.iter().zip(&names) {
                    let in_seat = players.iter_mut().filter(|p| p.seat == holder.seat);
                    in_seat.for_each(|entrant| entrant.name.clone_from(name));
                }
            }
            entry
        })
    }

    /// The round as it stood when the chosen turn's states went out.
    pub(crate) fn round(&self) -> Round {
        let mut scene = self.before.clone();
        if let Some(tick) = &self.tick {
            scene.apply(&Entry::Tick(tick.clone()));
        }
        scene.to_round()
    }

    /// The game's random generator as it then stood, found by playing the recorded commands again.
    /// With it, bots that repeat their moves meet the same luck.
    pub(crate) fn rng(&self) -> ChaCha8Rng {
        let record::Game { arena, seed, .. } = self.header();
        let mut rng = ChaCha8Rng::seed_from_u64(*seed);
        let mut round = Round::with_players_at(arena, []);
        for entry in &self.history {
            match entry {
                Entry::Round { players, .. } => round = Round::new(arena, players.len(), &mut rng),
                Entry::Tick(tick) => repeat(tick, &mut round, &mut rng),
                _ => {}
            }
        }
        if let Some(tick) = &self.tick {
            repeat(tick, &mut round, &mut rng);
        }
        rng
    }

    fn new(header: record::Game) -> Self {
        Self {
            history: Vec::new(),
            before: Scene::new(header),
            tick: None,
        }
    }

    fn add(&mut self, entry: Entry) -> Result<(), SavedGameError> {
        if let Entry::Round { players, .. } = &entry {
            check_seats(players.len(), &self.header().arena)?;
        }
        self.before.apply(&entry);
        self.history.push(entry);
        Ok(())
    }
}

fn check_seats(players: usize, map: &Map) -> Result<(), SavedGameError> {
    let seats = map.spawns().count();
    let fit = (1..=seats).contains(&players);
    fit.then_some(())
        .ok_or(SavedGameError::Players { players, seats })
}

/// Every player's command in `tick`, by id.
pub(crate) fn commands_of(tick: &Tick) -> Vec<Command> {
    let mut commands = vec![Command::Wait; tick.scores.len()];
    for step in &tick.players {
        commands[step.id] = step.command;
    }
    commands
}

fn repeat(tick: &Tick, round: &mut Round, rng: &mut ChaCha8Rng) {
    round.begin_tick(rng);
    round.run_commands(&commands_of(tick), rng);
    tick.left.iter().for_each(|&id| round.kill(id));
    round.burn_fuses();
}

fn unpacked(file: Vec<u8>) -> Result<Vec<u8>, SavedGameError> {
    let mut bytes = Vec::new();
    let content = plain_text::unpacked(&file[..]).map_err(SavedGameError::Gzip)?;
    match content
        .take(MAX_RECORD_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
    {
        Ok(..=MAX_RECORD_BYTES) => Ok(bytes),
        Ok(_) => Err(SavedGameError::TooLong),
        Err(error) => Err(SavedGameError::Gzip(error)),
    }
}
