//! The first part of a drill: whether Cassandra fits, the main queries, and a key for each.

use super::answers::{Answers, Asking};
use super::keys::{BUCKET, Design, Key, SHARD, Stored};
use super::marked;
use super::questions::Step;
use crate::base::units::print::{excerpt, listed};
use crate::plan::advice::misfit;
use crate::plan::scenario::Change;
use crate::views::{Analysis, Block, Control, Marked, Table, cells};

/// What has been marked and built so far.
#[derive(Default)]
pub struct Work {
    pub blocks: Vec<Block>,
    /// Each step that was marked, with whether it was good.
    pub marks: Vec<(Step, bool)>,
    pub keys: Vec<Key>,
}

impl Work {
    /// Adds a step's mark.
    pub fn mark(&mut self, step: Step, mark: Marked) {
        self.marks.push((step, mark.verdict == super::GOOD));
        self.show(mark);
    }

    /// Adds to the list that is under way, or starts one.
    pub fn show(&mut self, mark: Marked) {
        match self.blocks.last_mut() {
            Some(Block::Marks(marks)) => marks.push(mark),
            _ => self.blocks.push(Block::Marks(vec![mark])),
        }
    }
}

/// Returns whether Cassandra does fit.
pub fn fit(work: &mut Work, usual: &Analysis, answers: &Answers) -> Result<bool, Asking> {
    let (field, objection) = (Step::Store.field(), misfit(usual.case()));
    let says_yes =
        answers.choice(field.name, "Is Cassandra the right store for this?".to_owned(), &field)?
            == 0;
    let remark = objection.as_ref().map_or(
        "It fits: there is much data or traffic, each query has a key, and no write depends on \
         another."
            .to_owned(),
        |finding| format!("It does not fit. {}", finding.detail),
    );
    let answer = if says_yes { "Yes" } else { "No" }.to_owned();
    work.mark(Step::Store, marked(field.label, answer, says_yes == objection.is_none(), remark));
    Ok(objection.is_none())
}

/// The main ones stand among the others, in a place that the seed picks.
pub fn queries(
    work: &mut Work,
    design: &Design,
    answers: &Answers,
    seed: u64,
) -> Result<(), Asking> {
    let main: Vec<&str> = design.tables.iter().map(|table| table.query.text).collect();
    let mut all = [&main[..], &design.other_queries].concat();
    let turn = seed as usize % all.len();
    all.rotate_left(turn);
    let numbers = &["1", "2", "3", "4", "5", "6"][..all.len()];
    let question = "Which queries must the tables serve? Give their numbers.";
    let picked = some_of(answers, Step::Queries.field().name, question, numbers, false)
        .inspect_err(|_| {
            let mut table = Table::new("Queries", &["Number", "Query"]);
            numbers
                .iter()
                .zip(&all)
                .for_each(|(number, query)| _ = table.row(cells![*number, *query]));
            work.blocks.push(Block::Table(table));
        })?;
    let picked: Vec<&str> =
        numbers.iter().zip(all).filter(|it| picked.contains(it.0)).map(|it| it.1).collect();
    let is_good = picked.len() == main.len() && main.iter().all(|query| picked.contains(query));
    let quoted: Vec<String> = main.iter().map(|query| format!("“{query}”")).collect();
    let remark = format!(
        "The prompt asks for {}, and each query gets a table of its own. The others search or sum \
         over many keys, which is work for another system.",
        listed(&quoted)
    );
    work.mark(Step::Queries, marked("Main queries", picked.join("; "), is_good, remark));
    Ok(())
}

/// A table's partition key and clustering order, marked together.
pub fn key(
    work: &mut Work,
    design: &Design,
    table: &Stored,
    usual: &Analysis,
    answers: &Answers,
) -> Result<(), Asking> {
    let names = design.names();
    let question = format!("For “{}”: which columns make the partition key?", table.query.text);
    let partition =
        some_of(answers, &format!("partition_of_{}", table.name), &question, &names, false)
            .inspect_err(|_| {
                let columns: Vec<String> =
                    design.columns.iter().map(|it| format!("{} ({})", it.name, it.kind)).collect();
                work.blocks.push(Block::Note(format!(
                    "A partition is the rows that are stored together. The data has {}. You may \
                     add a time bucket, and a shard that splits one key. You size both later.",
                    listed(&columns)
                )));
            })?;
    let is_left = |name: &&str| !partition.contains(name) && ![BUCKET, SHARD].contains(name);
    let left: Vec<&str> = names.into_iter().filter(is_left).collect();
    let question = format!(
        "Which columns order the rows within ({})? Leave it empty for none.",
        partition.join(", ")
    );
    let clustering = some_of(answers, &format!("order_of_{}", table.name), &question, &left, true)?;

    let key = Key { partition, clustering };
    let breaches: Vec<String> = design
        .breaches(table, &key, &usual.inputs.scenario)
        .iter()
        .map(ToString::to_string)
        .collect();
    let model = design.model(table, &usual.inputs.scenario);
    let has = |name| (key.partition.contains(&name), model.partition.contains(&name));
    let remark = match (has(BUCKET), has(SHARD)) {
        _ if !breaches.is_empty() => {
            format!("{} One key that works is {}.", breaches.join(" "), spelled(&model))
        }
        (_, (true, false)) => {
            "It meets the rules, though every query pays for shards that no key needs.".to_owned()
        }
        ((true, false), _) => "It meets the rules, though no partition needs a bucket, and a \
                               query must search the buckets for its few rows."
            .to_owned(),
        ((false, true), _) => "It meets the rules. A bucket would also keep each partition within \
                               a few compaction windows, so the sums go on with one."
            .to_owned(),
        _ => "The query reads few partitions, in order. They are bounded, and the writes spread."
            .to_owned(),
    };
    work.mark(
        Step::Key,
        marked(&format!("Key of {}", table.name), spelled(&key), breaches.is_empty(), remark),
    );
    work.keys.push(key);
    Ok(())
}

fn spelled(key: &Key) -> String {
    let clustering: String = key.clustering.iter().map(|name| format!(", {name}")).collect();
    format!("(({}){clustering})", key.partition.join(", "))
}

/// Names that are typed, or added and taken out by a button each.
fn some_of(
    answers: &Answers,
    id: &str,
    question: &str,
    names: &[&'static str],
    may_be_none: bool,
) -> Result<Vec<&'static str>, Asking> {
    let read = |text: &str| {
        let mut picked = Vec::new();
        let words = text
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .map(str::to_lowercase);
        for word in
            words.filter(|word| !["", "and", "asc", "desc", "none"].contains(&word.as_str()))
        {
            let unknown = || format!("“{}” is not among {}.", excerpt(&word), listed(names));
            let name = *names.iter().find(|name| **name == word).ok_or_else(unknown)?;
            picked.extend(Some(name).filter(|name| !picked.contains(name)));
        }
        if picked.is_empty() && !may_be_none {
            return Err("Give at least one.".to_owned());
        }
        Ok((picked, String::new()))
    };
    let so_far = read(answers.text("guess", id).unwrap_or_default()).unwrap_or_default().0;
    let toggle = |name: &&'static str| {
        let mut picked: Vec<&str> = so_far.iter().copied().filter(|other| other != name).collect();
        picked.extend((!so_far.contains(name)).then_some(*name));
        Change::new(*name).edit(&answers.name("guess", id), &picked.join(", "))
    };
    let question = Control { label: question.to_owned(), ..Control::default() };
    answers.get(id, question, names.iter().map(toggle).collect(), &read)
}
