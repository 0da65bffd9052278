//! A table's chat.

use pegs_protocol::ChatInfo;

use crate::recent::Recent;

/// The lines that a view keeps. The store is asked for as many when a table is loaded.
const LINES_KEPT: usize = 50;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Chat {
    pub(crate) lines: Recent<Line, LINES_KEPT>,
    /// How many lines have been said since the latest deal.
    pub(crate) since_deal: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Line {
    pub(crate) shown: ChatInfo,
    /// The sender's key, by which a resent line is known.
    pub(crate) key: Option<String>,
}
