//! The server's modules import each other in one direction only.

use std::{fs, path::Path};

use walkdir::WalkDir;

/// From the top down. A module may import only those that come after it, so there can be no circle.
const FLOORS: &[&[&str]] = &[
    &["cli"],
    &["node"],
    &["http", "ws", "sweep"],
    &["circles", "public"],
    &["live", "archive"],
    &["history", "bots", "notify"],
    &["work"],
    &["cluster", "store", "limits"],
    &["config", "outbox", "clock", "metrics", "gzip"],
];

/// The first name of every path in `source` that begins with `root`, such as `crate::`.
fn imports<'a>(source: &'a str, root: &str) -> Vec<&'a str> {
    let name = |path: &'a str| path.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
    let mut names = Vec::new();
    for path in source.split(root).skip(1) {
        names.extend(name(path));
        let mut depth = 0;
        for (at, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => names.extend(name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn imports_are_found_in_groups_and_in_expressions() {
    let source = "use crate::{\n    a::{B, c},\n    d,\n};\nfn f() { crate::e::g({ h, i }) }";
    assert_eq!(imports(source, "crate::"), ["a", "d", "e"]);
}

#[test]
fn each_module_imports_only_those_below_it() {
    let modules = FLOORS.concat();
    let position = |name: &str| modules.iter().position(|module| *module == name);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked = 0;
    for file in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|file| file.file_type().is_file()) {
        let path = file.path().strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = position(module).unwrap_or_else(|| panic!("give {module} its place in FLOORS and in lib.rs"));
        let source = fs::read_to_string(file.path()).unwrap();
        let up_to_root = "super::".repeat(file.depth() - usize::from(path.ends_with("mod")));
        for import in [imports(&source, "crate::"), imports(&source, &up_to_root)].concat() {
            assert!(position(import).is_none_or(|other| other >= own), "{} imports {import}", path.display());
            checked += usize::from(position(import).is_some());
        }
    }
    assert!(checked > modules.len());
}
