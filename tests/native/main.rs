//! The native tests, as one binary so that they link once.

mod charts;
mod cost;
mod exports;
mod failure;
mod findings;
mod layers;
mod links;
mod load;
mod model;
mod nodetool;
mod practice;
mod properties;
mod quantities;
mod ranges;
mod running;
mod samples;
mod schema_tab;
mod schemas;
mod session;
mod snapshots;
mod sstables;
mod stored;
mod support;
