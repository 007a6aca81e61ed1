//! What the supervisors of one game are told, and where they report.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

use child_process::BOT_WRAPPER;
use serde::{Deserialize, Serialize};

use crate::account::{Account, End};
use crate::sandbox::Sandbox;

/// The first argument that a referee gives to a bot's wrapper.
pub(crate) const SUPERVISE: &str = "supervise";
/// The variable that carries a brief through the referee.
const VARIABLE: &str = "GRIDARENA_BRIEF";

/// What a bot, with all that it starts, may use in one game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    /// Resident memory, in KiB.
    pub memory_kib: Option<u64>,
    /// CPU time, in milliseconds.
    pub cpu_ms: Option<u64>,
}

impl Limits {
    pub(crate) fn are_set(self) -> bool {
        self.memory_kib.is_some() || self.cpu_ms.is_some()
    }

    pub(crate) fn passed_by(self, account: &Account) -> Option<End> {
        let passes = |limit: Option<u64>, used| limit.is_some_and(|limit| used > limit);
        if passes(self.memory_kib, account.peak_kib) {
            Some(End::OverMemory)
        } else {
            passes(self.cpu_ms, account.cpu_ms).then_some(End::OverCpu)
        }
    }
}

/// The orders for the supervisors of one game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Brief {
    /// The program that calls [`take_over`](crate::take_over).
    pub supervisor: PathBuf,
    /// A folder that no other game is using.
    pub folder: PathBuf,
    /// They are the same for each bot.
    pub limits: Limits,
    /// One for each seat, or `None` to leave the bots unconfined.
    pub sandboxes: Option<Vec<Sandbox>>,
}

impl Brief {
    /// Has `referee` start its bots under supervisors.
    pub fn give_to(&self, referee: &mut Command) -> io::Result<()> {
        referee.env(BOT_WRAPPER, &self.supervisor);
        referee.env(VARIABLE, serde_json::to_string(self)?);
        Ok(())
    }

    /// The command that runs `line` under the supervisor of the first seat, with no referee.
    pub fn alone(&self, line: &str) -> io::Result<Command> {
        let mut command = Command::new(&self.supervisor);
        command.args([SUPERVISE, "0", line]);
        self.give_to(&mut command)?;
        Ok(command)
    }

    /// Collects the account of `seat`, once its supervisor has ended. There is none if the bot was
    /// never launched, or if the supervisor was killed.
    pub fn take_account(&self, seat: usize) -> Option<Account> {
        let path = self.account_path(seat);
        let json = fs::read(&path).ok()?;
        fs::remove_file(path).ok()?;
        serde_json::from_slice(&json).ok()
    }

    pub(crate) fn leave_account(&self, seat: usize, account: &Account) -> io::Result<()> {
        fs::write(self.account_path(seat), serde_json::to_vec(account)?)
    }

    pub(crate) fn from_environment() -> Option<Self> {
        serde_json::from_str(&env::var(VARIABLE).ok()?).ok()
    }

    /// A bot may run a referee of its own, which must not report as one of this game's seats.
    pub(crate) fn hide_from(bot: &mut Command) {
        bot.env_remove(BOT_WRAPPER).env_remove(VARIABLE);
    }

    fn account_path(&self, seat: usize) -> PathBuf {
        self.folder.join(format!("account-{seat}"))
    }
}
