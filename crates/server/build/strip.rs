//! Drops what a browser has no use for: comments, indentation and empty lines.

/// A comment goes if it has its lines to itself, or is a JSDoc type. Others stay, since they may be part of a string.
pub(crate) fn strip(source: &str) -> String {
    let mut kept = String::new();
    let mut rest = source;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let code = line.trim_start_matches(' ');
        let comment = code.starts_with("/*").then(|| rest.split_once("*/")).flatten();
        rest = match comment.filter(|(_, after)| after.starts_with('\n')) {
            Some((_, after)) => after,
            None if code == "\n" || code.starts_with("// ") => &rest[line.len()..],
            None => {
                kept.push_str(&without_types(code));
                &rest[line.len()..]
            }
        };
    }
    kept
}

fn without_types(line: &str) -> String {
    let around = line.split_once("/** @type ").and_then(|(before, rest)| Some((before, rest.split_once("*/ ")?.1)));
    around.map_or_else(|| line.to_owned(), |(before, after)| format!("{before}{}", without_types(after)))
}
