//! The server's code depends in one direction only: between its modules, and between its files.

use std::{collections::BTreeMap, fs, path::Path};

use walkdir::WalkDir;

use crate::imports::{Imports, Module, imports};

const ARCHITECTURE: &str = include_str!("../../../../docs/architecture.md");

/// Each module's floor, counted from the top, as the table in the docs has it.
fn floors() -> BTreeMap<&'static str, usize> {
    let rows = ARCHITECTURE.lines().skip_while(|line| !line.starts_with("| floor |")).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    cells
        .enumerate()
        .flat_map(|(floor, cell)| cell.split('`').skip(1).step_by(2).map(move |name| (name, floor)))
        .collect()
}

fn server_imports() -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root).into_iter().map(|file| file.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("main.rs"));
    imports(files.map(|path| (path.strip_prefix(&root).unwrap().to_owned(), fs::read_to_string(&path).unwrap())))
}

/// Some files of which each imports the next, and the last imports the first.
fn find_circle(mut imports: Imports) -> Option<Vec<String>> {
    // A file that imports none of those that are left can't be on a circle.
    while let Some(leaf) = imports.keys().find(|&file| imports[file].iter().all(|to| !imports.contains_key(to))) {
        imports.remove(&leaf.clone());
    }
    let mut walk: Vec<&Module> = vec![imports.keys().next()?];
    loop {
        let next = imports[*walk.last()?].iter().find(|&to| imports.contains_key(to))?;
        if let Some(start) = walk.iter().position(|&file| file == next) {
            return Some(walk[start..].iter().map(|file| file.join("::")).collect());
        }
        walk.push(next);
    }
}

#[test]
fn a_module_imports_only_from_lower_floors() {
    let (floors, imports) = (floors(), server_imports());
    let mut modules: Vec<&str> = imports.keys().filter_map(|file| file.first()).map(String::as_str).collect();
    modules.dedup();
    assert_eq!(modules, Vec::from_iter(floors.keys().copied()), "docs/architecture.md must give each module a floor");

    let mut upward = Vec::new();
    for (file, imported) in imports.iter().filter(|(file, _)| !file.is_empty()) {
        let is_lower = |other: &Module| other.first().is_some_and(|it| floors[it.as_str()] > floors[file[0].as_str()]);
        let wrong = imported.iter().filter(|other| other.first() != file.first() && !is_lower(other));
        upward.extend(wrong.map(|other| format!("{} imports {}", file.join("::"), other.join("::"))));
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(find_circle(server_imports()), None);
}

#[test]
fn a_circle_is_found_however_its_last_import_is_written() {
    let circle_with = |b: &str| {
        let files = [
            ("lib.rs", "mod folder;"),
            ("folder/mod.rs", "mod a; mod b; pub use a::A as Renamed; pub struct InMod;"),
            ("folder/a.rs", "use super::b::B; pub struct A; impl Shared { pub fn in_a(&self) {} }"),
            ("folder/b.rs", b),
        ];
        find_circle(imports(files.map(|(path, source)| (path.into(), source.to_owned()))))
    };
    for b in [
        "use super::{a::{self}};",
        "use crate::folder::a::*;",
        "use super::Renamed;",
        "fn f() -> super::a::A {}",
        "fn f() { select! { x = { crate::folder::a::f() } => {} } }",
        "mod tests { use super::super::a::A; }",
        "impl Shared { fn in_b(&self) { self.in_a() } }",
        "impl Shared { fn in_b(&self) { assert!(self.in_a()) } }",
    ] {
        assert_eq!(circle_with(b), Some(vec!["folder::a".to_owned(), "folder::b".to_owned()]), "{b}");
    }
    assert_eq!(circle_with("use super::InMod;").unwrap(), ["folder", "folder::a", "folder::b"]);
    assert_eq!(circle_with("/// [`super::a`]\npub(in crate::folder) struct B; mod tests { use super::*; }"), None);
}
