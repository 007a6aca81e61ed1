//! Runs a game of Filler between two programs. `filler_vm` and `game_engine` are both this referee,
//! each with its own school's command line and printed lines.
//!
//! ```
//! use filler_referee::{Referee, Rules, Start};
//! use filler_rules::{Map, Protocol, Seat};
//!
//! let map = Map::read(Protocol::Anfield, b"@....\n.....\n....$\n")?;
//! let mut referee = Referee::new(Rules::new(Protocol::Anfield), Start::new(map, "small", 42));
//! for seat in Seat::ALL {
//!     let line = "echo 0 0; echo 0 0";
//!     referee.launch(line.as_ref(), child_process::bot_command(seat.index(), line))?;
//! }
//! while let Some(turn) = referee.deal() {
//!     referee.ask(&turn);
//! }
//! referee.dismiss();
//! assert_eq!(referee.game().scores(), [2, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deadline;
mod link;
mod miss;
mod output;
mod overwrite;
mod player;
mod recorded;
mod referee;
mod rules;
mod silence;
mod standing;
mod start;
mod summary;

pub use miss::Miss;
pub use output::{Output, RecordError, Verbosity};
pub use overwrite::{Overwrite, check_output};
pub use recorded::ResumeError;
pub use referee::{Answer, Referee, Turn};
pub use rules::{Rules, parse_seconds};
pub use silence::Silence;
pub use standing::Standing;
pub use start::Start;
