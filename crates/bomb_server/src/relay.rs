//! Copying a launched bot's stderr to the log, line by line.

use std::io::{self, Write};
use std::mem;

use crate::log::Log;

/// A longer line is relayed in parts.
const LONGEST_LINE: usize = 1024;

pub(crate) struct Relay {
    prefix: String,
    log: Log,
    line: Vec<u8>,
}

impl Relay {
    pub(crate) fn new(prefix: String, log: Log) -> Self {
        Self {
            prefix,
            log,
            line: Vec::new(),
        }
    }

    fn end_line(&mut self) {
        let line = mem::take(&mut self.line);
        if !line.trim_ascii().is_empty() {
            let text = plain_text::inert(line.trim_ascii_end());
            self.log.write(format_args!("[{}] {text}", self.prefix));
        }
    }
}

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.line.push(byte);
            if byte == b'\n' || self.line.len() == LONGEST_LINE {
                self.end_line();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.end_line();
    }
}
