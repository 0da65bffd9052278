//! The languages of `web/lang/`, each a folder of JSON files.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use pegs_protocol::Error;
use serde::Serialize;

use super::files::Site;

/// The language for a reader whose own we don't have, and for a text that a translation lacks.
const FALLBACK: &str = "en";

type Texts = BTreeMap<String, String>;

/// One language, as the templates see it.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Language {
    pub(crate) code: String,
    /// What the language calls itself.
    name: String,
    /// What it calls the game.
    pub(super) game: String,
    /// The texts of `pages.json`.
    pages: Texts,
    #[serde(skip)]
    notifications: Texts,
}

impl Language {
    fn read(site: Site, code: &str, fallback: &Self) -> Result<Self, Error> {
        let file = |name: &str| site.json::<Texts>(&format!("lang/{code}/{name}.json"));
        let over = |fallback: &Texts, own: Texts| fallback.clone().into_iter().chain(own).collect();
        let mut main = file("main")?;
        Ok(Self {
            code: code.to_owned(),
            name: main.remove("app.language_name").unwrap_or_else(|| code.to_owned()),
            game: main.remove("app.name").unwrap_or_else(|| fallback.game.clone()),
            pages: over(&fallback.pages, file("pages")?),
            notifications: over(&fallback.notifications, file("notifications")?),
        })
    }

    /// The text of `pages.json` or `notifications.json` that has this key, with each `{placeholder}` filled in.
    pub(crate) fn text(&self, key: &str, values: &[(&str, &str)]) -> String {
        let text = self.pages.get(key).or_else(|| self.notifications.get(key)).map_or(key, String::as_str);
        // One pass, so that a name which looks like a placeholder stays as it is.
        let value_of =
            |placeholder: &str| values.iter().find(|(name, _)| *name == placeholder).map(|(_, value)| *value);
        let pieces = text.split(['{', '}']).enumerate();
        pieces.map(|(i, piece)| value_of(piece).filter(|_| i % 2 == 1).unwrap_or(piece)).collect()
    }
}

/// Every language that the page has.
pub(crate) struct Languages {
    fallback: Language,
    others: Vec<Language>,
}

impl Languages {
    /// The embedded languages are read once. A folder's are read each time, so that an edit shows at once.
    pub(crate) fn of(site: Site) -> Result<Arc<Self>, Error> {
        static EMBEDDED: LazyLock<Result<Arc<Languages>, Error>> = LazyLock::new(|| Languages::read(Site::Embedded));
        match site {
            Site::Embedded => EMBEDDED.clone(),
            Site::Folder(_) => Self::read(site),
        }
    }

    fn read(site: Site) -> Result<Arc<Self>, Error> {
        let fallback = Language::read(site, FALLBACK, &Language::default())?;
        let mut codes = site.language_codes();
        codes.retain(|code| code != FALLBACK);
        codes.sort();
        let others = codes.iter().map(|code| Language::read(site, code, &fallback)).collect::<Result<_, _>>()?;
        Ok(Arc::new(Self { fallback, others }))
    }

    /// English, and then the others by their codes.
    pub(super) fn all(&self) -> impl Iterator<Item = &Language> {
        std::iter::once(&self.fallback).chain(&self.others)
    }

    /// The first that we have of those wanted, which are listed as in an `Accept-Language` header.
    pub(crate) fn choose(&self, wanted: &str) -> &Language {
        let mut codes = wanted.split(',').filter_map(|tag| tag.trim().split(['-', ';']).next());
        codes
            .find_map(|code| self.all().find(|language| language.code.eq_ignore_ascii_case(code)))
            .unwrap_or(&self.fallback)
    }
}
