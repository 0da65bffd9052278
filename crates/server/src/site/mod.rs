//! The files of `web/`, and the texts in them that the server itself needs.

mod files;
mod languages;
mod templates;

pub(crate) use self::{
    files::{BUILD, Content, Site},
    languages::{Language, Languages},
    templates::{Details, Preloads, render},
};
