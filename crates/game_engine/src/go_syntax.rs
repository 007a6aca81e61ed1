//! Flags and their values, as Go's standard library reads them.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::slice;

/// Why a value is refused, in Go's words.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadValue {
    #[error("parse error")]
    Syntax,
    #[error("value out of range")]
    Range,
}

/// The arguments still to be read.
pub struct Flags<'a>(slice::Iter<'a, OsString>);

/// One argument that starts with one dash or two.
pub struct Flag<'a> {
    pub name: String,
    /// What follows its `=`.
    attached: Option<&'a OsStr>,
}

impl<'a> Flags<'a> {
    pub fn new(args: &'a [OsString]) -> Self {
        Self(args.iter())
    }

    /// `None` at `--` and at the first word that is not a flag, where Go stops reading.
    pub fn next_flag(&mut self) -> Result<Option<Flag<'a>>, String> {
        let Some(arg) = self.0.next() else {
            return Ok(None);
        };
        let text = match arg.as_bytes() {
            b"-" | b"--" => return Ok(None),
            [b'-', b'-', text @ ..] | [b'-', text @ ..] => text,
            _ => return Ok(None),
        };
        if let [b'-' | b'=', ..] = text {
            return Err(format!("bad flag syntax: {}", arg.display()));
        }
        let mut parts = text.splitn(2, |&byte| byte == b'=');
        Ok(Some(Flag {
            name: String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned(),
            attached: parts.next().map(OsStr::from_bytes),
        }))
    }

    /// The flag's value, which may be the next argument.
    pub fn value(&mut self, flag: &Flag<'a>) -> Result<&'a OsStr, String> {
        (flag.attached.or_else(|| self.0.next().map(AsRef::as_ref)))
            .ok_or_else(|| format!("flag needs an argument: -{}", flag.name))
    }

    /// The flag's value, as `parse` reads it.
    pub fn parsed<T>(
        &mut self,
        flag: &Flag<'a>,
        parse: impl FnOnce(&str) -> Result<T, BadValue>,
    ) -> Result<T, String> {
        let text = self.value(flag)?.to_string_lossy();
        parse(&text).map_err(|why| format!("invalid value {text:?} for flag -{}: {why}", flag.name))
    }
}

impl Flag<'_> {
    /// The value of a flag that needs none, and takes one only after `=`.
    pub fn switch(&self) -> Result<bool, String> {
        match self.attached.map(OsStr::to_string_lossy).as_deref() {
            None | Some("1" | "t" | "T" | "true" | "TRUE" | "True") => Ok(true),
            Some("0" | "f" | "F" | "false" | "FALSE" | "False") => Ok(false),
            Some(text) => Err(format!(
                "invalid boolean value {text:?} for -{}: {}",
                self.name,
                BadValue::Syntax
            )),
        }
    }
}

/// An integer as Go's source spells it, such as `-0x_3e8`.
pub fn integer(text: &str) -> Result<i64, BadValue> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', _, ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', _, ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let mut size = 0_u64;
    for digit in digits.chars().filter(|&digit| digit != '_') {
        let digit = digit.to_digit(radix).ok_or(BadValue::Syntax)?;
        let shifted = size.checked_mul(radix.into());
        size = shifted
            .and_then(|size| size.checked_add(digit.into()))
            .ok_or(BadValue::Range)?;
    }
    if unsigned.split('_').any(str::is_empty) {
        return Err(BadValue::Syntax);
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    i64::try_from(sign * i128::from(size)).map_err(|_| BadValue::Range)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn underscores_and_prefixes_follow_go() {
        for text in ["8", "010", "0_10", "+0o10", "0X_8", "0b10_00"] {
            assert_eq!(integer(text), Ok(8), "{text}");
        }
        for text in [
            "", "-", "0x", "0x_", "08", "_1", "1_", "1__0", "0_x1", "1.5", " 1", "--1", "é",
        ] {
            assert_eq!(integer(text), Err(BadValue::Syntax), "{text}");
        }
        for text in ["9223372036854775808", "99999999999999999999x"] {
            assert_eq!(integer(text), Err(BadValue::Range), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_number_reads_back_in_every_base(number in prop_oneof![any::<i64>(), Just(i64::MIN), Just(0)]) {
            let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
            for digits in [format!("{size}"), format!("{size:#x}"), format!("0{size:o}"), format!("{size:#b}")] {
                prop_assert_eq!(integer(&format!("{sign}{digits}")), Ok(number));
            }
        }

        #[test]
        fn any_text_that_rust_takes_for_decimal_has_the_same_value(text in "[-+0-9_xé]{0,22}") {
            let (ours, is_octal) = (integer(&text), text.trim_start_matches(['+', '-']).starts_with('0'));
            if let (Ok(number), false) = (text.parse(), is_octal) {
                prop_assert_eq!(ours, Ok(number));
            }
        }
    }
}
