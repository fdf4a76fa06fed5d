//! One drill, as far as it has been answered.

use super::questions::partition_of;
use super::{back, follow_up_section, start};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{Amount, Quantity, Unit};
use crate::base::working::{StepId, Topic};
use crate::plan::advice::misfit;
use crate::plan::napkin::napkin_and_working;
use crate::plan::scenario::{
    Change, ClusterKey, Draft, Edit, Field, FieldError, FieldId, Inputs, Kind, Scenario, Screen,
    Tab, TableId, TableKey, Value, ViewKey,
};
use crate::plan::table::partition::LADDER;
use crate::views::practice::drills::Drill;
use crate::views::practice::marking::{Mark, Slip, mark};
use crate::views::practice::progress::Attempt;
use crate::views::practice::questions::Step;
use crate::views::{Analysis, Ask, Block, Command, Control, Marked, Span, Tile, aloud};

const TIMER: &str = "timer";
/// Asked for as a multiple alone, so that a bare 3 is not three rows a second.
const PEAK: Field = Field::new("peak", "Peak", Kind::Plain(Unit::Factor)).bounds(1.0, 1_000.0);

/// What has been typed and submitted for one deal of a drill. It stays in the page, and reaches no
/// link.
pub struct Answers<'d> {
    draft: &'d Draft,
    prefix: String,
}

impl Answers<'_> {
    /// The submitted value, or else the block that asks for it.
    pub fn get(
        &self,
        id: &str,
        field: &Field,
        question: String,
        others: Vec<Change>,
    ) -> Result<Value, Box<Block>> {
        let (typed, submitted) = (format!("guess_{id}{}", self.prefix), self.submitted(id));
        let read = |text: &str| field.read(text).and_then(|value| value.ok_or(FieldError::Missing));
        let refused = match self.draft.typed(&submitted).map(read) {
            Some(Ok(value)) => return Ok(value),
            refused => refused.and_then(Result::err),
        };
        let (is_choice, reading) =
            (matches!(field.kind, Kind::Choice(_)), read(self.draft.text(&typed)));
        let error = refused.and(reading.clone().err());
        let echo = error.as_ref().map_or_else(
            || {
                reading
                    .ok()
                    .filter(|_| !is_choice)
                    .map(|value| format!("= {}", field.print(value)))
                    .unwrap_or_default()
            },
            ToString::to_string,
        );
        let mut control = Control {
            name: typed,
            label: question,
            echo,
            is_invalid: error.is_some(),
            ..Control::default()
        };
        if let Kind::Choice(options) = field.kind {
            control.options = [("", "Choose")]
                .iter()
                .chain(options)
                .map(|(value, label)| ((*value).to_owned(), (*label).to_owned()))
                .collect();
        }
        Err(Box::new(Block::Ask(Ask { control, submitted, others })))
    }

    fn submitted(&self, id: &str) -> String {
        format!("answer_{id}{}", self.prefix)
    }
}

/// The drill's blocks so far and, when a deal is first finished, the progress to store.
pub fn attempt(
    analysis: &Analysis,
    drill: &'static Drill,
    progress: &str,
) -> (Vec<Block>, Option<String>) {
    let seed = analysis.inputs.view.seed() as u64;
    let answers =
        Answers { draft: &analysis.inputs.draft, prefix: format!("_{}_{seed}", drill.id) };
    let mut dealt = drill.deal(seed);
    let (stated, asking) = assumptions(drill, &answers, &mut dealt.draft);
    let inputs = Inputs::read(&dealt.draft).expect("drills and read answers are valid");
    let own = Analysis::new(inputs, analysis.today);

    let mut work = vec![Block::Marks(stated)];
    let mut marks = Vec::new();
    match asking {
        Some(ask) => work.push(*ask),
        None => {
            let asking;
            (marks, asking) = estimate(&own.inputs.scenario, &answers);
            work.push(Block::Marks(marks.iter().map(|mark| marked(mark, &own)).collect()));
            // By now the prompt has scrolled away.
            work.extend(
                (marks.len() > 1 && !asking.is_empty()).then(|| Block::Note(dealt.prompt.clone())),
            );
            work.extend(asking);
        }
    }
    let is_finished = marks.len() == Step::ALL.len();
    let has_timer = !analysis.inputs.draft.text(TIMER).is_empty();
    let timer = Change::new(if has_timer { "Hide the timer" } else { "Start a timer" })
        .edit(TIMER, if has_timer { "" } else { "on" });
    let value =
        |key: FieldId| key.field().unit().of(own.inputs.scenario.number(key).unwrap_or_default());
    let given = format!(
        "Take RF {}, {} headroom, {} writes a node, and no compression. A partition may hold {} \
         and {} rows, and take {} writes. No bucket is narrower than {}.",
        value(FieldId::Cluster(ClusterKey::Rf)),
        share(own.plan.nodes.headroom),
        value(FieldId::Cluster(ClusterKey::NodeWrites)),
        value(TableKey::PartitionSize.first()),
        value(TableKey::PartitionRows.first()),
        value(TableKey::PartitionWrites.first()),
        LADDER[0]
    );
    let mut prompt = vec![
        Block::Text(dealt.prompt),
        Block::Note(given),
        Block::Buttons(vec![back(), start(analysis, drill, "New numbers"), timer]),
    ];
    prompt.extend(has_timer.then_some(Block::Command(Command::Timer { is_running: !is_finished })));
    let mut blocks = vec![
        Block::section(&format!("drill{}", answers.prefix), drill.title, prompt),
        Block::section("estimate", "Your estimate", work),
    ];
    if !is_finished {
        return (blocks, None);
    }

    let attempt = Attempt {
        drill,
        seed,
        missed: marks.iter().filter(|mark| !mark.is_good).map(|mark| mark.step).collect(),
    };
    let score = Span::figure(
        format!("{} of {}", attempt.marks(), Step::ALL.len()),
        "marks",
        attempt.marks() as f64,
    );
    let tile = Tile::new(
        "Steps that were good",
        score,
        "Follow-ups and the answer to say aloud are below.",
    );
    blocks.push(Block::section("score", "Your marks", vec![Block::Tiles(vec![tile])]));
    blocks.push(follow_up_section::section(&own, &answers));
    blocks.extend(aloud::aloud(&own));
    let cleared = Change::new("Open in the planner").and(Edit::ClearPlan).open(TableId::FIRST);
    let planned = own
        .inputs
        .draft
        .named_texts()
        .fold(cleared, |change, (name, text)| change.edit(&name, &text))
        .choose(ViewKey::Screen, Screen::Plan)
        .choose(ViewKey::Tab, Tab::Working);
    blocks.push(Block::Offer(
        "See every step of the exact plan, or try another.".to_owned(),
        vec![planned, back()],
    ));
    (blocks, attempt.added_to(progress))
}

/// Writes the candidate's assumptions into `draft`, up to the first that is still to be asked.
fn assumptions(
    drill: &Drill,
    answers: &Answers,
    draft: &mut Draft,
) -> (Vec<Marked>, Option<Box<Block>>) {
    let mut stated = Vec::new();
    for (key, _) in drill.open {
        let (field, id) = (
            if *key == TableKey::Peak.first() { &PEAK } else { key.field() },
            format!("assume_{}", key.name()),
        );
        let usual = Scenario::read(draft)
            .ok()
            .and_then(|scenario| key.field().amount(scenario.value(*key)?))
            .expect("every open value has a usual one");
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
        let use_usual =
            Change::new("Use a usual value").edit(&answers.submitted(&id), &usual.compact());
        let value = match answers.get(
            &id,
            field,
            format!("The prompt does not say, so assume it. {what}"),
            vec![use_usual],
        ) {
            Ok(value) => value,
            Err(ask) => return (stated, Some(ask)),
        };
        draft.set(&key.name(), &field.amount(value).map(Amount::exact).unwrap_or_default());
        let is_unusual = field.amount(value).is_some_and(|own| {
            own.unit == usual.unit && !(0.2..=5.0).contains(&(own.value / usual.value))
        });
        let remark = if is_unusual {
            format!("Unusual: {usual} is more common. Yours is used.")
        } else {
            String::new()
        };
        stated.push(Marked {
            changes: Vec::new(),
            label: field.label.to_owned(),
            answer: field.print(value),
            verdict: "Assumed".to_owned(),
            remark,
        });
    }
    (stated, None)
}

fn estimate(scenario: &Scenario, answers: &Answers) -> (Vec<Mark>, Vec<Block>) {
    let (mut given, mut asking) = (Vec::new(), Vec::new());
    for (index, step) in Step::ALL.into_iter().enumerate() {
        let (field, hint) = (step.field(), format!("hint_{}{}", step.field().name, answers.prefix));
        let is_hinted = answers.draft.typed(&hint).is_some();
        let question = format!("Step {} of {}. {}", index + 1, Step::ALL.len(), step.question());
        match answers.get(field.name, &field, question, vec![Change::new("Hint").edit(&hint, "on")])
        {
            Ok(Value::Choice(option)) => given.push((option as f64).amount()),
            Ok(value) => given.extend(field.amount(value)),
            Err(ask) => {
                asking.push(*ask);
                asking.extend(is_hinted.then(|| Block::Note(format!("Hint: {}", field.help))));
                break;
            }
        }
    }
    (mark(scenario, &given), asking)
}

fn marked(mark: &Mark, own: &Analysis) -> Marked {
    let Mark { step, answer, expected, exact, slips, is_good } = mark;
    let (partition, follows) =
        (partition_of(&own.plan), step.print(*expected) != step.print(*exact));
    let mut remark = match step {
        Step::Store => misfit(own.case())
            .map_or("It fits: large, append-only and read by key.".to_owned(), |finding| {
                format!("It does not fit. {}", finding.detail)
            }),
        Step::Bucket => {
            format!("The planner takes {exact}, with {}.", counted(partition.shards, "shard"))
        }
        Step::Shards if follows => {
            format!(
                "Your bucket needs {expected}. The planner’s {} needs {exact}.",
                partition.bucket
            )
        }
        Step::Window => format!(
            "The planner takes {exact}. Yours makes {}.",
            counted(own.open().table.ttl().unwrap_or_default().0 / answer.value, "window")
        ),
        Step::Binds => format!(
            "On your figures, {} sets it.",
            step.print(*expected).to_lowercase().replace("writes", "the write rate")
        ),
        Step::Nodes => {
            let yours =
                if follows { format!("Your figures lead to {expected}. ") } else { String::new() };
            format!(
                "{yours}The napkin gives {exact}, and the full plan {}.",
                count(own.plan.nodes.per_dc)
            )
        }
        _ if follows => format!(
            "Your earlier answers lead to {expected}. From the prompt it is {}.",
            arithmetic(*step, own, *exact)
        ),
        _ => format!("It is {}.", arithmetic(*step, own, *exact)),
    };
    if !slips.is_empty() {
        let names: Vec<&str> = slips.iter().map(|slip| slip_name(*slip)).collect();
        remark += &format!(" Your figure fits {}.", names.join(", or "));
    } else if !is_good && *step != Step::Store {
        remark += &format!(" {}", step.field().help);
    }
    Marked {
        changes: Vec::new(),
        label: step.field().label.to_owned(),
        answer: step.print(*answer),
        verdict: if *is_good { "Good" } else { "Missed" }.to_owned(),
        remark,
    }
}

/// The step's line of the plan's working, where it has one.
fn arithmetic(step: Step, own: &Analysis, exact: Amount) -> String {
    let (topic, table, id) = match step {
        Step::Peak => (Topic::Workload, Some(0), StepId::PeakRate),
        Step::Daily => (Topic::Napkin, Some(0), StepId::DailyData),
        Step::Kept => (Topic::Napkin, None, StepId::DataInADc),
        _ => return exact.to_string(),
    };
    let (_, sheet) = napkin_and_working(&own.inputs.scenario);
    let line = sheet.steps(topic, table).into_iter().find(|line| line.id == id);
    line.map_or(exact.to_string(), |line| format!("{} = {exact}", line.values.replace(" ÷ 1x", "")))
}

fn slip_name(slip: Slip) -> &'static str {
    match slip {
        Slip::RfForgotten => "forgetting RF",
        Slip::DividedAmongDcs => "dividing storage among DCs, when each holds it all",
        Slip::PeakForStorage => "using the peak for storage, not the average",
        Slip::IngestForOnePartition => "putting total ingest into one partition",
        Slip::Thousandfold => "a slip of a factor of 1,000",
        Slip::HeadroomMultiplied => "multiplying by headroom, rather than dividing by what is left",
    }
}
