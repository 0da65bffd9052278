//! Tally files that are costly to read or to keep.

use super::Names;

/// The largest that a server takes.
pub const LARGEST: usize = 256 * 1024;
const MOST_NAMES: usize = 500;
const HEADER: &str = "name,played,won";

/// What a file is like, and how to make one of up to so many bytes.
pub type Kind = (&'static str, fn(usize) -> Vec<u8>);

pub const WIDE: Kind = ("one very wide header and many short rows", |bytes| {
    filled(format!("{HEADER}{}\n", ",x".repeat(bytes / 4)), b"#\n", bytes)
});

pub const OTHERS: [Kind; 5] = [
    ("a header with many empty columns", |bytes| filled(format!("{HEADER}{}\n", ",".repeat(bytes / 2)), b"#\n", bytes)),
    ("many skipped notes", |bytes| filled(format!("{HEADER}\n"), b"#\n", bytes)),
    ("bytes that aren't UTF-8", |bytes| filled(format!("{HEADER}\n"), b"#\xdczeyir \xfe\n", bytes)),
    ("no header, whatever the separator", |bytes| filled(String::new(), b"a,a,a;a;a\ta\ta|a|a\n", bytes)),
    ("long runs of accents", |bytes| {
        filled(format!("{HEADER}\n"), format!("#a{}\n", "\u{301}\u{316}".repeat(250)).as_bytes(), bytes)
    }),
];

/// A valid tally of as many people as fit, who have all played so many games.
pub fn valid(bytes: usize, names: Names, played: usize) -> Vec<u8> {
    let mut file = format!("{HEADER}\n");
    for row in (0..MOST_NAMES).map(|number| format!("{},{played},0\n", names.nth(number))) {
        if file.len() + row.len() <= bytes {
            file += &row;
        }
    }
    file.into_bytes()
}

fn filled(top: String, row: &[u8], bytes: usize) -> Vec<u8> {
    [top.as_bytes(), &row.repeat(bytes.saturating_sub(top.len()) / row.len())].concat()
}
