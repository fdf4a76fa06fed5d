//! Finished drills, stored one to a line as `1 drill seed missed,steps`, so that damage loses only
//! its own line.

use super::drills::{DRILLS, Drill};
use super::questions::Step;

const VERSION: &str = "1";
const MOST_LINES: usize = 1_000;

/// One finished deal of a drill, with the steps that were missed.
pub struct Attempt {
    pub drill: &'static Drill,
    pub seed: u64,
    pub missed: Vec<Step>,
}

/// The oldest first.
pub struct Progress(pub Vec<Attempt>);

impl Attempt {
    fn read(line: &str) -> Option<Self> {
        let [VERSION, drill, seed, missed] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let step = |name| Step::ALL.into_iter().find(|step| step.field().name == name);
        let missed = if missed == "-" {
            Vec::new()
        } else {
            missed.split(',').map(step).collect::<Option<Vec<_>>>()?
        };
        (missed.len() <= Step::ALL.len()).then_some(Self {
            drill: Drill::named(drill)?,
            seed: seed.parse().ok()?,
            missed,
        })
    }

    /// How many steps were good.
    pub fn marks(&self) -> usize {
        Step::ALL.len() - self.missed.len()
    }

    /// The stored text with this attempt added, unless these numbers were tried before.
    pub fn added_to(&self, stored: &str) -> Option<String> {
        if Progress::read(stored)
            .0
            .iter()
            .any(|known| (known.drill.id, known.seed) == (self.drill.id, self.seed))
        {
            return None;
        }
        let missed: Vec<&str> = self.missed.iter().map(|step| step.field().name).collect();
        let kept: String = stored
            .lines()
            .skip(stored.lines().count().saturating_sub(MOST_LINES - 1))
            .map(|line| format!("{line}\n"))
            .collect();
        Some(format!(
            "{kept}{VERSION} {} {} {}\n",
            self.drill.id,
            self.seed,
            if missed.is_empty() { "-".to_owned() } else { missed.join(",") }
        ))
    }
}

impl Progress {
    /// Parses the stored text, skipping any line that cannot be read.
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
        DRILLS
            .iter()
            .min_by_key(|drill| self.latest(drill).map(Attempt::marks))
            .unwrap_or(&DRILLS[0])
    }
}
