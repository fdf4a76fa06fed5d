//! The JSON export. Its inputs are a link's; its answers are for other programs, and are not read
//! back.

use serde_json::{Map, Value, json};

use super::Draft;
use super::link::{self, Opened};

const FORMAT: &str = "ringsize";
/// Room for 200 tables, with their schemas.
pub const LARGEST_FILE: usize = 20_000_000;

/// Why a file could not be opened as an export, worded for the user.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("This file is not valid JSON: {0}.")]
    Malformed(#[from] serde_json::Error),
    #[error("This JSON is not a Ringsize export: it has no “inputs” object.")]
    Foreign,
    #[error("This export holds no plan, so yours is kept.")]
    Empty,
    #[error("This file is over 20 MB, so it is not a Ringsize export.")]
    TooLarge,
}

/// The export as indented JSON: the inputs that a link would carry, and the answers by id.
pub fn write(draft: &Draft, answers: &[(String, f64)]) -> String {
    let inputs: Map<String, Value> =
        draft.shared().into_iter().map(|(name, text)| (name, text.into())).collect();
    let answers: Map<String, Value> =
        answers.iter().map(|(id, value)| (id.clone(), (*value).into())).collect();
    format!(
        "{:#}\n",
        json!({ "format": FORMAT, "version": link::VERSION, "inputs": inputs, "answers": answers })
    )
}

/// Opens an export's inputs as a link's would be opened, and ignores its answers.
pub fn read(text: &str) -> Result<Opened, ImportError> {
    if text.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    let export: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    let inputs = export["inputs"].as_object().ok_or(ImportError::Foreign)?;
    let version = export.get("version").map(|version| ("v".to_owned(), as_text(version)));
    let opened = link::open(
        &mut version
            .into_iter()
            .chain(inputs.iter().map(|(name, value)| (name.clone(), as_text(value)))),
    );
    if opened.has_no_plan { Err(ImportError::Empty) } else { Ok(opened) }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        // The exponent tells that the point is no digit group.
        Value::Number(number) if number.is_f64() && !number.to_string().contains('e') => {
            format!("{number}e0")
        }
        other => other.to_string(),
    }
}
