//! Digits as people group them: `83,335`, `1 000 000`, `1.234,5`, `1,5`, `2e9`.

/// A number, and the other thing that its spelling could mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelled {
    pub value: f64,
    /// Without groups, and with a point for any decimal mark.
    pub plain: String,
    pub doubt: Option<Doubt>,
}

/// One separator before exactly three digits is either a digit group or a decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    pub separator: char,
    pub grouped: f64,
}

/// Reads the number at the start of `text`, and returns the rest. `None` means misplaced
/// separators.
pub fn take_number(text: &str) -> Option<(Spelled, &str)> {
    let bytes = text.as_bytes();
    let digits_at =
        |start: usize| bytes.iter().skip(start).take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_at(0);
    loop {
        let following = digits_at(end + 1);
        match bytes.get(end) {
            Some(b'.' | b',' | b'_' | b'\'') if following > 0 => end += 1 + following,
            Some(b' ') if following == 3 => end += 4,
            _ => break,
        }
    }
    let (mut digits, doubt) = without_groups(&text[..end])?;
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let first_digit = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if digits_at(first_digit) > 0 {
            let exponent_end = first_digit + digits_at(first_digit);
            let (plain, _) = without_groups(&text[..end].replace(',', "."))?;
            digits = plain + &text[end..exponent_end];
            return Some((
                Spelled { value: value_of(&digits), plain: digits, doubt: None },
                &text[exponent_end..],
            ));
        }
    }
    Some((Spelled { value: value_of(&digits), plain: digits, doubt }, &text[end..]))
}

/// The standard parser's tables would add 13 KB to the first download. This agrees with it up to 15
/// digits and 10^±22, and is a rounding or two away beyond.
fn value_of(plain: &str) -> f64 {
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((plain, "0"));
    let decimals =
        digits.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(9_999) as i32);
    let whole = digits
        .bytes()
        .filter(u8::is_ascii_digit)
        .fold(0.0, |sum, digit| sum * 10.0 + f64::from(digit - b'0'));
    match exponent.parse::<i16>().map_or(9_999, i32::from) - decimals {
        power @ 0.. => whole * 10f64.powi(power),
        power => whole / 10f64.powi(-power),
    }
}

fn without_groups(spelling: &str) -> Option<(String, Option<Doubt>)> {
    let is_separator = |letter: char| !letter.is_ascii_digit();
    let only_digits = |text: &str| text.replace(is_separator, "");
    let Some((before, after)) = spelling.rsplit_once(is_separator) else {
        return Some((spelling.to_owned(), None));
    };
    let separator = char::from(spelling.as_bytes()[before.len()]);
    let could_be_decimal = matches!(separator, '.' | ',') && !before.contains(separator);
    if !could_be_decimal {
        return is_grouped(spelling).then(|| (only_digits(spelling), None));
    }
    let decimal = format!("{}.{after}", only_digits(before));
    if before.contains(is_separator) {
        return is_grouped(before).then_some((decimal, None));
    }
    if !is_grouped(spelling) {
        return Some((decimal, None));
    }
    let grouped = only_digits(spelling);
    let doubt = Doubt { separator, grouped: value_of(&grouped) };
    Some((if separator == ',' { grouped } else { decimal }, Some(doubt)))
}

/// Groups of three, or of two before the last as in India.
fn is_grouped(spelling: &str) -> bool {
    let lengths: Vec<usize> =
        spelling.split(|letter: char| !letter.is_ascii_digit()).map(str::len).collect();
    match lengths.as_slice() {
        [1..=3, middle @ .., 3] => {
            !spelling.starts_with('0')
                && [2, 3].iter().any(|size| middle.iter().all(|length| length == size))
        }
        _ => false,
    }
}
