//! From a description to a table's fields, with each step written out.

use super::questions::{
    self, BUSIEST, CHANGES, EACH, KEPT_FOR, NUMBERS, QUERIES, RANGE, RECORDS, SOURCES, TEXT,
};
use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Bytes, Rate, Seconds, Unit};
use crate::plan::scenario::names::COLUMN_PREFIX;
use crate::plan::scenario::{
    Change, Draft, Field, FieldError, Inputs, TableId, TableKey, TableKind, Value, tables,
};
use crate::views::{Analysis, Step, schema};

/// A row's size moves its bucket, which moves its share of the partition's header. That settles at
/// once.
const SIZING_ROUNDS: usize = 2;

/// The answers, every one readable.
pub(super) struct Description {
    is_state: bool,
    /// Sources, or records.
    population: f64,
    /// The writes of each.
    each: Option<Rate>,
    busiest: Option<Rate>,
    numbers: f64,
    text: Bytes,
    kept: Option<Seconds>,
    range: Option<Seconds>,
    queries: Option<Rate>,
}

/// A described table in a plan.
pub(super) struct Derived {
    pub change: Change,
    pub planned: Analysis,
    pub steps: Vec<Step>,
}

impl Description {
    /// Fails with a sentence that says what is still wanted.
    pub(super) fn read(draft: &Draft) -> Result<Self, String> {
        for question in questions::asked(draft) {
            match questions::read(draft, question) {
                Err(FieldError::Missing) => return Err(format!("Next: {}", question.label)),
                Err(_) => return Err(format!("Mend the answer to “{}”", question.label)),
                Ok(_) => {}
            }
        }
        let number = |question: &Field| {
            let asked = questions::asked(draft).iter().find(|asked| asked.name == question.name)?;
            questions::read(draft, asked).ok()?.and_then(Value::number)
        };
        let description = Self {
            is_state: questions::is_state(draft),
            population: number(&SOURCES).or(number(&RECORDS)).unwrap_or_default(),
            each: number(&EACH).or(number(&CHANGES)).map(Rate),
            busiest: number(&BUSIEST).map(Rate),
            numbers: number(&NUMBERS).unwrap_or_default(),
            text: Bytes(number(&TEXT).unwrap_or_default()),
            kept: number(&KEPT_FOR).map(Seconds),
            range: number(&RANGE).map(Seconds),
            queries: number(&QUERIES).map(Rate),
        };
        if description.numbers == 0.0 && description.text.0 == 0.0 {
            return Err(
                "Next: what does each hold? Give its numbers, its text, or both.".to_owned()
            );
        }
        Ok(description)
    }

    /// Adds the table to a change, with its row sized as Cassandra would write it.
    pub(super) fn table(
        &self,
        before: &Analysis,
        start: Change,
        id: TableId,
    ) -> Result<Derived, String> {
        let plan = |change: &Change| match Inputs::read(&before.inputs.draft.with(change)) {
            Ok(inputs) => Ok(Analysis::new(inputs, before.today)),
            Err(error) => Err(format!("{}: {}", error.field.field().label, error.cause)),
        };
        let name = self.name(before, id);
        let values_alone = Bytes(8.0 * self.numbers + self.text.0.max(1.0));
        let mut change = self.fields(start, id, &name).set(TableKey::Row.of(id), values_alone);
        for _ in 0..SIZING_ROUNDS {
            let sized = schema::sized_row(&plan(&change)?).ok_or("These rows are too large.")?;
            change.edits.extend(sized.edits);
        }
        let planned = plan(&change)?;
        Ok(Derived { steps: self.steps(&planned), planned, change })
    }

    fn name(&self, before: &Analysis, id: TableId) -> String {
        let others = before.inputs.scenario.table_ids().take(id.0);
        let taken: Vec<_> = others.map(|id| before.inputs.scenario.name(id).to_owned()).collect();
        tables::unused(if self.is_state { "records" } else { "readings" }, &taken)
    }

    fn fields(&self, start: Change, id: TableId, name: &str) -> Change {
        let mut change = start
            .text(TableKey::Name.of(id), name)
            .text(TableKey::Cql.of(id), &self.cql(name))
            .text(TableKey::Accepted.of(id), schema::EVERY_PROPOSAL);
        if self.text.0 > 0.0 {
            let length = id.qualify(&format!("{COLUMN_PREFIX}body.length"));
            change = change.edit(&length, &Unit::Bytes.of(self.text.0).exact());
        }
        let all = self.each.map(|each| each.0 * self.population);
        let rates = [(TableKey::Rate, all), (TableKey::Reads, self.queries.map(|rate| rate.0))];
        for (key, rate) in rates {
            change = rate.into_iter().fold(change, |change, rate| change.rounded(key.of(id), rate));
        }
        let Some(each) = self.each.filter(|_| !self.is_state) else {
            let change = change.choose(TableKey::Kind.of(id), TableKind::State);
            return change.set(TableKey::Holds.of(id), self.population);
        };
        change = change.set(TableKey::Typical.of(id), each);
        change = match self.busiest {
            Some(busiest) => change.set(TableKey::Hot.of(id), busiest),
            None => change.assume(TableKey::Hot.of(id), &Unit::Rate.of(each.0).exact()),
        };
        change = match self.kept {
            Some(kept) => change.set(TableKey::Ttl.of(id), kept),
            None => change.text(TableKey::Ttl.of(id), "forever"),
        };
        self.range
            .into_iter()
            .fold(change, |change, range| change.set(TableKey::Span.of(id), range))
    }

    fn cql(&self, name: &str) -> String {
        let (keys, primary) = if self.is_state {
            ("id uuid", "id")
        } else {
            ("source_id uuid, at timestamp", "source_id, at")
        };
        let numbers: String =
            (1..=self.numbers as u32).map(|number| format!(", value_{number} double")).collect();
        let text = if self.text.0 > 0.0 { ", body text" } else { "" };
        let order = if self.is_state { "" } else { " WITH CLUSTERING ORDER BY (at DESC)" };
        format!("CREATE TABLE {name} ({keys}{numbers}{text}, PRIMARY KEY ({primary})){order};")
    }

    fn steps(&self, planned: &Analysis) -> Vec<Step> {
        let step = |name: &str, formula: &str, values: String, result: String| Step {
            name: name.to_owned(),
            formula: formula.to_owned(),
            values,
            result,
            alternatives: None,
        };
        let (open, mut steps) = (planned.open(), Vec::new());
        let all = self.each.unwrap_or_default() * self.population;
        steps.extend(self.each.map(|each| {
            let values = format!("{} × {each}", count(self.population));
            step(
                "Write rate",
                "How many there are × how often each writes",
                values,
                all.to_string(),
            )
        }));
        if let Some(each) = self.each.filter(|_| !self.is_state) {
            let rule = "A key is what a query asks for, so each source is one";
            steps.push(step("Typical key", rule, String::new(), each.to_string()));
            let (rule, busiest) = match self.busiest {
                Some(busiest) => ("The busiest source", busiest),
                None => ("Assumed to be like every other source", each),
            };
            steps.push(step("Busiest key", rule, String::new(), busiest.to_string()));
            steps.extend(self.range.map(|range| {
                let range = Seconds(self.kept.map_or(range.0, |kept| kept.0.min(range.0)));
                let (values, rows) = (format!("{each} × {range}"), (each * range).round());
                step("A query reads", "One source’s rate × the range", values, counted(rows, "row"))
            }));
        }
        let (row, values) = (open.table.row(), Bytes(8.0 * self.numbers) + self.text);
        let parts = [
            (self.numbers > 0.0).then(|| format!("{} of 8 B", counted(self.numbers, "number"))),
            (self.text.0 > 0.0).then(|| format!("{} of text", self.text)),
            Some(format!("{} of keys, times and flags", row - values)),
        ];
        let parts = listed(&parts.into_iter().flatten().collect::<Vec<_>>());
        steps.push(step("Row size", "As Cassandra lays it out on disk", parts, row.to_string()));
        steps
    }
}
