//! The native tests, as one binary so that they link once.

mod charts;
mod exports;
mod findings;
mod links;
mod model;
mod properties;
mod quantities;
mod samples;
mod schema_tab;
mod schemas;
mod session;
mod sstables;
mod support;
