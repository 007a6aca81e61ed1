//! Why a Bomb bot fails.

use crate::outcome::Cause;

/// The finding for a bot that hardly ever answers with a command, whatever it does instead.
pub const NO_COMMANDS: &str = "no-commands";

pub const NO_CONNECTION: Cause = Cause::new(
    "no-connection",
    "It does not connect. The server's address is in the environment variables BOMB_HOST and BOMB_PORT. If it speaks on stdin and stdout, start its command with `stdio:`.",
);
pub const ON_STDIO: Cause = Cause::new(
    "needs-stdio",
    "It does not connect, and seems to speak on stdin and stdout. Start its command with `stdio:`, or put `stdio = true` in its bot.toml.",
);
pub const NO_NAME: Cause = Cause::new(
    "no-name",
    "It does not name itself. Its first line should be `NAME` and one word.",
);
pub const LATE_NAME: Cause = Cause::new(
    "late-name",
    "It names itself too late. Send `NAME` and flush it at once, before reading the first state.",
);
pub const NO_FLUSH: Cause = Cause::new(
    "no-flush",
    "It does not flush its output, so its answer waits in a buffer until its input ends. Flush after each line, and answer as soon as a state is complete.",
);
pub const WANTS_JSON: Cause = Cause::new(
    "expects-json",
    "It expects JSON, but has not asked for it. Send the line `JSON` as soon as it has connected.",
);
pub const NO_ANSWER: Cause = Cause::new(
    "no-answer",
    "It does not answer a state. A state ends with the line `ENDMAP`, or is one line of JSON; send a command then, and flush it.",
);
pub const SKIPS: Cause = Cause::new(
    "skips-states",
    "It leaves some states without an answer. Send one command for each, and `WAIT` to stand still.",
);
pub const TWICE: Cause = Cause::new(
    "answers-twice",
    "It answers a state more than once, or sends commands without being asked. Only the last command before a tick counts, so send exactly one for each state.",
);
pub const CRASH: Cause = Cause::new("crash", "It crashes while it reads or answers this state.");
pub const EXITS: Cause = Cause::new(
    "exits-early",
    "It leaves before the game is over. It must go on reading and answering until the server closes.",
);
pub const ROUND_END: Cause = Cause::new(
    "round-end",
    "It does not survive the end of a round. `ENDOFROUND` (in JSON, the type `round end`) is no state: skip it, and go on to the next round.",
);
pub const DEAD: Cause = Cause::new(
    "dead",
    "It does not survive `DEAD` (in JSON, the type `dead`). That is no state, and more rounds follow: skip it, and keep reading.",
);
pub const SPLIT: Cause = Cause::new(
    "split-message",
    "It takes one read for a whole message, but a message may come split into parts. Collect the bytes, and work on whole lines.",
);
pub const JOINED: Cause = Cause::new(
    "joined-messages",
    "It handles only one message for each read, but messages may come joined. Work through every whole line that has arrived.",
);
pub const TOO_SLOW: Cause = Cause::new(
    "too-slow",
    "It answers too late, so the tick passes without its command.",
);
pub const LOWER_CASE: Cause = Cause::new(
    "lower-case-command",
    "It sends a command in lower case, which the server does not know. The commands are UP, DOWN, LEFT, RIGHT, BOMB and WAIT.",
);
pub const UNKNOWN: Cause = Cause::new(
    "unknown-command",
    "It sends an unknown command, which cancels its move. The commands are UP, DOWN, LEFT, RIGHT, BOMB and WAIT, each alone on a line.",
);
pub const STRAY: Cause = Cause::new(
    "stray-output",
    "It writes stray text beside its commands, and the server takes that for an unknown command. Send debugging output to stderr.",
);
pub const FLOOD: Cause = Cause::new(
    "stray-output",
    "It writes without end, whatever it is sent. Read a state, send one command, and wait for the next state.",
).counted_as(NO_COMMANDS);
pub const STAYS: Cause = Cause::new(
    "ignores-close",
    "It does not exit when the server closes the connection. A read then gives nothing (0, NULL, \"\" or EOF), and the loop must stop.",
);
pub const CRASH_AT_CLOSE: Cause = Cause::new(
    "crash-at-close",
    "It crashes when the server closes the connection. A read then gives nothing (0, NULL, \"\" or EOF), and it should exit quietly.",
);
