//! Reading the page's files: from the binary, where `build.rs` put them, or from a folder that is being worked on.

use std::{
    borrow::Cow,
    fs,
    path::{Component, Path},
};

use pegs_protocol::{Error, ErrorCode};
use serde::de::DeserializeOwned;

/// A hash of all the embedded files.
pub(crate) const BUILD: &str = env!("WEB_BUILD");

const EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

struct Embedded {
    path: &'static str,
    plain: &'static [u8],
    /// By `Content-Encoding`, the smallest first.
    compressed: [(&'static str, &'static [u8]); 2],
}

pub(crate) struct Content {
    pub(crate) bytes: Cow<'static, [u8]>,
    /// Its `Content-Encoding`, if it is compressed.
    pub(crate) encoding: Option<&'static str>,
}

/// Where the page's files come from.
#[derive(Clone, Copy)]
pub(crate) enum Site<'a> {
    Embedded,
    Folder(&'a Path),
}

impl<'a> Site<'a> {
    pub(crate) fn new(folder: Option<&'a Path>) -> Self {
        folder.map_or(Self::Embedded, Self::Folder)
    }

    /// A file, in the smallest encoding that `takes` allows.
    pub(crate) fn file(self, path: &str, takes: impl Fn(&str) -> bool) -> Result<Content, Error> {
        let found = match self {
            Self::Embedded => EMBEDDED.iter().find(|file| file.path == path).map(|file| {
                let taken = file.compressed.into_iter().find(|(encoding, _)| takes(encoding));
                let (encoding, bytes) = taken.unzip();
                Content { bytes: bytes.unwrap_or(file.plain).into(), encoding }
            }),
            Self::Folder(folder) => {
                let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
                let bytes = is_inside.then(|| fs::read(folder.join(path)).ok()).flatten();
                bytes.map(|bytes| Content { bytes: bytes.into(), encoding: None })
            }
        };
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "there is no such file"))
    }

    /// A file that the server itself needs.
    pub(crate) fn text(self, path: &str) -> Result<String, Error> {
        let content = self.file(path, |_| false).map_err(|_| damaged(path, "it is missing"))?;
        Ok(encoding_rs::UTF_8.decode(&content.bytes).0.into_owned())
    }

    pub(crate) fn json<T: DeserializeOwned>(self, path: &str) -> Result<T, Error> {
        serde_json::from_str(&self.text(path)?).map_err(|error| damaged(path, error))
    }

    /// The names of the folders in `lang/`, in no order.
    pub(super) fn language_codes(self) -> Vec<String> {
        match self {
            Self::Embedded => {
                let code = |file: &Embedded| file.path.strip_prefix("lang/")?.strip_suffix("/main.json");
                EMBEDDED.iter().filter_map(code).map(String::from).collect()
            }
            Self::Folder(folder) => {
                let entries = fs::read_dir(folder.join("lang")).into_iter().flatten().flatten();
                let languages = entries.filter(|entry| entry.path().join("main.json").exists());
                languages.filter_map(|entry| entry.file_name().into_string().ok()).collect()
            }
        }
    }
}

pub(super) fn damaged(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Unavailable, format!("web/{path} can't be used: {cause}"))
}
