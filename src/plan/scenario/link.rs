//! The link format: `v=2&rate=15k/s&row=400B&ttl=90d`, readable and writable by hand.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::names::{self, BASELINE_PREFIX, EXAMPLE};
use super::presets::Preset;
use super::{
    ClusterKey, Draft, FieldId, Kind, MOST_TABLES, Mark, TableKey, Value, ViewKey, companions,
    presets,
};
use crate::base::units::Unit;
use crate::base::units::print::{count, excerpt};

/// The version that is written. Every earlier one is read.
pub const VERSION: u32 = 2;
/// Room for 200 tables without their schemas.
pub const LONGEST_LINK: usize = 200_000;
/// Every field of 200 tables, and of a baseline with as many.
const MOST_SETTINGS: usize = 20_000;
const MOST_NAMED_STRANGERS: usize = 3;

/// Everything that chat programs and Markdown might act on is escaped.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b',').remove(b'-').remove(b'_');

/// A draft from outside, with whatever in it could not be used. Bad values stay in the draft, to be
/// mended.
pub struct Opened {
    pub draft: Draft,
    pub problems: Vec<String>,
    /// It gave no plan, so the draft holds the opening example.
    pub has_no_plan: bool,
}

/// The fragment for a draft. One that is longer than [`LONGEST_LINK`] will not open.
pub fn write(draft: &Draft) -> String {
    write_pairs(&draft.shared())
}

/// The fragment for the address bar and the design note. Where the whole plan does not fit, its
/// schemas are left out, and then all else but its figures, so that those still open.
pub fn write_to_fit(draft: &Draft) -> String {
    let mut pairs = draft.shared();
    let spared: [fn(&str) -> bool; 2] = [
        |name| names::split(name).1 != TableKey::Cql.field().name,
        |name| FieldId::named(name).is_some_and(|id| id.field().kind != Kind::Text),
    ];
    let mut link = write_pairs(&pairs);
    for is_spared in spared {
        if link.len() > LONGEST_LINK {
            pairs.retain(|(name, _)| is_spared(name));
            link = write_pairs(&pairs);
        }
    }
    link
}

/// The fragment for some of a draft's [`Draft::shared`] pairs.
pub fn write_pairs(pairs: &[(String, String)]) -> String {
    let mut link = format!("v={VERSION}");
    for (name, text) in pairs {
        let is_first_option = |key: ViewKey| key.field().read(text) == Ok(Some(Value::Choice(0)));
        if !ViewKey::named(name).is_some_and(is_first_option) {
            let [name, text] = [name, text].map(|part| utf8_percent_encode(part, ESCAPED));
            link += &format!("&{name}={text}");
        }
    }
    // Punctuation at the end of a link is taken for the sentence's.
    if let Some(last) = link.bytes().last().filter(|last| b".,-_".contains(last)) {
        link.pop();
        link += percent_encoding::percent_encode_byte(last);
    }
    link
}

/// Opens a fragment, with or without its `#`.
pub fn read(fragment: &str) -> Opened {
    if fragment.len() > LONGEST_LINK {
        let problem = format!("It is longer than {} characters.", count(LONGEST_LINK as f64));
        return Opened { problems: vec![problem], ..read("") };
    }
    // Mail programs and HTML sources hand over `&amp;`.
    let fragment = fragment.trim_start_matches('#').replace("&amp;", "&");
    open(&mut form_urlencoded::parse(fragment.as_bytes()).into_owned())
}

/// The one way in for stored scenarios of any version, whether links or exports.
pub fn open(pairs: &mut dyn Iterator<Item = (String, String)>) -> Opened {
    let mut reader = Reader::default();
    for (name, text) in pairs.take(MOST_SETTINGS) {
        reader.take(name.trim(), text);
    }
    if pairs.next().is_some() {
        let most = count(MOST_SETTINGS as f64);
        reader.problems.push(format!("Only its first {most} settings were read."));
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    preset: Option<&'static Preset>,
    plan: Settings,
    baseline: Settings,
    strangers: Vec<String>,
    has_too_many_tables: bool,
    /// It states the version that is written now.
    is_current: bool,
    problems: Vec<String>,
}

/// What a link says of one plan.
#[derive(Default)]
struct Settings {
    texts: Vec<(String, String)>,
    /// Each with the names of its fields, between commas.
    marks: Vec<(Mark, String)>,
    examples: String,
}

impl Reader {
    fn take(&mut self, name: &str, text: String) {
        if name.eq_ignore_ascii_case("v") {
            self.is_current = text.trim().parse() == Ok(VERSION);
            if !text.trim().parse().is_ok_and(|version| (1..=VERSION).contains(&version)) {
                let version = excerpt(&text);
                let problem =
                    format!("It is of version “{version}”, and is read as version {VERSION}.");
                self.problems.push(problem);
            }
        } else if name.eq_ignore_ascii_case("preset") {
            self.preset = presets::named(text.trim());
            if self.preset.is_none() {
                self.problems.push(format!("There is no preset called “{}”.", excerpt(&text)));
            }
        } else {
            self.take_setting(name, text);
        }
    }

    fn take_setting(&mut self, whole: &str, text: String) {
        let (settings, name) = match whole.strip_prefix(BASELINE_PREFIX) {
            Some(name) => (&mut self.baseline, name),
            None => (&mut self.plan, whole),
        };
        let lower = name.to_ascii_lowercase();
        if names::split(name).0.is_some_and(|table| table.0 >= MOST_TABLES) {
            self.has_too_many_tables = true;
        } else if let Some(mark) = Mark::LISTED.into_iter().find(|mark| mark.word() == lower) {
            settings.marks.push((mark, text));
        } else if lower == EXAMPLE {
            settings.examples = text;
        } else if FieldId::named(&lower).is_some() || companions::has_key(&lower) {
            settings.texts.push((lower, text));
        } else if names::is_open_ended(name) {
            settings.texts.push((name.to_owned(), text));
        } else if self.strangers.len() < MOST_NAMED_STRANGERS {
            self.strangers.push(format!("“{}”", excerpt(whole)));
        }
    }

    fn finish(mut self) -> Opened {
        if self.has_too_many_tables {
            self.problems.push(format!(
                "A plan holds at most {MOST_TABLES} tables, so those after t{MOST_TABLES} are \
                 left out."
            ));
        }
        if !self.strangers.is_empty() {
            let strangers = self.strangers.join(", ");
            self.problems.push(format!("Not a known setting, so ignored: {strangers}."));
        }
        if !self.is_current {
            self.plan.spell_out_seconds();
            self.baseline.spell_out_seconds();
        }
        let has_no_plan = self.preset.is_none() && !self.plan.has_workload();
        if has_no_plan {
            self.plan.texts.push((ViewKey::Opening.field().name.to_owned(), "1".to_owned()));
        }
        let preset = self.preset.or(has_no_plan.then(presets::opening));
        let mut draft = self.plan.over(preset.map(Preset::draft).unwrap_or_default());
        if self.baseline.texts.iter().any(|(_, text)| !text.is_empty()) {
            draft.set_baseline(self.baseline.over(Draft::default()));
        }
        Opened { draft, problems: self.problems, has_no_plan }
    }
}

impl Settings {
    fn has_workload(&self) -> bool {
        self.texts.iter().any(|(name, _)| {
            FieldId::named(name).is_some_and(FieldId::is_planned) || companions::has_key(name)
        })
    }

    /// In version 1 a bare time was always seconds. Now a small one is asked about.
    fn spell_out_seconds(&mut self) {
        for (name, text) in &mut self.texts {
            // A companion's TTL is the only key that no field declares.
            let field =
                FieldId::named(name).or(name.ends_with("_ttl").then(|| TableKey::Ttl.first()));
            let is_refused = |id: FieldId| id.field().read(text).is_err();
            let is_a_time = |id: &FieldId| id.field().unit() == Unit::Seconds;
            if text.trim().parse::<u16>().is_ok() && field.filter(is_a_time).is_some_and(is_refused)
            {
                text.push('s');
            }
        }
    }

    fn over(mut self, mut draft: Draft) -> Draft {
        for (name, text) in &self.texts {
            draft.set(name, text);
        }
        // A list of guesses is the whole of them, whatever an example marked.
        if self.marks.iter().any(|(mark, _)| *mark == Mark::Assumed) {
            let all: Vec<String> = draft.filled_fields().map(FieldId::name).collect();
            self.marks.insert(0, (Mark::Given, all.join(",")));
        }
        for (mark, names) in &self.marks {
            for name in names.split(',') {
                draft.entry_mut(name.trim()).into_iter().for_each(|entry| entry.mark = *mark);
            }
        }
        for name in self.examples.split(',') {
            draft.credit_to_the_example(name.trim());
        }
        draft.drop_empty_tables();
        companions::become_tables(&mut draft);
        if !draft.get(ClusterKey::Data).is_empty() {
            draft.set(ClusterKey::Disk.field().name, "");
        }
        draft
    }
}
