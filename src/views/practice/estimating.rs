//! The second part of a drill: the candidate's assumptions, and then the sums.

use super::answers::{Answers, Asking};
use super::designing::Work;
use super::drills::Drill;
use super::marked;
use super::marking::{Mark, mark};
use super::questions::Step;
use crate::base::units::print::{count, counted, lowered};
use crate::base::units::{Amount, DAY, Quantity, Rate, Unit, exceeds};
use crate::base::working::{StepId, Topic};
use crate::plan::napkin::napkin_and_working;
use crate::plan::scenario::{
    Change, Draft, Field, FieldId, Kind, Scenario, TableId, TableKey, Value,
};
use crate::plan::table::workload::rates;
use crate::views::{Analysis, Marked};

/// Asked for as a multiple alone, so that a bare 3 is not three rows a second.
const PEAK: Field = Field::new("peak", "Peak", Kind::Plain(Unit::Factor)).bounds(1.0, 1_000.0);
const A_DAYS_BYTES: Field =
    Field::new("daily", "Data a day", Kind::Plain(Unit::DailyBytes)).bounds(1e-9, 1e16);

/// Writes the candidate's assumptions into `draft`. One that contradicts the prompt is refused.
pub fn assumptions(
    work: &mut Work,
    drill: &Drill,
    answers: &Answers,
    draft: &mut Draft,
) -> Result<(), Asking> {
    for (key, _) in drill.open {
        let field = if *key == TableKey::Peak.first() { &PEAK } else { key.field() };
        let id = format!("assume_{}", key.name());
        let scenario = Scenario::read(draft).expect("drills and read answers are valid");
        let usual = scenario.value(*key).and_then(|value| key.field().amount(value));
        let usual = usual.expect("every open value has a usual one");
        let what = match key {
            FieldId::Table(_, TableKey::Peak) => {
                "How high is the peak, as a multiple of the average, such as 2x?"
            }
            FieldId::Table(_, TableKey::Rate) => {
                "What is the average write rate, over a whole day?"
            }
            FieldId::Table(_, TableKey::Row) => "How large is a row?",
            FieldId::Table(_, TableKey::Hot) => "How fast does the busiest key write?",
            _ => "How large is a node’s disk?",
        };
        let with = |value| {
            draft.with(
                &Change::default()
                    .text(*key, &field.amount(value).map(Amount::exact).unwrap_or_default()),
            )
        };
        let check = |text: &str| {
            let Some(value) = field.read(text).map_err(|error| error.to_string())? else {
                return Ok(None);
            };
            let assumed = Scenario::read(&with(value)).map_err(|error| error.cause.to_string())?;
            contradiction(&scenario, &assumed).map_or(Ok(Some(value)), Err)
        };
        let use_usual =
            Change::new("Use a usual value").edit(&answers.name("answer", &id), &usual.compact());
        let question = format!("The prompt does not say, so assume it. {what}");
        let value = answers.value((&id, question), field, vec![use_usual], &check)?;
        *draft = with(value);

        let is_unusual = |own: &Amount| {
            own.unit == usual.unit && !(0.2..=5.0).contains(&(own.value / usual.value))
        };
        let remark = field
            .amount(value)
            .filter(is_unusual)
            .map(|_| format!("Unusual: {usual} is more common. Yours is used."));
        let stated = marked(field.label, field.print(value), true, remark.unwrap_or_default());
        work.show(Marked { verdict: "Assumed".to_owned(), ..stated });
    }
    Ok(())
}

fn contradiction(dealt: &Scenario, assumed: &Scenario) -> Option<String> {
    let (peak, own) = (rates(dealt, TableId::FIRST).peak, rates(assumed, TableId::FIRST));
    if own.is_peak_replaced {
        return Some(format!("That is above the prompt’s peak of {peak}. An average cannot be."));
    }
    own.is_hot_capped.then(|| {
        format!("The busiest key would then write more than all keys together, {}.", own.peak)
    })
}

/// Asks and marks each of the drill's sums.
pub fn sums(
    work: &mut Work,
    drill: &Drill,
    own: &Analysis,
    answers: &Answers,
) -> Result<(), Asking> {
    let (mut given, mut asking) = (Vec::new(), Ok(()));
    for (index, step) in drill.steps.iter().copied().enumerate() {
        let field = step.field();
        let mut question =
            format!("Step {} of {}. {}", index + 1, drill.steps.len(), step.question());
        question.extend(answers.text("hint", field.name).map(|_| format!(" Hint: {}", field.help)));
        let hint = Change::new("Hint").edit(&answers.name("hint", field.name), "on");
        match answers.value((field.name, question), &field, vec![hint], &|text| read(step, text)) {
            Ok(Value::Choice(option)) => given.push((step, (option as f64).amount())),
            Ok(value) => given.extend(field.amount(value).map(|amount| (step, amount))),
            Err(ask) => {
                asking = Err(ask);
                break;
            }
        }
    }
    for mark in mark(&own.inputs.scenario, &given) {
        let label = mark.step.field().label;
        work.mark(
            mark.step,
            marked(label, mark.step.print(mark.answer), mark.is_good, remark(&mark, own)),
        );
    }
    asking
}

/// A day's bytes may be given as so many a day.
fn read(step: Step, text: &str) -> Result<Option<Value>, String> {
    let daily = || {
        A_DAYS_BYTES
            .read(text)
            .ok()??
            .number()
            .filter(|_| matches!(step, Step::Daily | Step::Partition))
    };
    step.field()
        .read(text)
        .or_else(|error| daily().map(|it| Some(Value::Number(it * DAY))).ok_or(error.to_string()))
}

fn remark(mark: &Mark, own: &Analysis) -> String {
    let Mark { step, answer, expected, exact, slips, is_good } = mark;
    let (table, follows) =
        (own.plan.table(TableId::FIRST), step.print(*expected) != step.print(*exact));
    let mut remark = match (step, table.partition) {
        (Step::Bucket, Some(it)) => {
            let written =
                own.open().table.row() * (table.rates.hot.unwrap_or_default().0 * answer.value);
            format!(
                "In yours the busiest key writes {written}. The planner takes {exact}, with {}.",
                counted(it.shards, "shard")
            )
        }
        (Step::Shards, Some(it)) if follows => {
            format!("Your bucket needs {expected}. The planner’s {} needs {exact}.", it.bucket)
        }
        (Step::Window, _) => {
            let windows = own.open().table.ttl().unwrap_or_default().0 / answer.value;
            format!("The planner takes {exact}. Yours makes {}.", counted(windows, "window"))
        }
        (Step::Binds, _) => {
            let [expected, exact] = [expected, exact].map(|it| lowered(&step.print(*it)));
            let is_close =
                *is_good && ![&expected, &exact].contains(&&lowered(&step.print(*answer)));
            let close = if is_close { " Yours comes too close to tell apart." } else { "" };
            match follows {
                true => {
                    format!("On your figures it is {expected}, and from the prompt {exact}.{close}")
                }
                false => format!("It is {exact}.{close}"),
            }
        }
        (Step::Nodes, _) => {
            let yours =
                if follows { format!("Your figures lead to {expected}. ") } else { String::new() };
            format!(
                "{yours}These sums give {exact}, and the full plan {}.",
                count(own.plan.nodes.per_dc)
            )
        }
        _ if follows => format!(
            "Your earlier answers lead to {expected}. From the prompt it is {}.",
            arithmetic(*step, own, *exact)
        ),
        _ => format!("It is {}.", arithmetic(*step, own, *exact)),
    };
    if *step == Step::Kept && own.open().table.is_typed(TableKey::Deletes) {
        remark += " Deleted rows count too, since their space is freed only when they expire.";
    }
    if !slips.is_empty() {
        let names: Vec<&str> = slips.iter().map(|slip| slip.name()).collect();
        remark += &format!(" Your figure fits {}.", names.join(", or "));
    } else if !is_good {
        remark += &format!(" {}", step.field().help);
    }
    remark + step.lesson()
}

/// The sum that leads to a step's figure, where one line can show it.
fn arithmetic(step: Step, own: &Analysis, exact: Amount) -> String {
    let (scenario, rf) = (&own.inputs.scenario, own.cluster().rf());
    let (table, rates) = (own.open().table, own.open().plan.rates);
    let of_the_napkin = |topic, table, id| {
        let (_, sheet) = napkin_and_working(scenario);
        let line = sheet.steps(topic, table).into_iter().find(|line| line.id == id)?;
        Some(line.values.replace(" ÷ 1x", ""))
    };
    let sum = match step {
        Step::Peak | Step::Daily if scenario.has_several_tables() => {
            let tables = scenario.table_ids().len() as f64;
            Some(format!(
                "{} × {}",
                Amount { value: exact.value / tables, ..exact },
                counted(tables, "table")
            ))
        }
        Step::Peak => of_the_napkin(Topic::Workload, Some(0), StepId::PeakRate),
        Step::Daily => of_the_napkin(Topic::Napkin, Some(0), StepId::DailyData),
        Step::Kept => of_the_napkin(Topic::Napkin, None, StepId::DataInADc),
        Step::Partition if rates.hot > Some(rates.average) => {
            return format!(
                "{exact}, which is the whole day’s data. The key cannot keep up its {} all day, \
                 as that would come to more",
                rates.hot.unwrap_or_default()
            );
        }
        Step::Partition => {
            Some(format!("{} × {}", counted(exact.value / table.row().0, "row"), table.row()))
        }
        Step::ReplicaWrites => {
            let cost = exact.value / rf / rates.peak.0;
            let counters = if exceeds(cost, 1.0) {
                format!(" × {} for counters", count(cost))
            } else {
                String::new()
            };
            Some(format!("{} × RF {rf}{counters}", rates.peak))
        }
        Step::ReplicaReads => Some(format!("{} × 2", Rate(exact.value / 2.0))),
        Step::HotReads => Some(format!("{} × 2 ÷ {rf}", Rate(exact.value * rf / 2.0))),
        _ => None,
    };
    sum.map_or(exact.to_string(), |sum| format!("{sum} = {exact}"))
}
