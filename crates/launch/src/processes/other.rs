//! What is known without `/proc`. The functions are those of `linux.rs`.

use std::collections::HashMap;
use std::net::TcpStream;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::process::Pid;

pub(crate) use super::ps::family;
use super::{Reader, Snapshot};

pub(crate) fn children_of(_: Pid) -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn share_kib(process: &Snapshot) -> u64 {
    process.resident_kib
}

pub(crate) fn waits_for_a_core() -> HashMap<i32, Duration> {
    HashMap::new()
}

pub(crate) fn has_dialled(_: Pid, _: &TcpStream) -> Option<bool> {
    None
}

/// What the program that has `pipe` as its stdin is doing.
pub fn reader_of(_pipe: BorrowedFd) -> Reader {
    Reader::Unknown
}
