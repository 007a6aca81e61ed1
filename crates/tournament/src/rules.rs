//! What the user changed about how games are refereed.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use supervisor::Limits;

/// The names of the rules that every game has. Each game's module names its own.
pub(crate) const MOVE_MS: &str = "move_ms";
pub(crate) const STARTUP_MS: &str = "startup_ms";
pub(crate) const MEMORY_MB: &str = "memory_mb";
pub(crate) const CPU_MS: &str = "cpu_ms";
pub(crate) const SANDBOX: &str = "sandbox";

/// A log's digest covers these, set or not, in this order. Any other rule is written only when it
/// is set, so a new one changes the digest of no stored log.
const ALWAYS_WRITTEN: [(&str, Value); 4] = [
    (MOVE_MS, Value::Null),
    ("wrap", Value::Bool(false)),
    ("stop_when_decided", Value::Bool(false)),
    ("rounds", Value::Null),
];

/// The rules that are set, by name. Each is a switch or a number.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules(BTreeMap<String, Value>);

impl Rules {
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match value.into() {
            Value::Null | Value::Bool(false) => self.0.remove(name),
            value => self.0.insert(name.to_owned(), value),
        };
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        self.0.get(name)?.as_u64()
    }

    /// A rule that counts milliseconds, in seconds.
    pub fn seconds(&self, name: &str) -> Option<f64> {
        Some(self.number(name)? as f64 / 1000.0)
    }

    pub fn limits(&self) -> Limits {
        Limits {
            memory_kib: self.number(MEMORY_MB).map(|mb| mb.saturating_mul(1024)),
            cpu_ms: self.number(CPU_MS),
        }
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all = Vec::from(ALWAYS_WRITTEN);
        for (name, value) in &self.0 {
            match all.iter_mut().find(|(written, _)| written == name) {
                Some(rule) => rule.1 = value.clone(),
                None => all.push((name, value.clone())),
            }
        }
        serializer.collect_map(all)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut rules = Self::default();
        for (name, value) in BTreeMap::<String, Value>::deserialize(deserializer)? {
            rules.set(&name, value);
        }
        Ok(rules)
    }
}
