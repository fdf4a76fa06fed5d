//! The panels that need no parser. They are shared among three programs, so that a link to one of
//! them downloads little else.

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

/// A job of [`Program::Practice`](super::Program::Practice).
pub fn practice_or_help(analysis: &Analysis, request: &Request) -> Reply {
    if analysis.inputs.view.place() == Place::Help {
        return showing(help::help());
    }
    let practice::Practice { blocks, adoption, progress } =
        practice::practice(analysis, &request.progress);
    let progress = (progress != request.progress).then_some(progress);
    Reply::Panel { blocks, adoption, progress }
}

/// A job of [`Program::Cluster`](super::Program::Cluster).
pub fn cluster(analysis: &Analysis, _: &Request) -> Reply {
    running_cluster(analysis, running::reading::empty())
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
