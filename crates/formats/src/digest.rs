//! A hash that logs can store: FNV-1a, since the standard library's may change between releases.
//!
//! It notices accidents. It is no defence against someone who sets out to forge a match.

use std::io::{self, Write};

use serde::Serialize;

/// Write bytes to it, and then take its text.
pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    /// The digest of `value`'s JSON.
    pub fn of(value: &impl Serialize) -> Self {
        let mut digest = Self::default();
        serde_json::to_writer(&mut digest, value).expect("it is plain data");
        digest
    }

    /// It as a number.
    pub fn number(&self) -> u64 {
        self.0
    }

    /// It as 16 hexadecimal digits.
    pub fn text(&self) -> String {
        format!("{:016x}", self.0)
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.0 = bytes.iter().fold(self.0, mix);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
