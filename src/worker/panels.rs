//! The panels that need no parser. They are shared between two programs, so that a link to one of
//! them downloads neither the parsers nor the other half.

use super::{Job, Reply, Request};
use crate::base::units::Seconds;
use crate::plan::scenario::{Change, Inputs, Place, Tab};
use crate::views::{
    Analysis, Block, aloud, cost, failure, help, order, overview, practice, range, running, working,
};

/// Reads the request's plan, and has `make` do the job.
pub fn answer_with(request: &Request, make: impl FnOnce(&Analysis, &Request) -> Reply) -> Reply {
    match Inputs::read(&request.draft) {
        Ok(inputs) => make(&Analysis::new(inputs, Seconds(request.today)), request),
        Err(error) => Reply::Failed(error.to_string()),
    }
}

/// A job of [`Program::Tabs`](super::Program::Tabs).
pub fn tab(analysis: &Analysis, request: &Request) -> Reply {
    if request.job == Job::Remainder {
        return Reply::Remainder(match analysis.inputs.view.tab() {
            Tab::Range => vec![range::shapes_across(analysis)],
            _ => overview::further_charts(analysis),
        });
    }
    showing(match analysis.inputs.view.place() {
        Place::Order => order::order(analysis),
        Place::Plan(Tab::Failure) => failure::failure(analysis),
        Place::Plan(Tab::Cost) => cost::cost(analysis),
        Place::Plan(Tab::Range) => range::range(analysis),
        Place::Plan(Tab::Aloud) => aloud::aloud(analysis, None),
        Place::Plan(Tab::Working) => working::working(analysis),
        // The page makes the first, and other programs make the rest.
        Place::Plan(Tab::Overview | Tab::Schema | Tab::Benchmark)
        | Place::Describe
        | Place::Running
        | Place::Practice
        | Place::Help => Vec::new(),
    })
}

/// A job of [`Program::Screens`](super::Program::Screens).
pub fn screen(analysis: &Analysis, request: &Request) -> Reply {
    match analysis.inputs.view.place() {
        Place::Practice => {
            let practice::Practice { blocks, adoption, progress } =
                practice::practice(analysis, &request.progress);
            let progress = (progress != request.progress).then_some(progress);
            Reply::Panel { blocks, adoption, progress }
        }
        Place::Running => running_cluster(analysis, running::reading::empty()),
        Place::Help => showing(help::help()),
        // Other programs make these.
        Place::Plan(_) | Place::Order | Place::Describe => showing(Vec::new()),
    }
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
