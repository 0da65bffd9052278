//! Reads a script's imports and exports. It relies on Prettier's layout, and refuses the forms that it doesn't know.

pub(crate) struct Module {
    pub(crate) imports: Vec<Import>,
    /// The paths that it names in an `import('…')`.
    pub(crate) lazy_imports: Vec<String>,
    pub(crate) exports: Vec<String>,
    /// The code, without its `import` statements and the word `export`.
    pub(crate) body: String,
}

pub(crate) struct Import {
    pub(crate) path: String,
    /// What it binds, as the left side of a `const`.
    pub(crate) pattern: String,
}

impl Module {
    /// `path` is the script's own, below `web/`, and `source` has been stripped.
    pub(crate) fn read(path: &str, source: &str) -> Result<Self, String> {
        let unknown = |line: &str| format!("web/{path}: build/module.rs does not know the form of `{line}`");
        let (mut imports, mut exports, mut body) = (Vec::new(), Vec::new(), String::new());
        let mut rest = source;
        while let Some((line, after)) = rest.split_once('\n') {
            if let Some(statement) = rest.strip_prefix("import ") {
                let (import, after) = read_import(path, statement).ok_or_else(|| unknown(line))?;
                imports.push(import);
                rest = after;
                continue;
            }
            let declaration = line.strip_prefix("export ");
            if let Some(declaration) = declaration {
                exports.push(declared_name(declaration).ok_or_else(|| unknown(line))?.to_owned());
            }
            body.extend([declaration.unwrap_or(line), "\n"]);
            rest = after;
        }
        body.push_str(rest);
        if let Some(call) = body.split("import(").skip(1).find(|call| !call.starts_with(['\'', '`'])) {
            return Err(unknown(&format!("import({}", call.lines().next().unwrap_or_default())));
        }
        let named = body.split("import('").skip(1).filter_map(|call| call.split_once('\''));
        let lazy_imports = named.map(|(relative, _)| resolve(path, relative)).collect();
        Ok(Self { imports, lazy_imports, exports, body })
    }
}

/// Reads `{ a, b as c } from './file.js';` or `* as name from './file.js';`, and returns what follows it too.
fn read_import<'a>(importer: &str, statement: &'a str) -> Option<(Import, &'a str)> {
    let (statement, after) = statement.split_once("';\n")?;
    let (names, relative) = statement.split_once(" from '")?;
    let pattern = match names.strip_prefix("* as ") {
        Some(name) => name.to_owned(),
        None => names.starts_with('{').then(|| names.replace(" as ", ": "))?,
    };
    Some((Import { path: resolve(importer, relative), pattern }, after))
}

/// A `let` is refused: its importers would not see it change.
fn declared_name(declaration: &str) -> Option<&str> {
    let keywords = ["const ", "function ", "async function ", "class "];
    let rest = keywords.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|name| !name.is_empty())
}

/// The path below `web/` of what `importer` calls `relative`.
fn resolve(importer: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
