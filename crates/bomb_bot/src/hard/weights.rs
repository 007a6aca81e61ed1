//! The numbers that shape the hard level's play.
//!
//! A score of 1 is worth the death of an only enemy. Change a number only if a match shows that it
//! helps: see `examples/match`.

// Digging. All but `DEATH` and `Aim::tick` are in ticks.

/// What the bot digs for.
#[derive(Clone, Copy)]
pub struct Aim {
    /// The score of coming one tick nearer to the next bomb's spot.
    pub tick: f32,
    /// What a broken stone is worth.
    pub stone: f32,
    /// What each tick that is left between a bomb and the nearest enemy costs. If this is 0, an
    /// enemy is no target.
    pub pull: f32,
}

/// The usual aim: to reach an enemy.
pub const HUNTING: Aim = Aim {
    tick: 0.002,
    stone: 2.5,
    pull: 0.3,
};
/// The aim when points may decide the game.
pub const FARMING: Aim = Aim {
    tick: 0.02,
    stone: 4.0,
    pull: 0.0,
};
/// Farming waits for this many ticks for each row and column, since it opens the dead ends that
/// traps need.
pub const FARM_AFTER: usize = 2;
/// It stops at this lead in points.
pub const SAFE_LEAD: u64 = 30;
/// The score of certain death, so that no gain outweighs it.
pub const DEATH: f32 = -10.0;
/// The most that a spot costs at random.
pub const VARIETY: f32 = 0.8;
/// What an enemy within the blast is worth.
pub const STRIKE: f32 = 2.0;
/// The [pull](Aim::pull) of an enemy who is asleep.
pub const PULL_OF_SLEEPER: f32 = 1.5;
/// What laying the bomb on its spot is worth.
pub const BOMB_ON_SPOT: f32 = 2.0;
/// What laying it anywhere else costs.
pub const BOMB_WASTED: f32 = 4.0;
/// What it costs to stand where a flame is coming.
pub const EXPOSURE: f32 = 0.5;
/// What a step toward the spot is worth even when there is no hurry.
pub const HEAD_START: f32 = 0.2;

// Duels.

/// An enemy is asleep once it has been idle for this many ticks more than twice its longest pause.
pub const SLEEP_TICKS: u32 = 8;
/// Enemies within this many steps are searched.
pub const DUEL_RANGE: u32 = 8;
/// No more enemies than this are searched. They share the work.
pub const DUELS: usize = 3;
/// The attack tries bombs only within this many steps of the rival.
pub const BOMB_RANGE: u32 = 4;
/// The defence looks no more ticks ahead than this.
pub const DEPTH: u8 = 10;
/// The positions that one decision may visit to prove all of the bot's commands safe.
pub const DEFENCE_WORK: usize = 150;
/// The positions that it may then visit for each command that it is about to play.
pub const CHECK_WORK: usize = 1200;
/// The positions that it may visit to find a trap for an enemy.
pub const ATTACK_WORK: usize = 2000;
/// The attack stops sooner once no position has this priority, so it spends little on an enemy
/// whom it cannot foresee.
pub const LEAST_PRIORITY: f32 = 0.012;
/// What a command's worst outcome costs, however unlikely, for each unit of risk, against an enemy
/// who always surprises. So the bot gambles only on an enemy whom it has foreseen well.
pub const PESSIMISM: f32 = 2.0;
/// What the bot's own doom costs.
pub const CAUTION: f32 = 3.0;
/// The share of that which is left near an enemy who has slept all round.
pub const CAUTION_NEAR_SLEEPER: f32 = 0.1;
/// The share of doom in dying together, which at least gives the enemy no win.
pub const DOOM_TOGETHER: f32 = 0.8;
/// The share of doom in being due to die later than the enemy.
pub const DOOM_LATER: f32 = 0.3;
/// The share of doom in a trap that a perfect enemy could close on the next tick.
pub const TRAP: f32 = 0.6;
/// What is left of that for each tick further off.
pub const TRAP_FADE: f32 = 0.8;
/// What is left of a kill for each tick further off.
pub const KILL_FADE: f32 = 0.93;
/// The chance of a kill that the attack expects if the bot stands in the rival's only way out.
pub const BLOCKED_IN: f32 = 0.8;
/// The attack puts off a position by this factor for each tick that it lies ahead.
pub const REACH_FADE: f32 = 0.85;
/// It puts one off by this factor for each of the bot's own bombs on the way. Few of those trap
/// anyone, and no line without the bomb meets the positions that follow.
pub const BOMB_FADE: f32 = 0.35;
/// It puts one off by this share for each step, beyond two, between the duellists.
pub const INTEREST_FADE: f32 = 0.5;
/// Its interest in a rival who has all the room, where one in a single cell adds more than 1.
pub const LEAST_INTEREST: f32 = 0.1;
/// In a position that has come up before, an enemy's policy counts as this many observations.
pub const POLICY_WEIGHT: f32 = 0.2;
/// The attack ignores an enemy's commands that are less likely than this.
pub const LEAST_CHANCE: f32 = 0.15;
/// The chance that an enemy's next command owes nothing to its policy.
pub const SMOOTHING: f32 = 0.15;
/// How likely such a command is to be a fatal one, beside any other.
pub const FATAL_SHARE: f32 = 0.1;
/// What it costs the bot to be cornered in a single cell.
pub const OWN_CONFINEMENT: f32 = 0.2;
/// What it is worth to corner an enemy so.
pub const ENEMY_CONFINEMENT: f32 = 0.15;
/// The chance of a kill that the attack expects, beyond its depth, from an enemy so cornered.
pub const HERDING: f32 = 0.3;
/// What it costs the bot if several enemies together could contest every way out of the flames.
pub const CUT_OFF: f32 = 0.3;
/// What one of n enemies is worth in a duel is n to the power of minus this.
pub const CROWD_DISCOUNT: f32 = 0.15;
/// Room is measured this many steps out.
pub const ROOM_STEPS: u32 = 6;
/// How far one unforeseen command moves the logarithm of a kind's weight in an enemy's policy.
pub const LEARNING_RATE: f32 = 0.5;
/// The policy is fitted to so many of the enemy's last commands.
pub const MEMORY: usize = 64;
/// How often an enemy who has not been watched yet is taken to surprise the bot.
pub const FIRST_SURPRISE: f32 = 0.5;
/// How far each of its commands moves that estimate.
pub const SURPRISE_RATE: f32 = 0.08;
/// What a command costs for each time that it has been tried in the same place.
pub const REPETITION: f32 = 0.02;
/// The most that this comes to, so that it never outweighs a trap.
pub const MOST_REPETITION: f32 = 0.1;
/// Breaks ties.
pub const NOISE: f32 = 0.0002;

// Sudden death.

/// An enemy who is more steps away than this is ignored.
pub const RAIN_RANGE: u32 = 5;
/// What the bot's risk is taken to be worth to an enemy, beside the enemy's own.
pub const MALICE: f32 = 0.5;
/// The difference in risk at which a player is taken to prefer one command e times over another.
pub const TEMPERATURE: f32 = 0.08;
/// What is left of a sure death for each tick further off, since the enemy may die first.
pub const DOOM_FADE: f32 = 0.98;
/// While a cell's chance of a new bomb is below this, traps are still searched for.
pub const DRIZZLE: f32 = 0.01;
/// The weight of that search.
pub const DUEL_IN_DRIZZLE: f32 = 0.3;
/// What dying with the last enemy is worth if that wins the game on points, and costs if not, where
/// a win is 1. More would win more games of one round, but lose longer ones.
pub const DRAW: f32 = 0.3;
/// The chance of such a draw for players who stand side by side at no risk.
pub const DRAW_SIDE_BY_SIDE: f32 = 0.1;
/// What the product of their risks adds to that.
pub const DRAW_AT_RISK: f32 = 0.4;
/// What is left of it for each further step between them.
pub const DRAW_FADE: f32 = 0.7;
/// Breaks ties.
pub const RAIN_NOISE: f32 = 0.00001;

// The log-odds of dying soon in sudden death, for a player who lives through the present tick.

/// Their constant term.
pub const RISK_BASE: f32 = -0.32;
/// What e times as much rain adds.
pub const RISK_OF_RAIN: f32 = 1.1;
/// What the square root of the best route's cost adds.
pub const RISK_OF_BEST_ROUTE: f32 = 0.8;
/// The same, for the best route that starts with another command.
pub const RISK_OF_SECOND_ROUTE: f32 = 0.3;
/// What it adds to have many safe cells within reach in two ticks.
pub const RISK_OF_NEAR_ROOM: f32 = -0.72;
/// The same, in four ticks.
pub const RISK_OF_FAR_ROOM: f32 = -0.9;
/// What each cell of floor within two steps adds, since a bomb can land on it.
pub const RISK_OF_GROUND: f32 = 0.075;
/// What it adds to stand on a bomb.
pub const RISK_ON_BOMB: f32 = 0.27;
/// What the square root of the cost of keeping clear of the rival adds.
pub const RISK_OF_DETOUR: f32 = 0.72;
/// What it adds to stand where the rival's bomb would reach.
pub const RISK_IN_LINE: f32 = 0.24;
