//! CQL: pasted schemas read into tables, and tables written back.

mod cursor;
mod lexer;
pub mod name;
mod read_table;
mod read_type;
pub mod schema;
pub mod table;
pub mod types;

pub use read_type::DEEPEST_NESTING;
