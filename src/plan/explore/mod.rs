//! Asking `plan()` many times over.

pub mod sweep;
pub mod uncertainty;
