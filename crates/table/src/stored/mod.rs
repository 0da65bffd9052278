//! What is stored: the outcomes that make up a table's history, not the requests that led to them.
//!
//! These types are the format, version 2. They borrow no `Serialize` from the game or the wire, so that only a change
//! here can alter it. Every later release must read what an earlier one wrote: add variants and defaulted fields, and
//! rename nothing. An unknown field or variant means that a newer release wrote the entry.

mod checkpoint;
mod edit;
mod entry;
mod forms;
mod game;
mod logged;
mod room_parts;
mod v1;

use pegs_protocol::TableCode;
use serde::{Deserialize, de::DeserializeOwned};

pub use self::entry::Entry;
pub(crate) use self::{
    checkpoint::Checkpoint,
    edit::{apply_edits, edits_between},
    entry::{Change, Deal, Notice, Said},
    forms::AsStored,
    game::StoredGame,
};
use crate::Table;

const VERSION: u32 = 2;

/// Why a stored history can't be read on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// An entry is missing, or makes no sense.
    #[error("entry {seq} is damaged: {cause}")]
    Damaged {
        /// The entry.
        seq: u64,
        /// What is wrong with it, without quoting a card.
        cause: String,
    },
    /// An entry has something that this release doesn't know. Nothing more may be written to the table from here.
    #[error("entry {seq} was written by a newer release")]
    Newer {
        /// The entry.
        seq: u64,
    },
}

impl Unreadable {
    pub(crate) fn damaged(seq: u64, cause: impl ToString) -> Self {
        Self::Damaged { seq, cause: cause.to_string() }
    }
}

/// The table just before the entry that loading starts from, and that entry.
pub(crate) fn open(
    code: TableCode,
    seq: u64,
    body: &str,
    chat: &[(u64, String)],
) -> Result<(Table, Entry), Unreadable> {
    let blank = Table { seq: seq.saturating_sub(1), ..Table::blank(code) };
    let entry = decode(&blank, seq, body)?;
    let table = match &entry.checkpoint {
        Some(checkpoint) => {
            let earlier = chat.iter().map(|(seq, body)| Ok((*seq, parse(*seq, body)?)));
            let earlier = earlier.collect::<Result<_, Unreadable>>()?;
            checkpoint.read(blank, earlier).map_err(|cause| Unreadable::damaged(seq, cause))?
        }
        None if seq == 1 || entry.dealt_game().is_some() => blank,
        None => return Err(Unreadable::damaged(seq.saturating_sub(1), "it is missing")),
    };
    Ok((table, entry))
}

/// Reads the entry that follows `table`, of any version.
pub(crate) fn decode(table: &Table, seq: u64, body: &str) -> Result<Entry, Unreadable> {
    #[derive(Deserialize)]
    struct Versioned {
        v: u64,
    }
    if seq != table.seq + 1 {
        return Err(Unreadable::damaged(table.seq + 1, "it is missing"));
    }
    // Releases write the version first, which spares reading every entry twice.
    let version = match body.as_bytes() {
        [b'{', b'"', b'v', b'"', b':', digit @ b'0'..=b'9', b',', ..] => u64::from(digit - b'0'),
        _ => parse::<Versioned>(seq, body)?.v,
    };
    match version {
        0 => Err(Unreadable::damaged(seq, "there is no format version 0")),
        1 => parse::<v1::Entry>(seq, body)?.upgrade(table).map_err(|cause| Unreadable::damaged(seq, cause)),
        2 => parse(seq, body),
        _ => Err(Unreadable::Newer { seq }),
    }
}

fn parse<T: DeserializeOwned>(seq: u64, body: &str) -> Result<T, Unreadable> {
    serde_json::from_str(body).map_err(|error| {
        let message = error.to_string();
        if message.starts_with("unknown field") || message.starts_with("unknown variant") {
            Unreadable::Newer { seq }
        } else {
            // serde's own message may quote a card, and this one goes to the log.
            Unreadable::damaged(seq, format!("it can't be read at column {}", error.column()))
        }
    })
}

/// For `skip_serializing_if`.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
