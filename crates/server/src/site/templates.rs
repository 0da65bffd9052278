//! Filling in the HTML files of `web/`.

use std::{collections::BTreeMap, fmt::Write};

use pegs_protocol::Error;
use upon::{Engine, Value, fmt};

use super::{
    files::{BUILD, Site, damaged},
    languages::Languages,
};

/// What a page is told about the request for it.
#[derive(Default)]
pub(crate) struct Details<'a> {
    /// The reader's languages, as in an `Accept-Language` header.
    pub(crate) languages: &'a str,
    /// The server's own address, for a link preview's picture.
    pub(crate) origin: &'a str,
    /// Who invites the reader, for a link preview's title.
    pub(crate) inviter: Option<&'a str>,
    pub(crate) preloads: Preloads<'a>,
}

/// The parts of `preloads.json` whose modules the page names ahead.
#[derive(Default)]
pub(crate) struct Preloads<'a> {
    /// What the first screen needs.
    pub(crate) first: &'a [&'a str],
    /// What is likely to be needed next. The browser fetches it when it has nothing more urgent.
    pub(crate) next: &'a [&'a str],
}

pub(crate) fn render(site: Site, path: &str, details: &Details) -> Result<String, Error> {
    let languages = Languages::of(site)?;
    let reader = languages.choose(details.languages);
    let mut reader_first: Vec<_> = languages.all().collect();
    reader_first.sort_by_key(|language| language.code != reader.code);
    let invitation = details.inviter.map(|name| reader.text("invitation", &[("name", name)]));
    let values = upon::value! {
        build: BUILD,
        assets: format!("/assets/{BUILD}"),
        modules: modules(site, &details.preloads)?,
        origin: details.origin,
        title: invitation.as_ref().unwrap_or(&reader.game),
        reader: reader,
        reader_first: reader_first,
        languages: languages.all().collect::<Vec<_>>(),
    };
    let mut engine = Engine::new();
    engine.set_default_formatter(&escape);
    let page = engine.compile(site.text(path)?).and_then(|it| it.render_from(&engine, &values).to_string());
    page.map_err(|error| damaged(path, error))
}

/// Each module to name, with its `fetchpriority`.
fn modules(site: Site, Preloads { first, next }: &Preloads) -> Result<Vec<(String, &'static str)>, Error> {
    let mut listed: BTreeMap<String, Vec<String>> = site.json("preloads.json")?;
    let mut modules: Vec<(String, _)> = Vec::new();
    for (parts, priority) in [(first, "auto"), (next, "low")] {
        for path in parts.iter().filter_map(|part| listed.remove(*part)).flatten() {
            if modules.iter().all(|(named, _)| *named != path) {
                modules.push((path, priority));
            }
        }
    }
    Ok(modules)
}

/// Makes a value safe as text, and in a double-quoted attribute.
fn escape(out: &mut fmt::Formatter, value: &Value) -> fmt::Result {
    let Value::String(text) = value else { return fmt::default(out, value) };
    Ok(out.write_str(&text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;"))?)
}
