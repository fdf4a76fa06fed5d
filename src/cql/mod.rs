//! CQL: pasted schemas read into tables, and the statements written for them.

mod cursor;
pub mod design;
pub mod generate;
mod lexer;
mod literal;
pub mod name;
mod read_table;
mod read_type;
pub mod schema;
pub mod table;
pub mod types;

pub use read_type::DEEPEST_NESTING;
