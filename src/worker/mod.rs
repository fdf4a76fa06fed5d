//! Everything that the first screen does not need. The page asks a worker for it, so that none of
//! this code loads before the page is live, and none of it blocks typing.

mod protocol;
mod service;

pub use protocol::{Job, Reply, Request};
pub use service::Service;
