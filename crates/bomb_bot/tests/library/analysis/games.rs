//! Plays games in this process, writes their records, and has them analysed.

use bomb_bot::{Bot, Level, analyse};
use bomb_rules::record::{Entrant, Entry, Game, Reader, Step, Tick, VERSION};
use bomb_rules::wire::{Message, State};
use bomb_rules::{Blasts, Command, Driver, Map, PlayerId, Round};
use grid_core::Bitboard;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;

/// One of the project's maps, with sudden death in tick `limit`.
pub fn map(name: &str, limit: u32) -> Map {
    let path = format!("{}/../../maps/bomb/{name}.map", env!("CARGO_MANIFEST_DIR"));
    let map = Map::parse(&std::fs::read(path).unwrap()).unwrap();
    Map::from_fn(limit, map.size(), |cell| map.tile(cell))
}

pub struct Setup<'a> {
    pub map: &'a Map,
    pub levels: &'a [Level],
    pub rounds: u32,
    pub seed: u64,
    /// That of the players and of the analysis.
    pub effort: f32,
}

pub struct Turn {
    pub round: usize,
    /// The round as the turn's commands found it.
    pub before: Round,
    pub commands: Vec<Command>,
}

#[derive(Default)]
pub struct Played {
    pub record: String,
    /// Turn N is at index N - 1.
    pub turns: Vec<Turn>,
    pub winners: Vec<Option<PlayerId>>,
    /// Each player's wins and points.
    pub standings: Vec<(u32, u64)>,
}

#[derive(Debug, Deserialize)]
pub struct Line {
    pub turn: usize,
    pub player: usize,
    pub played: Option<String>,
    pub best: Option<String>,
    pub chance: f64,
    pub round_chance: f64,
    pub cost: f64,
    pub reason: Option<String>,
    #[serde(default)]
    pub bad_luck: bool,
    pub death: Option<Death>,
}

#[derive(Debug, Deserialize)]
pub struct Death {
    pub last_safe_turn: Option<usize>,
    pub escape: Vec<String>,
    #[serde(default)]
    pub unconditional: bool,
}

/// Takes a turn, the round whose state was answered, a player and its answer. Gives what is sent.
pub type Meddler<'a> = &'a mut dyn FnMut(usize, &Round, PlayerId, Command) -> Command;

impl Setup<'_> {
    pub fn play(&self) -> Played {
        self.play_with(&mut |_, _, _, command| command)
    }

    pub fn play_with(&self, meddle: Meddler) -> Played {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let bot = |&level| Bot::new(level, rng.random()).with_effort(self.effort);
        let mut bots: Vec<Bot> = self.levels.iter().map(bot).collect();
        let mut played = Played {
            standings: vec![(0, 0); bots.len()],
            ..Played::default()
        };
        played.write(Entry::Game(Game {
            version: VERSION,
            map: "test".into(),
            arena: self.map.clone(),
            seed: self.seed,
            rounds: self.rounds,
            tick_ms: 250,
        }));
        for _ in 0..self.rounds {
            let round = Round::new(self.map, bots.len(), &mut rng);
            played.play_round(round, &mut bots, &mut rng, meddle);
        }
        played
    }
}

impl Played {
    pub fn analysis(&self, effort: f32) -> Vec<Line> {
        let mut output = Vec::new();
        analyse(self.record.as_bytes(), &mut output, effort).unwrap();
        let output = String::from_utf8(output).unwrap();
        let (header, lines) = output.split_once('\n').unwrap();
        assert_eq!(
            header,
            format!(r#"{{"version":1,"turns":{}}}"#, self.turns.len())
        );
        lines
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Cuts the record off after `turn` of the first round, in which `leaver` now hangs up.
    pub fn end_with_leaver(&mut self, turn: usize, leaver: PlayerId) {
        let record = std::mem::take(&mut self.record);
        for entry in Reader::new(record.as_bytes()).map(Result::unwrap) {
            match entry {
                Entry::Tick(mut tick) if tick.tick as usize == turn => {
                    tick.players.retain(|step| step.id != leaver);
                    tick.left.push(leaver);
                    self.write(Entry::Tick(tick));
                    break;
                }
                entry => self.write(entry),
            }
        }
        self.turns.truncate(turn);
    }

    /// 1 for the player who ranks first, and a share of that for those who tie.
    pub fn result(&self, player: PlayerId) -> f64 {
        let best = self.standings.iter().max().unwrap();
        let sharers = self.standings.iter().filter(|&other| other == best).count();
        f64::from(self.standings[player] == *best) / sharers as f64
    }

    fn play_round(
        &mut self,
        round: Round,
        bots: &mut [Bot],
        rng: &mut ChaCha8Rng,
        meddle: Meddler,
    ) {
        let entrant = |(seat, at)| {
            let (wins, score) = self.standings[seat];
            Entrant {
                name: format!("P{seat}"),
                seat,
                wins,
                score,
                at,
            }
        };
        let players = round.living().map(entrant).collect();
        let number = self.winners.len();
        self.write(Entry::Round {
            round: number as u32 + 1,
            players,
        });
        let (mut driver, mut answers) = (Driver::new(round), vec![Command::Wait; bots.len()]);
        loop {
            let (before, commands) = (driver.round().clone(), answers.clone());
            self.turns.push(Turn {
                round: number,
                before,
                commands,
            });
            let mut shown = None;
            let blasts = driver.play_tick(rng, |round, id| {
                shown.get_or_insert_with(|| round.clone());
                bots[id].observe(Message::State(Box::new(State::of(round, id))));
                answers[id] = meddle(self.turns.len() + 1, round, id, bots[id].decide().unwrap());
                answers[id]
            });
            self.write_tick(
                shown.as_ref().unwrap_or(driver.round()),
                driver.round(),
                blasts.as_ref(),
            );
            if blasts.is_none() {
                break;
            }
        }
        let winner = driver.round().winner();
        for (id, bot) in bots.iter_mut().enumerate() {
            bot.observe(Message::RoundEnd);
            self.standings[id].0 += u32::from(winner == Some(id));
            self.standings[id].1 += u64::from(driver.round().players()[id].points);
        }
        self.winners.push(winner);
        self.write(Entry::RoundEnd { winner });
    }

    fn write_tick(&mut self, shown: &Round, burnt: &Round, blasts: Option<&Blasts>) {
        let commands = &self.turns.last().unwrap().commands;
        let step = |(id, at): (PlayerId, _)| Step {
            id,
            at,
            command: commands[id],
            json: false,
        };
        let scores = self.standings.iter().zip(burnt.players());
        self.write(Entry::Tick(Tick {
            tick: shown.tick(),
            sudden_death: shown.in_sudden_death(),
            last: blasts.is_none(),
            players: shown.living().map(step).collect(),
            bombs: shown.field().bombs().to_vec(),
            flames: blasts
                .iter()
                .flat_map(|blasts| blasts.flames.points())
                .collect(),
            deaths: blasts
                .map(|blasts| blasts.deaths.clone())
                .unwrap_or_default(),
            scores: scores
                .map(|((_, score), player)| score + u64::from(player.points))
                .collect(),
            ..Tick::default()
        }));
    }

    fn write(&mut self, entry: Entry) {
        self.record += &format!("{entry}\n");
    }
}
