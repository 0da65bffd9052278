//! Reads a record from a file's bytes.

use pegs_protocol::{RECORD_FORMAT, RECORD_VERSION, Record};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::decode;

/// Why a file holds no record that this release can read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Unreadable {
    #[error("the file is empty")]
    Empty,
    #[error("the file is cut short: it ends in the middle of line {0}; download the record again")]
    Truncated(usize),
    #[error("this is not a Pegs game record, which is a JSON object with \"format\": \"{RECORD_FORMAT}\"")]
    Foreign,
    #[error("this is a server's error message, not a game record: {0:?}")]
    ServerError(String),
    #[error("the record has version {0}, and this release reads up to {RECORD_VERSION}; use a newer pegs")]
    Newer(u64),
    #[error("the file is not valid JSON: {0}")]
    Malformed(String),
    #[error("the record is damaged at {place}: {problem}")]
    Damaged { place: String, problem: String },
}

/// Reads a record, however an editor has saved it. It is not yet [verified](crate::verify_record).
pub fn read(bytes: &[u8]) -> Result<Record, Unreadable> {
    read_as(bytes)
}

pub(crate) fn read_as<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let text = decode(bytes);
    // Trailing space goes, or a file cut inside a string would seem to have a line break in it.
    let text = text.trim_end();
    check_format(text)?;
    // From the text again, because a `Value` would hide the first of two equal keys.
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let at_top = error.path().iter().next().is_none();
        let place = if at_top { "the top level".to_owned() } else { error.path().to_string() };
        Unreadable::Damaged { place, problem: error.into_inner().to_string() }
    })
}

fn check_format(text: &str) -> Result<(), Unreadable> {
    if text.is_empty() {
        return Err(Unreadable::Empty);
    }
    let json: Value = serde_json::from_str(text).map_err(|error| {
        if error.is_eof() && text.trim_start().starts_with('{') {
            Unreadable::Truncated(error.line())
        } else if text.contains(RECORD_FORMAT) {
            Unreadable::Malformed(error.to_string())
        } else {
            Unreadable::Foreign
        }
    })?;
    if json["format"] != RECORD_FORMAT {
        let refusal = json["error"]["message"].as_str();
        return Err(refusal.map_or(Unreadable::Foreign, |message| Unreadable::ServerError(message.to_owned())));
    }
    match json["version"].as_u64() {
        Some(version) if version > u64::from(RECORD_VERSION) => Err(Unreadable::Newer(version)),
        Some(1..) => Ok(()),
        _ => {
            let problem = format!("{} is not a version", json["version"]);
            Err(Unreadable::Damaged { place: "version".to_owned(), problem })
        }
    }
}
