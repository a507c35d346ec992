//! Reads JSON as exporters write it.

use std::path::Path;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::error::Category;

use super::fault::Fault;
use super::files::Files;

/// About the most that parsed JSON takes for each byte of its text, unless it is all `[0,0,0]`.
const BYTES_PER_BYTE: u64 = 8;

/// Parses a file that should be `what`.
pub(super) fn parse<T: DeserializeOwned>(files: &Files, path: &Path, text: &str, what: &str) -> Result<T, Fault> {
    files.budget.lend(BYTES_PER_BYTE * text.len() as u64).map_err(|message| Fault::new(path, message))?;
    serde_json::from_str(text).map_err(|error| {
        let message = match error.classify() {
            Category::Eof => format!("it is cut short: {error}"),
            Category::Data => format!("it is not {what}: {error}"),
            _ => format!("it is not well-formed JSON: {error}"),
        };
        Fault::new(path, message).at_line(error.line().max(1))
    })
}

/// A whole number, which a script may well write as `16.0` or `"16"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Whole<T>(pub(super) T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.fract() == 0.0);
        let whole = number.and_then(|number| T::try_from(number as i64).ok());
        whole.map(Self).ok_or_else(|| D::Error::custom(format!("`{value}` is not a whole number, or is out of range")))
    }
}

/// For a field that drawing does not need: whatever cannot be read is the default.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(from: D) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(from)?).unwrap_or_default())
}

/// For a field that exporters may write as `null`.
pub(super) fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}
