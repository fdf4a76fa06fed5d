//! Numbers as nodetool prints them, in any locale. `KB` and its kin are powers of 1024 here.

use crate::base::units::{KIB, take_number};

/// The bytes in a unit, if this word is one.
pub fn unit(word: &str) -> Option<f64> {
    let word = word.trim_end_matches(|letter: char| !letter.is_alphabetic()).to_ascii_lowercase();
    let power = match word.as_bytes() {
        b"b" | b"byte" | b"bytes" => 0,
        [prefix, b'b'] | [prefix, b'i', b'b'] => {
            b"kmgtp".iter().position(|known| known == prefix)? as i32 + 1
        }
        _ => return None,
    };
    Some(KIB.powi(power))
}

/// The value at the start of `text`, times its unit if it has one. `NaN`, `?` and negative numbers
/// are unknown.
pub fn value(text: &str, is_whole: bool) -> Option<f64> {
    let mut words = text.split_whitespace();
    let word = words.next()?.trim_start_matches('"');
    let (number, suffix) =
        take_number(word).filter(|_| word.starts_with(|first: char| first.is_ascii_digit()))?;
    let scale =
        if suffix.is_empty() { words.next().and_then(unit) } else { unit(suffix) }.unwrap_or(1.0);
    // nodetool never groups digits, so `4,690 GiB` has a decimal comma. A count in groups was
    // tidied by a person.
    let value = number.doubt.map_or(number.value, |doubt| {
        if is_whole && scale == 1.0 { doubt.grouped } else { doubt.grouped / 1e3 }
    });
    Some(value * scale).filter(|value| *value < 1e19)
}
