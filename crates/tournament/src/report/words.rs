//! Numbers as people write them.

pub(crate) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(crate) fn signed(elo: f64) -> String {
    if elo.round() == 0.0 {
        "0".to_owned()
    } else {
        format!("{:+}", elo.round())
    }
}
