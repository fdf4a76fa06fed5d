//! Everything that the first screen does not need. The page asks a worker for it, so that none of
//! this code holds up the first screen, and none of it blocks typing.

pub mod panels;
mod protocol;
mod service;

#[cfg(feature = "worker")]
pub use protocol::reply_to;
pub use protocol::{Job, Program, Reply, Request};
pub use service::Service;
