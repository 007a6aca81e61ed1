//! The conversation with a referee.

use std::io::{self, BufRead, Write};

use filler_rules::wire::{ReadError, Reader};

use crate::Player;

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    /// The referee sent something that is not a turn.
    #[error("stdin: {0}")]
    Turn(#[from] ReadError),
    /// A reply could not be sent.
    #[error("stdout: {0}")]
    Reply(#[from] io::Error),
}

/// Answers every turn in `input`, until it ends or the referee stops listening.
pub fn play(
    mut player: Player,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<(), GameError> {
    let mut reader = Reader::new(input);
    while let Some(turn) = reader.next_turn()? {
        player.set_dialect(turn.dialect);
        // The protocol has no way to pass, so `0 0` gives up.
        let corner = player
            .choose(&turn.board, turn.seat, &turn.piece)
            .unwrap_or_default();
        let sent = output
            .write_all(turn.dialect.reply(corner).as_bytes())
            .and_then(|()| output.flush());
        if sent.is_err() {
            return Ok(cli::unless_closed(sent)?);
        }
    }
    Ok(())
}
