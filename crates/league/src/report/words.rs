//! Numbers as people write them.

/// A rating, to the nearest point and with its sign.
pub fn signed(elo: f64) -> String {
    if elo.round() == 0.0 {
        "0".to_owned()
    } else {
        format!("{:+}", elo.round())
    }
}
