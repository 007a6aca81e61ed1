//! Ways for any process to misbehave.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGABRT, SIGBUS, SIGHUP, SIGINT, SIGSEGV, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

use crate::Step;

/// Longer than any test, yet it ends: a referee that fails to kill a bot fails its test this way.
const FOR_EVER: Duration = Duration::from_secs(90);

pub fn act((word, value): Step) {
    match word {
        "hang" => {
            thread::sleep(FOR_EVER);
            eprintln!("bad_bot survived");
            process::exit(1);
        }
        "sleep-ms" => thread::sleep(Duration::from_millis(number(value))),
        "exit" => process::exit(number(value) as i32),
        "segfault" => die_of(SIGSEGV),
        "bus-error" => die_of(SIGBUS),
        "abort" => die_of(SIGABRT),
        "ignore-signals" => ignore_signals(),
        "close-stdin" => rustix::stdio::dup2_stdin(null()).unwrap(),
        "close-stdout" => rustix::stdio::dup2_stdout(null()).unwrap(),
        // A test waits for this line to know that the script has come so far.
        "note" => eprintln!("{value}"),
        "flood-stderr" => io::stderr()
            .write_all(&vec![b'!'; number(value) as usize])
            .unwrap(),
        _ => panic!("unknown step `{word}`"),
    }
}

pub fn number(value: &str) -> u64 {
    value.parse().expect("the step takes a number")
}

/// The bytes of `value`, in which `%` and two hex digits stand for any byte.
pub fn bytes(value: &str) -> Vec<u8> {
    let mut parts = value.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let (hex, rest) = part.split_at(2);
        bytes.push(u8::from_str_radix(hex, 16).expect("two hex digits follow a %"));
        bytes.extend(rest.bytes());
    }
    bytes
}

fn die_of(signal: i32) {
    emulate_default_handler(signal).unwrap();
}

fn ignore_signals() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default()).unwrap();
    }
}

fn null() -> File {
    File::options()
        .read(true)
        .write(true)
        .open("/dev/null")
        .unwrap()
}
