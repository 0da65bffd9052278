//! Finding what an earlier release stored, and comparing what it showed.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub fn fixture_file(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name).with_extension(extension)
}

/// Later releases may show more, but nothing else.
pub fn assert_shows(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => {
            // That one is not stored: it tells of the other nodes that ran at the time.
            let stored = fields.iter().filter(|(key, _)| *key != "presence_unknown");
            stored.for_each(|(key, it)| assert_shows(&now[key], it, &format!("{path}/{key}")));
        }
        Value::Array(items) if now.as_array().map(Vec::len) == Some(items.len()) => {
            items.iter().enumerate().for_each(|(index, it)| assert_shows(&now[index], it, &format!("{path}/{index}")));
        }
        _ => assert_eq!(now, then, "at {path}"),
    }
}
