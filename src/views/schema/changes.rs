//! The CQL, under a list of each way in which it differs, or could differ, from what was pasted.

use super::design::{Design, accepted};
use super::generate;
use super::key::NO_COLUMN;
use super::proposals::{Consent, Effect, Proposal};
use crate::base::units::print::{capitalised, counted, listed};
use crate::formats::cql::table::Column;
use crate::plan::advice::{Finding, findings_around};
use crate::plan::scenario::{Change, ClusterKey, FieldId, TableKey};
use crate::views::{Analysis, Block, Control, Marked, controls};

/// Past these, other tables with proposals are only counted.
const MOST_OTHER_TABLES: usize = 8;
const OF_SETTINGS: [&str; 7] = [
    "slow-expiry",
    "old-versions",
    "many-windows",
    "few-windows",
    "long-grace",
    "wide-bucket",
    "partition-ceiling",
];

/// The open table's proposals, then the script and the ALTER statements for all tables.
pub fn section(analysis: &Analysis, designs: &[Design]) -> Block {
    let open = designs.iter().find(|design| design.case.id == analysis.open().id);
    let mut blocks = Vec::new();
    if let Some(design) = open.filter(|design| design.pasted_as.is_some()) {
        let unsure = design.key.unsure.as_ref().filter(|_| design.is_a_series);
        let asked = unsure.map(|column| question(design, column)).into_iter();
        blocks.push(Block::awaiting(analysis, asked.chain(list(analysis, design)).collect()));
    }
    blocks.extend(open.filter(|design| design.pasted_as.is_some()).and_then(costly_settings));
    blocks.extend(other_tables(analysis, designs));
    blocks.push(Block::Controls(names(analysis, open)));
    blocks.push(Block::Code {
        language: "cql".to_owned(),
        text: generate::script(analysis, designs),
    });
    if let Some(text) = generate::alters(designs) {
        blocks.push(Block::Text("For tables that exist already, run this instead.".to_owned()));
        blocks.push(Block::Code { language: "alter".to_owned(), text });
    }
    Block::section("generated", "CQL for this plan", blocks)
}

/// Every table's changes as sentences, for a reader who cannot click.
pub fn in_words(designs: &[Design]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for design in designs.iter().filter(|design| design.pasted_as.is_some()) {
        for (Proposal { what, why, .. }, is_made) in &design.proposals {
            let state = if *is_made { "Made" } else { "Proposed, and not made," };
            blocks.push(Block::Text(format!("{state} in {}: {what}. {why}", design.table.name)));
        }
    }
    blocks
}

/// The plan's findings about a table's own settings. Each one's fix becomes a proposal here.
fn costly_settings(design: &Design) -> Option<Block> {
    let [found, _] = findings_around(design.case.whole, design.case.id);
    let is_its_own =
        |finding: &Finding| finding.table.as_deref().is_none_or(|name| name == design.case.name());
    let found: Vec<Finding> = found
        .into_iter()
        .filter(|it| is_its_own(it) && OF_SETTINGS.contains(&it.id.as_str()))
        .collect();
    (!found.is_empty()).then_some(Block::Findings(found))
}

fn question(design: &Design, column: &Column) -> Block {
    let (name, field) = (&column.name, |key| design.case.field(key));
    let text = format!(
        "Is {name} a time bucket? Its name and type do not say, so no change to the key is \
         proposed yet."
    );
    let no_bucket =
        |label: String| Change::new(label).text(field(TableKey::BucketColumn), NO_COLUMN);
    let answers = vec![
        Change::new(format!("{name} is the bucket")).text(field(TableKey::BucketColumn), name),
        no_bucket(format!("{name} is a shard")).text(field(TableKey::ShardColumn), name),
        no_bucket("It is neither".to_owned()),
    ];
    Block::Offer(text, answers)
}

fn list(analysis: &Analysis, design: &Design) -> Vec<Block> {
    let (name, field) = (&design.table.name, design.case.field(TableKey::Accepted));
    let accepted = accepted(&analysis.inputs.draft, design.case);
    let accepting = |label: String, more: &[&str], less: &str| {
        let ids = accepted.iter().chain(more).filter(|id| **id != less);
        Change::new(label).text(field, &ids.copied().collect::<Vec<_>>().join(","))
    };
    let item = |(proposal, is_made): &(Proposal, bool)| {
        let Proposal { id, subject, what, why, effect, consent } = proposal;
        let changes = match (consent, is_made) {
            (Consent::Asked(keep), false) => {
                [accepting(format!("Accept the {subject}"), &[id], "")]
                    .into_iter()
                    .chain(keep.clone())
                    .collect()
            }
            (Consent::Asked(_), true) => {
                vec![accepting(format!("Take back the {subject}"), &[], id)]
            }
            (Consent::Chosen(undo), _) => vec![undo.clone()],
            (Consent::Needless, _) => Vec::new(),
        };
        let how = match effect {
            Effect::KeyColumn(_) => {
                " A table that exists cannot take this: it needs a new one, and its rows copied."
            }
            Effect::Set(_) => " A table that exists takes this by ALTER TABLE.",
            Effect::Respell(_) | Effect::Remove(_) => "",
        };
        Marked {
            label: capitalised(subject),
            answer: what.clone(),
            verdict: if *is_made { "Made" } else { "Proposed" }.to_owned(),
            remark: format!("{why}{how}"),
            changes,
        }
    };
    let mut items: Vec<Marked> = design.proposals.iter().map(item).collect();
    items.extend(renaming(design));
    let waiting = waiting(design);
    let opening = match (waiting.len(), items.len()) {
        (0, 0) => Block::Text(format!("{name} is as you wrote it.")),
        (0, _) => Block::Text(format!("{name} is as you wrote it, but for these changes.")),
        (number, _) => {
            let text = format!(
                "The plan counts on {} that {name} does not have. None is made until you accept \
                 it.",
                counted(number as f64, "change")
            );
            let all = (number > 1).then(|| accepting("Accept all".to_owned(), &waiting, ""));
            Block::Offer(text, all.into_iter().collect())
        }
    };
    [opening].into_iter().chain((!items.is_empty()).then_some(Block::Marks(items))).collect()
}

/// A pasted table without a keyspace needs one, and that is no change.
fn renaming(design: &Design) -> Option<Marked> {
    let (was, is) = (design.pasted_as.as_ref()?, design.table.qualified_name());
    (*was != is && !is.ends_with(&format!(".{was}"))).then(|| Marked {
        label: "Name".to_owned(),
        answer: format!("{is}, not {was}"),
        verdict: "Made".to_owned(),
        remark: "It takes the keyspace and the name that it has in this plan.".to_owned(),
        changes: Vec::new(),
    })
}

/// The ids of the proposals that are not made.
pub fn waiting(design: &Design) -> Vec<&'static str> {
    design.proposals.iter().filter(|(_, is_made)| !is_made).map(|(it, _)| it.id).collect()
}

fn other_tables(analysis: &Analysis, designs: &[Design]) -> Option<Block> {
    let is_asked = |design: &Design| design.is_a_series && design.key.unsure.is_some();
    let others = designs.iter().filter(|design| design.case.id != analysis.open().id);
    let others: Vec<&Design> =
        others.filter(|it| !waiting(it).is_empty() || is_asked(it)).collect();
    let first = &others[..others.len().min(MOST_OTHER_TABLES)];
    let mut named: Vec<String> = first.iter().map(|it| it.case.name().to_owned()).collect();
    named.extend(
        (others.len() > first.len()).then(|| format!("{} more", others.len() - first.len())),
    );
    let open =
        |design: &&Design| Change::new(format!("Open {}", design.case.name())).open(design.case.id);
    let text = format!("There are changes to decide on in {}.", listed(&named));
    (!others.is_empty()).then(|| Block::Offer(text, first.iter().map(open).collect()))
}

fn names(analysis: &Analysis, open: Option<&Design>) -> Vec<Control> {
    let control = |field: FieldId| controls::control(field, analysis, None);
    let (mut keyspace, mut dcs) =
        (control(ClusterKey::Keyspace.into()), control(ClusterKey::DcNames.into()));
    let mut name =
        Control { label: "Table".to_owned(), ..control(analysis.open().field(TableKey::Name)) };
    if let Some(Design { table, .. }) = open {
        keyspace.fallback = table.keyspace.clone().unwrap_or_default();
        name.fallback.clone_from(&table.name);
    }
    if let (_, Some(twice)) = generate::dc_names(&analysis.inputs.draft) {
        (dcs.echo, dcs.is_invalid) = (format!("“{twice}” is named twice, and counts once."), true);
    }
    // Where there are several tables, each has its name among its fields.
    let name = (!analysis.inputs.scenario.has_several_tables()).then_some(name);
    [Some(keyspace), name, Some(dcs)].into_iter().flatten().collect()
}
