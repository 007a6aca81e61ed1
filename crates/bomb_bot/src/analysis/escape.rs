//! Finds the commands that would have saved a player who died.
//!
//! Each command of an escape is proved to keep a way out whatever an enemy does. The escape is also
//! played out by the referee's rules, against the others' recorded commands in every order of play.

use bomb_rules::record::Tick;
use bomb_rules::{Command, FUSE, PlayerId, Round};
use grid_core::{Bitboard, Grid, Point};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use crate::forecast::{Forecast, leading_to};
use crate::hard::is_sure;
use crate::situation::Situation;

/// A proof reaches this many ticks past the death, so that an escape does more than put it off.
const MARGIN: usize = FUSE as usize - 1;
/// The positions that the proofs of one search may visit.
const PROOF_WORK: usize = 150_000;
/// One search may play out ticks of maps with so many cells in all, and no map counts for less
/// than `LEAST_AREA`.
const PLAY_WORK: usize = 40_000 * LEAST_AREA;
const LEAST_AREA: usize = 1024;
/// Sudden death drops its first bomb this many ticks after the map's limit.
const FIRST_RAIN: u32 = 4;

pub(super) struct Escape {
    pub commands: Vec<Command>,
    /// Whether these very commands survive all that the nearest enemy can do. If not, other play
    /// by it would have called for other commands.
    pub is_unconditional: bool,
}

/// An escape from `start` for `victim`, who died in the last of the next `ticks` ticks.
/// `script` has the round's ticks from there on.
pub(super) fn find(
    start: &Round,
    victim: PlayerId,
    ticks: usize,
    script: &[&Tick],
    limit: u32,
) -> Option<Escape> {
    let dry_ticks = limit
        .saturating_add(FIRST_RAIN - 1)
        .saturating_sub(start.tick());
    let search = |imagined: &[Round]| {
        let here = start.players()[victim].position;
        let enemies = start.living().filter(|&(id, _)| id != victim);
        let nearest = enemies.min_by_key(|(_, cell)| cell.steps_to(here));
        let mut search = Search {
            victim,
            nearest: nearest.map(|(id, _)| id),
            script,
            ticks,
            most_ticks: (ticks + MARGIN).min(dry_ticks as usize).max(ticks),
            proof_work: PROOF_WORK,
            play_work: PLAY_WORK,
            rng: ChaCha8Rng::seed_from_u64(0),
        };
        search.onward(0, std::slice::from_ref(start), imagined)
    };
    let conditional = search(&[])?;
    let unconditional = search(std::slice::from_ref(start));
    Some(Escape {
        is_unconditional: unconditional.is_some(),
        commands: unconditional.unwrap_or(conditional),
    })
}

struct Search<'a> {
    victim: PlayerId,
    nearest: Option<PlayerId>,
    script: &'a [&'a Tick],
    ticks: usize,
    /// An escape goes on past the death until it reaches shelter, but for no longer than this.
    most_ticks: usize,
    proof_work: usize,
    play_work: usize,
    /// The rules ask for one, though no bomb falls and the order of play is given.
    rng: ChaCha8Rng,
}

impl Search<'_> {
    /// The commands from tick `depth` on. `recorded` has the rounds that the recorded commands can
    /// have led to, and `imagined` those in which the nearest enemy did as it pleased.
    fn onward(
        &mut self,
        depth: usize,
        recorded: &[Round],
        imagined: &[Round],
    ) -> Option<Vec<Command>> {
        let is_sheltered = |round: &Round| !threatened(round).contains(self.cell(round));
        if depth == self.most_ticks || (depth >= self.ticks && recorded.iter().all(is_sheltered)) {
            return Some(Vec::new());
        }
        for command in self.candidates(recorded) {
            let Some(next) = self.after(recorded, depth, command, None) else {
                continue;
            };
            let horizon = (self.ticks + MARGIN - depth) as u8;
            let is_proved = recorded.iter().all(|round| {
                let situation = Situation::of(round, self.victim);
                is_sure(&situation, command, horizon, &mut self.proof_work)
            });
            if is_proved
                && let Some(imagined) = self.after(imagined, depth, command, self.nearest)
                && let Some(mut commands) = self.onward(depth + 1, &next, &imagined)
            {
                commands.insert(0, command);
                return Some(commands);
            }
        }
        None
    }

    /// The plainest commands come first: into shelter, then toward it, and a bomb last.
    fn candidates(&self, rounds: &[Round]) -> [Command; 6] {
        let mut commands = Command::ALL;
        if let Some(round) = rounds.first() {
            let walkable = round.field().walkable();
            let shelter = round.field().floor() - &threatened(round);
            let near_shelter = leading_to(&shelter, &walkable);
            commands.sort_by_key(|&command| {
                let to = command.destination(self.cell(round));
                let is_exposed = !shelter.contains(to);
                let dawdles = is_exposed && command == Command::Wait;
                (
                    command == Command::Bomb,
                    is_exposed,
                    dawdles,
                    !near_shelter.contains(to),
                )
            });
        }
        commands
    }

    /// Every round that can follow one of `rounds` and goes on, or `None` if the victim is left with
    /// no way out in any. `free` gives every command, and the others give their recorded one.
    fn after(
        &mut self,
        rounds: &[Round],
        depth: usize,
        command: Command,
        free: Option<PlayerId>,
    ) -> Option<Vec<Round>> {
        let mut commands =
            vec![Command::Wait; rounds.first().map_or(0, |round| round.players().len())];
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for round in rounds {
            for step in self.script.get(depth).iter().flat_map(|tick| &tick.players) {
                commands[step.id] = step.command;
            }
            commands[self.victim] = command;
            for reply in Command::ALL
                .into_iter()
                .take(if free.is_some() { 6 } else { 1 })
            {
                if let Some(id) = free {
                    commands[id] = reply;
                }
                for order in orders(round, &commands)? {
                    let next = self.play(round, &commands, &order)?;
                    let key = (next.field().clone(), next.living().collect::<Vec<_>>());
                    if !seen.insert(key) {
                        continue;
                    }
                    if !next.players()[self.victim].alive
                        || !(next.is_over() || self.has_way_out(&next))
                    {
                        return None;
                    }
                    found.extend((!next.is_over()).then_some(next));
                }
            }
        }
        Some(found)
    }

    /// The round after a tick in this order of play, or `None` if the work is spent.
    fn play(&mut self, round: &Round, commands: &[Command], order: &[PlayerId]) -> Option<Round> {
        let area = round.field().floor().size().area();
        self.play_work = self.play_work.checked_sub(area.max(LEAST_AREA))?;
        let mut round = round.clone();
        round.begin_tick(&mut self.rng);
        let mut rest = commands.to_vec();
        let mut alone = vec![Command::Wait; commands.len()];
        for &id in order {
            alone[id] = std::mem::take(&mut rest[id]);
            round.run_commands(&alone, &mut self.rng);
            alone[id] = Command::Wait;
        }
        round.run_commands(&rest, &mut self.rng);
        round.burn_fuses();
        Some(round)
    }

    fn has_way_out(&self, round: &Round) -> bool {
        let forecast = forecast(round);
        leading_to(&forecast.safe[0], &forecast.walkable[0]).contains(self.cell(round))
    }

    fn cell(&self, round: &Round) -> Point {
        round.players()[self.victim].position
    }
}

/// Each order of the players who step in one another's way, or `None` if there are too many to try.
fn orders(round: &Round, commands: &[Command]) -> Option<Vec<Vec<PlayerId>>> {
    const MOST_TANGLED: usize = 6;
    let movers = round
        .living()
        .filter(|&(id, _)| matches!(commands[id], Command::Move(_)));
    let steps: Vec<_> = movers
        .map(|(id, from)| (id, from, commands[id].destination(from)))
        .collect();
    let tangled = steps.iter().filter(|&&(id, from, to)| {
        let meets = |&(other, start, aim): &(PlayerId, Point, Point)| {
            other != id && (aim == to || aim == from || start == to)
        };
        steps.iter().any(meets)
    });
    let mut orders = vec![Vec::new()];
    for (count, &(id, ..)) in tangled.enumerate() {
        if count == MOST_TANGLED {
            return None;
        }
        let with_id = |order: &Vec<PlayerId>, at| [&order[..at], &[id], &order[at..]].concat();
        orders = (orders.iter())
            .flat_map(|order| (0..=count).map(move |at| with_id(order, at)))
            .collect();
    }
    Some(orders)
}

fn forecast(round: &Round) -> Forecast<Grid> {
    Forecast::new(round.field().clone(), &round.field().floor().cleared())
}

fn threatened(round: &Round) -> Grid {
    forecast(round).threatened()
}
