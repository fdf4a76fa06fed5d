//! A capacity planner for Apache Cassandra.
//!
//! ```
//! let scenario = ringsize::Scenario::from_link("rate=15k/s&row=400B&ttl=90d&hot=200/day&grace=2d")?;
//! let plan = ringsize::plan(&scenario);
//! assert_eq!(plan.nodes.per_dc, 129.0);
//! assert_eq!(plan.partition.bucket.to_string(), "1 month");
//! # Ok::<(), ringsize::scenario::ScenarioError>(())
//! ```

pub mod advice;
pub mod chart;
pub mod cost;
pub mod cql;
pub mod explore;
pub mod failure;
pub mod model;
pub mod nodetool;
pub mod pastes;
pub mod practice;
pub mod report;
pub mod running;
pub mod sample;
pub mod scenario;
pub mod service;
pub mod sizing;
pub mod sstable;
#[cfg(feature = "app")]
pub mod ui;
pub mod units;
pub mod working;

// Smaller and quicker than the default. SAFETY: the page and the worker each have one thread.
#[cfg(all(feature = "worker", target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: talc::TalckWasm = unsafe { talc::TalckWasm::new_global() };

pub use model::{Plan, plan};
pub use scenario::Scenario;
