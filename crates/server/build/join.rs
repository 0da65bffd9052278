//! Joins scripts that always load together, because each answer costs its headers and compresses on its own.
//!
//! A module moves into the file of another, its host, if the host imports it, directly or not, and the page can reach
//! it only by way of the host. So no screen loads more code than it would from the source. Each module keeps a scope
//! of its own, and its own address still gives its exports.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

use crate::module::Module;

const ENTRY: &str = "main.js";

type Modules = BTreeMap<String, Module>;

/// The new content of each script that the page can reach by name. `scripts` are stripped, by their path below `web/`.
pub(crate) fn join(scripts: &BTreeMap<String, String>) -> Result<BTreeMap<String, String>, String> {
    let modules = read_modules(scripts)?;
    let hosts = hosts(&modules);
    Ok(modules.keys().map(|path| (path.clone(), file(&modules, &hosts, path))).collect())
}

fn read_modules(scripts: &BTreeMap<String, String>) -> Result<Modules, String> {
    let mut modules = Modules::new();
    let mut wanted = vec![ENTRY.to_owned()];
    while let Some(path) = wanted.pop() {
        if let Entry::Vacant(unread) = modules.entry(path) {
            let path = unread.key();
            let source = scripts.get(path).ok_or_else(|| format!("web/{path} is imported, but missing"))?;
            let module = Module::read(path, source)?;
            wanted.extend(module.imports.iter().map(|import| &import.path).chain(&module.lazy_imports).cloned());
            unread.insert(module);
        }
    }
    Ok(modules)
}

/// The module whose file holds each module. It may be the module itself.
fn hosts(modules: &Modules) -> BTreeMap<&str, &str> {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for host in modules.keys() {
        let others = reachable_without(modules, host);
        groups.push((host, running_order(modules, host).into_iter().filter(|path| !others.contains(path)).collect()));
    }
    // Two groups are apart, or one is inside the other. The larger comes later, and replaces the smaller.
    groups.sort_by_key(|(_, members)| members.len());
    groups.into_iter().flat_map(|(host, members)| members.into_iter().map(move |member| (member, host))).collect()
}

fn reachable_without<'a>(modules: &'a Modules, avoided: &str) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut next = vec![ENTRY];
    while let Some(path) = next.pop() {
        if path != avoided && reached.insert(path) {
            let Module { imports, lazy_imports, .. } = &modules[path];
            next.extend(imports.iter().map(|import| &import.path).chain(lazy_imports).map(String::as_str));
        }
    }
    reached
}

/// What loads with a module, each after its own imports.
fn running_order<'a>(modules: &'a Modules, path: &'a str) -> Vec<&'a str> {
    fn visit<'a>(modules: &'a Modules, path: &'a str, seen: &mut BTreeSet<&'a str>, order: &mut Vec<&'a str>) {
        if seen.insert(path) {
            for import in &modules[path].imports {
                visit(modules, &import.path, seen, order);
            }
            order.push(path);
        }
    }
    let mut order = Vec::new();
    visit(modules, path, &mut BTreeSet::new(), &mut order);
    order
}

/// What is served at `path`: the modules that it hosts, or a pointer to its host, and then its own exports.
fn file(modules: &Modules, hosts: &BTreeMap<&str, &str>, path: &str) -> String {
    let members: Vec<&str> = running_order(modules, path).into_iter().filter(|member| hosts[member] == path).collect();
    let imported = members.iter().flat_map(|&member| &modules[member].imports).map(|import| import.path.as_str());
    let mut from_hosts: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for outside in imported.chain([path]).filter(|needed| hosts[needed] != path) {
        from_hosts.entry(hosts[outside]).or_default().insert(variable(outside));
    }

    let mut code = String::new();
    for (host, variables) in from_hosts {
        code += &format!("import {{ {} }} from '{}{host}';\n", Vec::from_iter(variables).join(", "), to_root(path));
    }
    code.extend(members.iter().map(|member| scoped(&modules[*member], member, path)));
    // A plain `export const open` would hide the global of that name from every module above.
    for name in &modules[path].exports {
        code += &format!("const $${name} = {}.{name};\nexport {{ $${name} as {name} }};\n", variable(path));
    }
    code
}

/// A module as a variable that holds its exports. The addresses in it are made to work from its host's file.
fn scoped(module: &Module, path: &str, host: &str) -> String {
    let folder = format!("{}{}", to_root(host), &path[..path.rfind('/').map_or(0, |slash| slash + 1)]);
    let body = module
        .body
        .replace("import.meta.url", &format!("new URL('{}{path}', import.meta.url)", to_root(host)))
        .replace("import('", &format!("import('{folder}"))
        .replace("import(`", &format!("import(`{folder}"));
    let imports = module.imports.iter().map(|it| format!("const {} = {};\n", it.pattern, variable(&it.path)));
    let (imports, exports) = (imports.collect::<String>(), module.exports.join(", "));
    format!("export const {} = (() => {{\n{imports}{body}return {{ {exports} }};\n}})();\n", variable(path))
}

/// `lib/second-tap.js` is `$lib$second_tap`.
fn variable(path: &str) -> String {
    format!("${}", path.trim_end_matches(".js").replace('/', "$").replace('-', "_"))
}

/// The way from a file to `web/`.
fn to_root(path: &str) -> String {
    match path.matches('/').count() {
        0 => "./".to_owned(),
        depth => "../".repeat(depth),
    }
}
