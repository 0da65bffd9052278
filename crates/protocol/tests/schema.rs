//! The published schema follows the types.

use std::{env, fs};

#[test]
fn the_published_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/protocol.schema.json");
    let current = format!("{:#}\n", pegs_protocol::json_schema());
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == current,
        "run this test with UPDATE_SCHEMA=1, then `npm run generate`"
    );
}
