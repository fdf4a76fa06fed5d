//! A capacity planner for Apache Cassandra.
//!
//! ```
//! let link = "rate=15k/s&row=400B&ttl=90d&hot=200/day&grace=2d";
//! let scenario = ringsize::Scenario::from_link(link)?;
//! let plan = ringsize::plan(&scenario);
//! assert_eq!(plan.nodes.per_dc, 129.0);
//! assert_eq!(plan.tables[0].partition.unwrap().bucket.to_string(), "1 month");
//! # Ok::<(), ringsize::plan::scenario::ScenarioError>(())
//! ```

pub mod base;
pub mod formats;
pub mod plan;
#[cfg(feature = "app")]
pub mod ui;
pub mod views;
pub mod worker;

// Smaller and quicker than the default. SAFETY: the page and the worker each have one thread.
#[cfg(all(feature = "worker", target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: talc::TalckWasm = unsafe { talc::TalckWasm::new_global() };

pub use plan::scenario::Scenario;
pub use plan::{Plan, plan};
