//! What each word in a quantity means. The field's unit settles `B`, `m` and their like.

use super::{DAY, GIB, HOUR, KIB, MIB, MINUTE, MONTH, ReadError, Unit, WEEK, YEAR};

/// What a word means. Sizes are in bytes, times in seconds and speeds in bytes per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Numeral(f64),
    Scale(f64),
    Size(f64),
    Time(f64),
    /// A word with a division built in: `qps`, `daily`.
    PerTime(f64),
    Speed(f64),
    Percent,
    Times,
    Of,
    Per,
    Plus,
    Noun,
}

use Word::{Numeral, PerTime, Scale, Size, Speed, Time};

const WORDS: &[(&str, Word)] = &[
    ("one once", Numeral(1.0)),
    ("two twice", Numeral(2.0)),
    ("three", Numeral(3.0)),
    ("four", Numeral(4.0)),
    ("five", Numeral(5.0)),
    ("six", Numeral(6.0)),
    ("seven", Numeral(7.0)),
    ("eight", Numeral(8.0)),
    ("nine", Numeral(9.0)),
    ("ten", Numeral(10.0)),
    ("eleven", Numeral(11.0)),
    ("twelve", Numeral(12.0)),
    ("thirteen", Numeral(13.0)),
    ("fourteen", Numeral(14.0)),
    ("fifteen", Numeral(15.0)),
    ("sixteen", Numeral(16.0)),
    ("seventeen", Numeral(17.0)),
    ("eighteen", Numeral(18.0)),
    ("nineteen", Numeral(19.0)),
    ("twenty", Numeral(20.0)),
    ("thirty", Numeral(30.0)),
    ("forty", Numeral(40.0)),
    ("fifty", Numeral(50.0)),
    ("sixty", Numeral(60.0)),
    ("seventy", Numeral(70.0)),
    ("eighty", Numeral(80.0)),
    ("ninety", Numeral(90.0)),
    ("half", Numeral(0.5)),
    ("dozen", Scale(12.0)),
    ("hundred", Scale(100.0)),
    ("k kilo thou grand thousand", Scale(1e3)),
    ("lakh", Scale(1e5)),
    ("mm mn mil mill mln mio mega million", Scale(1e6)),
    ("crore", Scale(1e7)),
    ("g bn bil bln mrd milliard giga billion", Scale(1e9)),
    ("t tn trn tera trillion", Scale(1e12)),
    ("byte char character octet", Size(1.0)),
    ("kb kbyte kilobyte", Size(1e3)),
    ("mb meg mbyte megabyte", Size(1e6)),
    ("gb gig gbyte gigabyte", Size(1e9)),
    ("tb tbyte terabyte", Size(1e12)),
    ("pb petabyte", Size(1e15)),
    ("eb exabyte", Size(1e18)),
    ("ki kib kibibyte", Size(KIB)),
    ("mi mib mebibyte", Size(MIB)),
    ("gi gib gibibyte", Size(GIB)),
    ("ti tib tebibyte", Size(GIB * KIB)),
    ("pib pebibyte", Size(GIB * MIB)),
    ("mbit megabit", Size(1e6 / 8.0)),
    ("gbit gigabit", Size(1e9 / 8.0)),
    ("ms msec millisecond", Time(1e-3)),
    ("s sec second", Time(1.0)),
    ("min minute", Time(MINUTE)),
    ("h hr hour", Time(HOUR)),
    ("d day", Time(DAY)),
    ("w wk week", Time(WEEK)),
    ("fortnight", Time(2.0 * WEEK)),
    ("mo mon mth month", Time(MONTH)),
    ("quarter", Time(3.0 * MONTH)),
    ("y yr year annum", Time(YEAR)),
    ("decade", Time(10.0 * YEAR)),
    ("qps rps tps wps eps mps iops hz", PerTime(1.0)),
    ("kqps krps ktps kwps khz", PerTime(1e-3)),
    ("qpm rpm tpm wpm epm", PerTime(MINUTE)),
    ("hourly", PerTime(HOUR)),
    ("daily", PerTime(DAY)),
    ("weekly", PerTime(WEEK)),
    ("monthly", PerTime(MONTH)),
    ("yearly annually yoy", PerTime(YEAR)),
    ("kbps", Speed(1e3)),
    ("mbps", Speed(1e6)),
    ("gbps", Speed(1e9)),
    ("percent pct", Word::Percent),
    ("x times", Word::Times),
    ("of", Word::Of),
    ("per every each a an", Word::Per),
    ("plus and", Word::Plus),
    ("dc dcs op ops rf az", Word::Noun),
];

/// Words that only join others.
pub const FILLERS: &str = "the on in at for across is usd";
/// Words that may open a quantity.
pub const HEDGES: &str = "about approx approximately around roughly circa up to max some least \
                          minimum nearly almost over";
/// Words that may stand anywhere, since they say nothing of how much.
pub const HARMLESS: &str = "approx approximately roughly data history ssd nvme hdd local";
/// What a product is commonly said to be "per". Any other word there may be a mistyped period.
pub const COUNTED: &str = "node dc key user row partition device sensor channel vehicle car host \
                           server machine instance event message record query page";
/// Words that change a quantity's meaning even where a noun could stand, unless they are the
/// field's own.
const MEANINGFUL: &str = "not minus less more than except night few several couple many bit kbit \
                          nan inf infinity peak burst average avg mean batch batche read write \
                          insert query querie delete replica replicated compressed uncompressed \
                          raw usable total overall whole cluster extra double";

/// A near miss of one of these is a slip of the finger, and passing over it would change the value.
const OFTEN_MISTYPED: &str = "thousand million billion trillion second minute hour daily month";

/// Whether `word` is exactly one of the words in `list`, which are separated by spaces.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// `divides` tells that the word is below a fraction bar or after a `per`.
pub fn meaning(written: &str, field: Unit, divides: bool) -> Result<Word, ReadError> {
    let word = written.to_ascii_lowercase();
    let wants_bytes = matches!(field, Unit::Bytes | Unit::Bandwidth | Unit::DailyBytes);
    match word.as_str() {
        "b" => return Ok(if wants_bytes { Size(1.0) } else { Scale(1e9) }),
        "m" => {
            return Ok(if divides || field == Unit::Seconds { Time(MINUTE) } else { Scale(1e6) });
        }
        "mbps" | "gbps" if written.contains('b') => {
            return Err(ReadError::TwoReadings(
                "bits (write Mbit/s)".into(),
                "bytes (write MB/s)".into(),
            ));
        }
        _ => {}
    }
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(&word);
    let lookup = |word: &str| WORDS.iter().find(|(spellings, _)| is_among(spellings, word));
    if let Some((_, known)) = lookup(&word).or_else(|| lookup(singular)) {
        return Ok(*known);
    }
    let is_slip = OFTEN_MISTYPED.split(' ').any(|known| differs_by_one_letter(singular, known));
    if is_slip || word.len() < 3 || !word.is_ascii() || is_among(MEANINGFUL, singular) {
        return Err(ReadError::UnknownWord(written.to_owned()));
    }
    Ok(Word::Noun)
}

fn differs_by_one_letter(left: &str, right: &str) -> bool {
    let (left, right) = (left.as_bytes(), right.as_bytes());
    let head = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let tail = left[head..]
        .iter()
        .rev()
        .zip(right[head..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    match (&left[head..left.len() - tail], &right[head..right.len() - tail]) {
        ([a, b], [c, d]) => a == d && b == c,
        (left, right) => left.len() <= 1 && right.len() <= 1,
    }
}
