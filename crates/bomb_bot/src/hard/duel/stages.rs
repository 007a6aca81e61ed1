//! The fields that a duel can pass through, each worked out once.
//!
//! Flames depend on bombs alone, not on where the players walk. So a search visits few fields, and
//! a step within one costs only a few bit tests.

use std::ops::Index;

use bomb_rules::{Bomb, Command, Field, PlayerId};
use grid_core::{Bitboard, Point};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::distances::TICKS_PER_STONE;
use crate::forecast::leading_to;
use crate::hard::view::{View, is_possible};
use crate::hard::window::{WINDOW, Window, index};
use crate::situation::{Enemy, ME};

/// The bot's index in every pair of duellists.
pub(super) const BOT: usize = 0;
/// The enemy's index.
pub(super) const RIVAL: usize = 1;

/// The tables start with room for so many stages.
const USUAL_STAGES: usize = 200;

/// A hash table with room for `entries`. Growing one in mid-search takes longer than filling it.
pub(super) fn table<K, V>(entries: usize) -> FxHashMap<K, V> {
    FxHashMap::with_capacity_and_hasher(entries, FxBuildHasher)
}

/// A [`Stage`]'s place among the [`Stages`].
pub(super) type StageId = u32;

/// A stage, and where the duellists stand on it.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub stage: StageId,
    pub cells: [Point; 2],
}

/// A [`Position`] in one word, which is quicker to hash and to compare.
pub(super) type Key = u64;

impl Position {
    pub fn key(self) -> Key {
        let [bot, rival] = self.cells.map(|cell| index(cell) as Key);
        Key::from(self.stage) << 16 | bot << 8 | rival
    }
}

/// A search has used up its allowance. Effort is counted, not timed, so that a game replays exactly.
pub(super) struct OutOfWork;

/// A field during one tick.
pub(super) struct Stage {
    pub field: Field<Window>,
    pub walkable: Window,
    /// The cells that burn at the end of this tick.
    pub flames: Window,
    /// The cells that burn in this tick or later.
    pub threatened: Window,
    /// The cells from which, after this tick's move, some path outlives every flame.
    pub safe: Window,
    /// Whether each duellist has its bomb in hand.
    pub armed: [bool; 2],
    /// The next tick's stage.
    pub next: StageId,
    /// The stage that is left once every bomb has gone off.
    pub last: StageId,
}

pub(super) struct Stages {
    duellists: [PlayerId; 2],
    /// The cells of the other enemies, who are taken to stand still.
    pub bystanders: Window,
    work_left: usize,
    /// A stage comes after the one that follows it, so the first has no bomb.
    all: Vec<Stage>,
    by_field: FxHashMap<Field<Window>, StageId>,
    by_new_bomb: FxHashMap<(StageId, usize, Point), StageId>,
    safe_around: FxHashMap<(StageId, Point), Window>,
    ticks_to_others: Vec<Option<Box<[u8; WINDOW.area()]>>>,
}

impl Stages {
    /// The stages of a duel with `rival`, and its present position.
    pub fn of_duel(view: &View, rival: &Enemy) -> (Self, Position) {
        let mut stages = Self {
            duellists: [ME, rival.id],
            bystanders: view.bystanders(Some(rival)),
            work_left: 0,
            all: Vec::with_capacity(USUAL_STAGES),
            by_field: table(USUAL_STAGES),
            by_new_bomb: table(USUAL_STAGES),
            safe_around: table(USUAL_STAGES),
            ticks_to_others: vec![None; WINDOW.area()],
        };
        let stage = stages.of(view.field.clone());
        (
            stages,
            Position {
                stage,
                cells: [view.position, rival.position],
            },
        )
    }

    /// Lets the next search visit `work` positions.
    pub fn allow(&mut self, work: usize) {
        self.work_left = work;
    }

    pub fn work_left(&self) -> usize {
        self.work_left
    }

    /// Counts one position, even if that overdraws the allowance.
    pub fn charge(&mut self) {
        self.work_left = self.work_left.saturating_sub(1);
    }

    /// Counts the visit of one position.
    pub fn spend(&mut self) -> Result<(), OutOfWork> {
        self.work_left = self.work_left.checked_sub(1).ok_or(OutOfWork)?;
        Ok(())
    }

    /// The stage of `field`.
    fn of(&mut self, field: Field<Window>) -> StageId {
        if let Some(&id) = self.by_field.get(&field) {
            return id;
        }
        // Making a stage takes about as long as visiting a position.
        self.charge();
        let mut stage = Stage {
            walkable: field.walkable() - self.bystanders,
            flames: Window::EMPTY,
            threatened: Window::EMPTY,
            safe: *field.floor(),
            armed: self.duellists.map(|player| !field.has_bomb_of(player)),
            // With no bomb nothing changes, and the stage follows itself.
            next: self.all.len() as StageId,
            last: self.all.len() as StageId,
            field: field.clone(),
        };
        if !field.bombs().is_empty() {
            let mut burnt = field.clone();
            burnt.burn_fuses(|hit| stage.flames.insert(hit.cell));
            stage.next = self.of(burnt);
            let next = &self[stage.next];
            stage.last = next.last;
            stage.threatened = stage.flames | next.threatened;
            stage.safe &= leading_to(&next.safe, &next.walkable) - stage.flames;
        }
        let id = self.all.len() as StageId;
        self.all.push(stage);
        self.by_field.insert(field, id);
        id
    }

    /// The stage once the duellist `side` has given `command` on `cell`, if it can.
    #[inline]
    pub fn after(
        &mut self,
        stage: StageId,
        side: usize,
        command: Command,
        cell: Point,
    ) -> Option<StageId> {
        is_possible(
            command,
            cell,
            &self[stage].walkable,
            self[stage].armed[side],
        )
        .then(|| match command {
            Command::Bomb => self.with_bomb(stage, side, cell),
            _ => stage,
        })
    }

    /// The stage once the rival has given `command` on `cell`, and the cell that it aims for. A step
    /// onto a bomb that the bot lays in the same tick comes to waiting.
    #[inline]
    pub fn after_reply(
        &mut self,
        stage: StageId,
        command: Command,
        cell: Point,
    ) -> (StageId, Point) {
        let after = self.after(stage, RIVAL, command, cell);
        after.map_or((stage, cell), |stage| (stage, command.destination(cell)))
    }

    fn with_bomb(&mut self, stage: StageId, side: usize, cell: Point) -> StageId {
        if let Some(&id) = self.by_new_bomb.get(&(stage, side, cell)) {
            return id;
        }
        let mut field = self[stage].field.clone();
        field.lay(Bomb::new(cell, Some(self.duellists[side])));
        let id = self.of(field);
        self.by_new_bomb.insert((stage, side, cell), id);
        id
    }

    /// The [safe](Stage::safe) cells for a player who cannot pass `obstacle`.
    pub fn safe_around(&mut self, stage: StageId, obstacle: Point) -> Window {
        let (mut safe, next) = (self[stage].safe, self[stage].next);
        safe.remove(obstacle);
        if next == stage {
            return safe;
        }
        if let Some(&safe) = self.safe_around.get(&(stage, obstacle)) {
            return safe;
        }
        safe &= leading_to(&self.safe_around(next, obstacle), &self[next].walkable);
        self.safe_around.insert((stage, obstacle), safe);
        safe
    }

    /// The ticks that it takes to walk or dig from `cell` to `bot` or a bystander, once the present
    /// bombs have gone off. It is `u8::MAX` if that is too far.
    pub fn ticks_to_others(&mut self, cell: Point, bot: Point) -> u8 {
        let (field, others) = (&self.all[0].field, self.bystanders.with([bot]));
        let table = self.ticks_to_others[index(bot)].get_or_insert_with(|| ticks_to(others, field));
        table[index(cell)]
    }

    /// For how many ticks a player on `cell`, after this tick's move, can keep out of the flames.
    /// It is `None` for one who is safe.
    pub fn lifetime(&self, mut stage: StageId, cell: Point) -> Option<u8> {
        if self[stage].safe.contains(cell) {
            return None;
        }
        let mut cells = Window::EMPTY.with([cell]);
        (0..=u8::MAX).find(|_| {
            cells -= self[stage].flames;
            stage = self[stage].next;
            cells |= cells.neighbours() & self[stage].walkable;
            cells.is_empty()
        })
    }
}

/// The bitboard form of [`Distances::digging`](crate::distances::Distances::digging).
fn ticks_to(goals: Window, field: &Field<Window>) -> Box<[u8; WINDOW.area()]> {
    let mut table = Box::new([u8::MAX; WINDOW.area()]);
    // The stones that are being broken, by the tick in which each is through.
    let mut digging = [Window::EMPTY; TICKS_PER_STONE as usize];
    let (mut ring, mut unseen) = (goals, (*field.floor() | field.stones()) - goals);
    for ticks in 0..u8::MAX {
        let slot = &mut digging[usize::from(ticks) % TICKS_PER_STONE as usize];
        let through = std::mem::replace(slot, ring & field.stones());
        ring = (ring - field.stones()) | through;
        ring.points().for_each(|cell| table[index(cell)] = ticks);
        ring = ring.neighbours() & unseen;
        unseen -= ring;
        if ring.is_empty() && digging.iter().all(Window::is_empty) {
            break;
        }
    }
    table
}

impl Index<StageId> for Stages {
    type Output = Stage;

    fn index(&self, id: StageId) -> &Stage {
        &self.all[id as usize]
    }
}
