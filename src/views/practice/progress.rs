//! What the browser stores, one thing to a line, so that damage loses only its own line: finished
//! drills, the latest answers to each, and lines that a reset has set aside.

use super::drills::{DRILLS, Drill};
use super::questions::Step;

const MOST_LINES: usize = 1_000;
/// Every drill of version 1 had this many steps.
const STEPS_IN_VERSION_1: usize = 10;
const ANSWERS: &str = "answers ";
/// Starts a line that was reset, before the number of that reset.
const ASIDE: char = '#';

/// One finished deal of a drill, with the steps that were missed.
pub struct Attempt {
    pub drill: &'static Drill,
    pub seed: u64,
    pub asked: usize,
    pub missed: Vec<Step>,
}

/// The oldest first.
pub struct Progress(pub Vec<Attempt>);

impl Attempt {
    fn read(line: &str) -> Option<Self> {
        let (drill, seed, asked, missed) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["1", drill, seed, missed] => (drill, seed, STEPS_IN_VERSION_1, missed),
            ["2", drill, seed, asked, missed] => (drill, seed, asked.parse().ok()?, missed),
            _ => return None,
        };
        let step = |name| Step::ALL.into_iter().find(|step| step.field().name == name);
        let missed: Vec<Step> =
            missed.split(',').filter(|name| *name != "-").map(step).collect::<Option<_>>()?;
        let (drill, seed) = (Drill::named(drill)?, seed.parse().ok()?);
        (missed.len() <= asked && asked > 0).then_some(Self { drill, seed, asked, missed })
    }

    /// How many steps were good.
    pub fn marks(&self) -> usize {
        self.asked - self.missed.len()
    }

    /// `9 of 12`.
    pub fn score(&self) -> String {
        format!("{} of {}", self.marks(), self.asked)
    }

    /// The stored text with this attempt last, in place of any earlier one at the same numbers.
    pub fn added_to(&self, stored: &str) -> String {
        let is_the_same = |line: &str| {
            Self::read(line).is_some_and(|it| (it.drill.id, it.seed) == (self.drill.id, self.seed))
        };
        let missed: Vec<&str> = self.missed.iter().map(|step| step.field().name).collect();
        let missed = if missed.is_empty() { "-".to_owned() } else { missed.join(",") };
        replacing(
            stored,
            &is_the_same,
            &format!("2 {} {} {} {missed}", self.drill.id, self.seed, self.asked),
        )
    }
}

fn replacing(stored: &str, is_replaced: &dyn Fn(&str) -> bool, line: &str) -> String {
    let kept: Vec<&str> = stored.lines().filter(|line| !is_replaced(line)).chain([line]).collect();
    kept[kept.len().saturating_sub(MOST_LINES)..].join("\n") + "\n"
}

/// Answers, by their names in a draft.
type Answers = Vec<(String, String)>;

/// A line of answers, with the drill and the seed that end their names.
fn read_answers(line: &str) -> Option<(&'static str, u64, Answers)> {
    let pairs: Answers =
        form_urlencoded::parse(line.strip_prefix(ANSWERS)?.as_bytes()).into_owned().collect();
    let mut ending = pairs.first()?.0.rsplit('_');
    let (seed, drill) = (ending.next()?.parse().ok()?, Drill::named(ending.next()?)?);
    Some((drill.id, seed, pairs))
}

/// The seed and the answers of the last go at a drill.
pub fn answers(stored: &str, drill: &Drill) -> Option<(u64, Answers)> {
    let (_, seed, pairs) = stored.lines().filter_map(read_answers).find(|it| it.0 == drill.id)?;
    Some((seed, pairs))
}

/// The stored text with these answers in place of the drill's last.
pub fn with_answers(stored: &str, drill: &Drill, answers: &[(String, String)]) -> String {
    let pairs = form_urlencoded::Serializer::new(String::new()).extend_pairs(answers).finish();
    let is_the_drills = |line: &str| read_answers(line).is_some_and(|it| it.0 == drill.id);
    replacing(stored, &is_the_drills, &format!("{ANSWERS}{pairs}"))
}

/// The stored text after so many resets in this visit. A reset sets lines aside under its number,
/// so that Undo can bring them back. With `None`, a visit starts, and they go for good.
pub fn after_resets(stored: &str, resets: Option<u32>) -> String {
    let split = |line| {
        let aside = str::strip_prefix(line, ASIDE).and_then(|rest| rest.split_once(' '));
        aside.map_or((None, line), |(number, rest)| (number.parse::<u32>().ok(), rest))
    };
    let lines: Vec<(Option<u32>, &str)> = stored.lines().map(split).collect();
    let new =
        resets.filter(|resets| *resets > 0 && lines.iter().all(|line| line.0 != Some(*resets)));
    let line = |(number, text): (Option<u32>, &str)| match (number, resets) {
        (Some(_), None) => String::new(),
        (Some(number), Some(resets)) if number > resets => format!("{text}\n"),
        _ => {
            number.or(new).map_or(format!("{text}\n"), |number| format!("{ASIDE}{number} {text}\n"))
        }
    };
    lines.into_iter().map(line).collect()
}

impl Progress {
    /// Parses the stored text, skipping any line that is no finished drill.
    pub fn read(stored: &str) -> Self {
        Self(stored.lines().filter_map(Attempt::read).collect())
    }

    /// The last attempt at this drill, whatever its seed.
    pub fn latest(&self, drill: &Drill) -> Option<&Attempt> {
        self.0.iter().rfind(|attempt| attempt.drill.id == drill.id)
    }

    /// The steps that were ever missed, with how often, the most first.
    pub fn most_missed(&self) -> Vec<(Step, usize)> {
        let times =
            |step| (step, self.0.iter().filter(|attempt| attempt.missed.contains(&step)).count());
        let mut missed: Vec<_> =
            Step::ALL.into_iter().map(times).filter(|(_, times)| *times > 0).collect();
        missed.sort_by_key(|(_, times)| std::cmp::Reverse(*times));
        missed
    }

    /// The easiest that is untried, or else the one that last went worst.
    pub fn next(&self) -> &'static Drill {
        let percent = |attempt: &Attempt| 100 * attempt.marks() / attempt.asked;
        DRILLS.iter().min_by_key(|drill| self.latest(drill).map(percent)).unwrap_or(&DRILLS[0])
    }
}
