//! One drill, as far as it has been answered.

use super::{back, follow_ups, start};
use crate::advice::misfit;
use crate::practice::drills::Drill;
use crate::practice::marking::{Mark, Slip, mark};
use crate::practice::progress::Attempt;
use crate::practice::questions::Step;
use crate::report::{Analysis, Ask, Block, Command, Control, Marked, aloud};
use crate::scenario::{Change, Draft, Field, FieldError, Key, Kind, Scenario, Value};
use crate::units::print::{count, counted, listed};
use crate::units::{Quantity, Unit};

const TIMER: &str = "timer";

/// What has been typed and submitted for one deal of a drill. It stays in the page, and reaches no link.
pub struct Answers<'d> {
    draft: &'d Draft,
    prefix: String,
}

impl Answers<'_> {
    /// The submitted value, or else the block that asks for it.
    pub fn get(&self, id: &str, field: &Field, question: String, others: Vec<Change>) -> Result<Value, Box<Block>> {
        let (typed, submitted) = (format!("guess_{id}{}", self.prefix), self.submitted(id));
        let read = |text: &str| field.read(text).and_then(|value| value.ok_or(FieldError::Missing));
        let refused = match self.draft.typed(&submitted).map(read) {
            Some(Ok(value)) => return Ok(value),
            refused => refused.and_then(Result::err),
        };
        let (is_choice, reading) = (matches!(field.kind, Kind::Choice(_)), read(self.draft.text(&typed)));
        let error = refused.and(reading.clone().err());
        let echo = error.as_ref().map_or_else(
            || reading.ok().filter(|_| !is_choice).map(|value| format!("= {}", field.print(value))).unwrap_or_default(),
            ToString::to_string,
        );
        let mut control =
            Control { name: typed, label: question, echo, is_invalid: error.is_some(), ..Control::default() };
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

pub fn attempt(analysis: &Analysis, drill: &'static Drill, progress: &str) -> (Vec<Block>, Option<String>) {
    let seed = analysis.scenario.number(Key::Seed).unwrap_or_default() as u64;
    let answers = Answers { draft: &analysis.draft, prefix: format!("_{}_{seed}", drill.id) };
    let mut dealt = drill.deal(seed);
    let (stated, asking) = assumptions(drill, &answers, &mut dealt.draft);
    let scenario = Scenario::read(&dealt.draft).expect("drills and read answers are valid");
    let own = Analysis::new(dealt.draft, scenario, analysis.today);

    let mut work = vec![Block::Marks(stated)];
    let mut marks = Vec::new();
    match asking {
        Some(ask) => work.push(*ask),
        None => {
            let asking;
            (marks, asking) = estimate(&own.scenario, &answers);
            work.push(Block::Marks(marks.iter().map(|mark| marked(mark, &own)).collect()));
            work.extend(asking);
        }
    }
    let is_finished = marks.len() == Step::ALL.len();
    let has_timer = !analysis.draft.text(TIMER).is_empty();
    let timer = Change::new(if has_timer { "Hide the timer" } else { "Start a timer" })
        .edit(TIMER, if has_timer { "" } else { "on" });
    let given = format!(
        "Take RF {}, {} headroom, {} writes a node, and no compression.",
        own.number(Key::Rf),
        Unit::Share.of(own.number(Key::Headroom)),
        Unit::Rate.of(own.number(Key::NodeWrites))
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

    let attempt =
        Attempt { drill, seed, missed: marks.iter().filter(|mark| !mark.is_good).map(|mark| mark.step).collect() };
    blocks.push(follow_ups::section(&own, &answers, attempt.marks()));
    blocks.extend(aloud::aloud(&own));
    let planned = Key::ALL
        .into_iter()
        .filter(|key| key.is_planned())
        .fold(Change::new("Open in the planner"), |change, key| change.text(key, own.draft.get(key)));
    let planned = planned.clear(Key::Assumed).text(Key::View, "plan").text(Key::Tab, "working");
    blocks.push(Block::Offer("See every step of the exact plan, or try another.".to_owned(), vec![planned, back()]));
    (blocks, attempt.added_to(progress))
}

/// Writes the candidate's assumptions into `draft`, up to the first that is still to be asked.
fn assumptions(drill: &Drill, answers: &Answers, draft: &mut Draft) -> (Vec<Marked>, Option<Box<Block>>) {
    let mut stated = Vec::new();
    for (key, _) in drill.open {
        let (field, id) = (key.field(), format!("assume_{}", key.name()));
        let usual = Scenario::read(draft)
            .ok()
            .and_then(|scenario| field.amount(scenario.value(*key)?))
            .expect("every open value has a usual one");
        let what = match key {
            Key::Peak => "How high is the peak, as a multiple of the average (such as 2x) or as a rate?",
            Key::Rate => "What is the average write rate, over a whole day?",
            Key::Row => "How large is a row?",
            Key::Hot => "How fast does the busiest key write?",
            _ => "How large is a node’s disk?",
        };
        let use_usual = Change::new("Use a usual value").edit(&answers.submitted(&id), &usual.compact());
        let value =
            match answers.get(&id, field, format!("The prompt does not say, so assume it. {what}"), vec![use_usual]) {
                Ok(value) => value,
                Err(ask) => return (stated, Some(ask)),
            };
        draft.set(key.name(), answers.draft.text(&answers.submitted(&id)));
        let is_unusual = field
            .amount(value)
            .is_some_and(|own| own.unit == usual.unit && !(0.2..=5.0).contains(&(own.value / usual.value)));
        let remark =
            if is_unusual { format!("Unusual: {usual} is more common. Yours is used.") } else { String::new() };
        stated.push(Marked {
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
        match answers.get(field.name, &field, question, vec![Change::new("Hint").edit(&hint, "on")]) {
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
    let mut remark = match step {
        Step::Store => misfit(own.case()).map_or("It is: large, append-only and read by key.".to_owned(), |finding| {
            format!("It is not. {}", finding.detail)
        }),
        Step::Bucket | Step::Window => format!("The planner takes {exact}."),
        Step::Binds => format!("On your figures: {}.", step.print(*expected).to_lowercase()),
        _ if step.print(*expected) == step.print(*exact) => format!("It comes to {exact}."),
        _ => format!("Your earlier answers lead to {expected}; exactly, it is {exact}."),
    };
    if *step == Step::Nodes {
        remark += &format!(" With grace, windows and racks, the plan has {}.", count(own.plan.nodes.per_dc));
    }
    if *step == Step::Window && !is_good {
        remark += &format!(" Yours makes {}.", counted(own.number(Key::Ttl) / answer.value, "window"));
    }
    if !slips.is_empty() {
        let names: Vec<&str> = slips.iter().map(|slip| slip_name(*slip)).collect();
        remark += &format!(" Your figure fits {}.", listed(&names).replace(" and ", " or "));
    } else if !is_good {
        remark += &format!(" {}", step.field().help);
    }
    Marked {
        label: step.field().label.to_owned(),
        answer: step.print(*answer),
        verdict: if *is_good { "Good" } else { "Missed" }.to_owned(),
        remark,
    }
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
