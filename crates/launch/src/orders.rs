//! Passing [`Orders`] from a tournament to a referee.

use std::process::Command;
use std::{env, io};

use formats::Orders;

/// Has `referee` run its bots by `orders`.
pub fn give_orders(referee: &mut Command, orders: &Orders) -> io::Result<()> {
    referee.env(Orders::VARIABLE, serde_json::to_string(orders)?);
    Ok(())
}

/// The orders that this referee was given, if any.
pub fn orders() -> io::Result<Option<Orders>> {
    let parse = |json: String| serde_json::from_str(&json).map_err(io::Error::from);
    env::var(Orders::VARIABLE).ok().map(parse).transpose()
}
