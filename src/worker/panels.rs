//! The views that need no parser. They are a program of their own, so that a link to one of them
//! need not wait for the parsers.

use super::{Job, Reply, Request};
use crate::base::units::Seconds;
use crate::plan::scenario::{Change, Inputs, Place, Tab};
use crate::views::{
    Analysis, Block, aloud, cost, failure, help, order, overview, practice, range, running, working,
};

/// Does a job for which [`Job::needs_parsers`] is false.
pub fn answer(request: &Request) -> Reply {
    match (analysed(request), &request.job) {
        (Err(failure), _) => failure,
        (Ok(analysis), Job::Remainder) => remainder(&analysis),
        (Ok(analysis), _) => panel(&analysis, &request.progress),
    }
}

/// The plan that a request is about.
pub(super) fn analysed(request: &Request) -> Result<Analysis, Reply> {
    let inputs = Inputs::read(&request.draft).map_err(|error| Reply::Failed(error.to_string()))?;
    Ok(Analysis::new(inputs, Seconds(request.today)))
}

/// The open view, as it is with nothing pasted.
pub(super) fn panel(analysis: &Analysis, stored: &str) -> Reply {
    let blocks = match analysis.inputs.view.place() {
        Place::Practice => {
            let practice::Practice { blocks, adoption, progress } =
                practice::practice(analysis, stored);
            return Reply::Panel {
                blocks,
                adoption,
                progress: (progress != stored).then_some(progress),
            };
        }
        Place::Running => return running_cluster(analysis, running::reading::empty()),
        Place::Help => help::help(),
        Place::Order => order::order(analysis),
        Place::Plan(Tab::Failure) => failure::failure(analysis),
        Place::Plan(Tab::Cost) => cost::cost(analysis),
        Place::Plan(Tab::Range) => range::range(analysis),
        Place::Plan(Tab::Aloud) => aloud::aloud(analysis, None),
        Place::Plan(Tab::Working) => working::working(analysis),
        // The page makes the first, and the others need the parsers.
        Place::Plan(Tab::Overview | Tab::Schema | Tab::Benchmark) | Place::Describe => Vec::new(),
    };
    showing(blocks)
}

/// With the section that has its paste box.
pub(super) fn running_cluster(analysis: &Analysis, pasted: Block) -> Reply {
    let blocks = running::running(analysis, pasted);
    Reply::Panel { blocks, adoption: running::dating(analysis), progress: None }
}

/// A panel that changes nothing.
pub(super) fn showing(blocks: Vec<Block>) -> Reply {
    Reply::Panel { blocks, adoption: Change::default(), progress: None }
}

/// What a panel left for later.
pub(super) fn remainder(analysis: &Analysis) -> Reply {
    Reply::Remainder(match analysis.inputs.view.tab() {
        Tab::Range => vec![range::shapes_across(analysis)],
        _ => overview::further_charts(analysis),
    })
}
