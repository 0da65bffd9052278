//! Which of a crate's files depends on which, read from their source.
//!
//! A file depends on the files that it declares with `mod`, on those that define the items it names, and on those that
//! define the methods it calls on `self`. A re-export is followed to the file that defines the item.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Expr, ExprMethodCall, ImplItemFn, ItemImpl, ItemMod, ItemUse, Macro, Type, UseTree, Visibility,
    visit::{self, Visit},
};

/// A path from the crate's root. That of a file is its module's.
pub type Module = Vec<String>;
pub type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// Takes each file's path within `src`, and its source.
pub fn imports(files: impl IntoIterator<Item = (PathBuf, String)>) -> Imports {
    let read = |(path, source): (PathBuf, String)| {
        let mut module: Module = path.with_extension("").iter().map(|part| part.to_str().unwrap().into()).collect();
        module.pop_if(|last| last == "mod" || last == "lib");
        let mut file = File { scope: module.clone(), ..File::default() };
        file.visit_file(&syn::parse_file(&source).unwrap());
        (module, file)
    };
    let files: BTreeMap<Module, File> = files.into_iter().map(read).collect();
    let imported_by = |module: &Module, file: &File| {
        let named = file.named.iter().map(|path| defining_file(&files, path));
        let is_called =
            |other: &Module| other.first() == module.first() && !files[other].methods.is_disjoint(&file.called);
        named.chain(files.keys().filter(|other| is_called(other)).cloned()).filter(|other| other != module).collect()
    };
    files.iter().map(|(module, file)| (module.clone(), imported_by(module, file))).collect()
}

fn defining_file(files: &BTreeMap<Module, File>, path: &[String]) -> Module {
    let length = (0..=path.len()).rfind(|&length| files.contains_key(&path[..length])).unwrap();
    let (module, rest) = path.split_at(length);
    match rest.first().and_then(|name| files[module].forwards.get(name)) {
        Some(original) => defining_file(files, &[original, &rest[1..]].concat()),
        None => module.to_vec(),
    }
}

#[derive(Default)]
struct File {
    /// The module that is being read, which is longer than the file's own inside an inline `mod`.
    scope: Module,
    inline_depth: usize,
    /// The type whose `impl` is being read.
    self_type: String,
    children: BTreeSet<String>,
    /// The paths that it names within the crate.
    named: Vec<Module>,
    /// Where each name that it imports comes from.
    forwards: BTreeMap<String, Module>,
    /// The methods that it defines and those that it calls, each after its type.
    methods: BTreeSet<(String, String)>,
    called: BTreeSet<(String, String)>,
}

impl File {
    /// Notes a path and returns it from the root, unless it begins with another crate or a local name.
    fn name(&mut self, written: &[String]) -> Option<Module> {
        let first = written.first()?;
        if !["crate", "self", "super"].contains(&first.as_str()) && !self.children.contains(first) {
            return None;
        }
        let mut path = self.scope.clone();
        for segment in written {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        self.named.push(path.clone());
        Some(path)
    }

    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
        let (written, name) = match tree {
            UseTree::Path(step) => return self.import(&with(&step.ident), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|item| self.import(prefix, item)),
            UseTree::Glob(_) => return drop(self.name(prefix)),
            UseTree::Name(leaf) => (with(&leaf.ident), &leaf.ident),
            UseTree::Rename(leaf) => (with(&leaf.ident), &leaf.rename),
        };
        if let (Some(path), 0) = (self.name(&written), self.inline_depth) {
            self.forwards.insert(name.to_string(), path);
        }
    }

    /// A macro's arguments need not be Rust, so paths and calls on `self` are picked out of its tokens.
    fn scan(&mut self, tokens: TokenStream) {
        let mut words = Vec::new();
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                other => words.push(other.to_string()),
            }
        }
        let colons = [":", ":"].map(String::from);
        for (at, word) in words.iter().enumerate() {
            match &words[at + 1..] {
                [dot, method, ..] if word == "self" && dot == "." => self.call(method.clone()),
                rest if rest.starts_with(&colons) && !words[..at].ends_with(&colons) => {
                    let steps = rest.chunks_exact(3).take_while(|step| step.starts_with(&colons));
                    self.name(&Vec::from_iter([word].into_iter().chain(steps.map(|step| &step[2])).cloned()));
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, method: String) {
        self.called.insert((self.self_type.clone(), method));
    }
}

impl Visit<'_> for File {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.scope.push(item.ident.to_string());
        self.named.push(self.scope.clone());
        self.inline_depth += 1;
        visit::visit_item_mod(self, item);
        self.inline_depth -= 1;
        self.children.extend(self.scope.pop());
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.name(&Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string())));
        visit::visit_path(self, path);
    }

    /// The path in `pub(super)` is no dependency.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_item_impl(&mut self, item: &ItemImpl) {
        if let Type::Path(implemented) = &*item.self_ty {
            self.self_type = implemented.path.segments.last().unwrap().ident.to_string();
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_impl_item_fn(&mut self, item: &ImplItemFn) {
        // A method without `pub` is private or a trait's, so another file's call by that name means some other method.
        if !matches!(item.vis, Visibility::Inherited) {
            self.methods.insert((self.self_type.clone(), item.sig.ident.to_string()));
        }
        visit::visit_impl_item_fn(self, item);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        if matches!(&*call.receiver, Expr::Path(receiver) if receiver.path.is_ident("self")) {
            self.call(call.method.to_string());
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.scan(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}
