//! The link format: `v=1&rate=15k/s&row=400B&ttl=90d`, readable and writable by hand.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{ASSUMED, ClusterKey, Draft, FieldId, Scenario, Value, presets};
use crate::base::units::print::excerpt;
use crate::base::units::{Quantity, Unit};

pub const VERSION: &str = "1";

/// Many times what a plan with a wide table needs.
pub const LONGEST_LINK: usize = 200_000;
/// Of a table in a link, before it is escaped.
pub const LONGEST_SCHEMA: usize = 40_000;
const MOST_SETTINGS: usize = 1_000;
const MOST_NAMED_STRANGERS: usize = 3;

/// Everything that chat programs and Markdown might act on is escaped.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b',').remove(b'-').remove(b'_');

/// A draft from outside, with whatever in it could not be used. Bad values stay in the draft, to be
/// mended.
pub struct Opened {
    pub draft: Draft,
    pub problems: Vec<String>,
}

pub fn write(draft: &Draft) -> String {
    let mut link = format!("v={VERSION}");
    for (name, text) in draft.shared() {
        let is_default_place =
            |key: FieldId| key.is_of_view() && key.field().read(text) == Ok(Some(Value::Choice(0)));
        if !FieldId::named(name).is_some_and(is_default_place) {
            link += &format!(
                "&{}={}",
                utf8_percent_encode(name, ESCAPED),
                utf8_percent_encode(text, ESCAPED)
            );
        }
    }
    // Punctuation at the end of a link is taken for the sentence's.
    if let Some(last) = link.bytes().last().filter(|last| b".,-_".contains(last)) {
        link.pop();
        link += percent_encoding::percent_encode_byte(last);
    }
    link
}

pub fn read(fragment: &str) -> Opened {
    if fragment.len() > LONGEST_LINK {
        let problems =
            vec![format!("It is longer than {} characters.", Unit::Count.of(LONGEST_LINK as f64))];
        return Opened { draft: presets::opening().draft(), problems };
    }
    // Mail programs and HTML sources hand over `&amp;`.
    let fragment = fragment.trim_start_matches('#').replace("&amp;", "&");
    open(
        form_urlencoded::parse(fragment.as_bytes())
            .map(|(name, text)| (name.into_owned(), text.into_owned())),
    )
}

/// The one way in for stored scenarios, whether links or exports.
pub fn open(mut pairs: impl Iterator<Item = (String, String)>) -> Opened {
    let mut problems = Vec::new();
    let mut strangers = Vec::new();
    let mut preset = None;
    let mut typed = Draft::default();
    for (name, text) in pairs.by_ref().take(MOST_SETTINGS) {
        let lower = name.trim().to_ascii_lowercase();
        match lower.as_str() {
            "v" if text.trim() == VERSION => {}
            "v" => problems.push(format!(
                "It is of version “{}”, and is read as version {VERSION}.",
                excerpt(&text)
            )),
            "preset" => {
                preset = presets::named(text.trim());
                if preset.is_none() {
                    problems.push(format!("There is no preset called “{}”.", excerpt(&text)));
                }
            }
            _ if FieldId::named(&lower).is_some() || lower == ASSUMED => typed.set(&lower, &text),
            _ if Draft::is_open_ended(&name) => typed.set(&name, &text),
            _ if strangers.len() < MOST_NAMED_STRANGERS => {
                strangers.push(format!("“{}”", excerpt(&name)))
            }
            _ => {}
        }
    }
    if pairs.next().is_some() {
        problems.push(format!("Only its first {MOST_SETTINGS} settings were read."));
    }
    if !strangers.is_empty() {
        problems.push(format!("Not a known setting, so ignored: {}.", strangers.join(", ")));
    }
    let has_workload =
        FieldId::all().any(|key| key.is_planned() && typed.typed(key.name()).is_some());
    let preset = preset.or((!has_workload).then(presets::opening));
    let mut draft = preset.map(presets::Preset::draft).unwrap_or_default();
    typed.entries().for_each(|(name, text)| draft.give(name, text));
    if let Some(assumed) = typed.typed(ASSUMED) {
        draft.set(ASSUMED, assumed);
    }
    if let Ok(scenario) = Scenario::read(&draft) {
        size_disk_for_data(&mut draft, &scenario);
    }
    Opened { draft, problems }
}

/// Data per node is another way to type the disk.
pub(super) fn size_disk_for_data(draft: &mut Draft, scenario: &Scenario) {
    if let Some(data) = scenario.cluster.data() {
        draft.give(
            ClusterKey::Disk.field().name,
            &(data / (1.0 - scenario.headroom())).amount().exact(),
        );
    }
}
