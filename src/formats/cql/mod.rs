//! CQL: pasted schemas read into tables, and tables written back as they came.

mod check_option;
mod cursor;
mod embedded;
pub mod index;
mod lexer;
pub mod name;
pub mod options;
mod read_index;
mod read_options;
mod read_table;
mod read_type;
pub mod schema;
mod statements;
pub mod table;
pub mod types;
mod write;

pub use read_type::DEEPEST_NESTING;
