//! What a room remembers of people who may have gone.

use pegs_access::Fingerprint;
use pegs_protocol::MemberId;

/// Someone who has had a seat among strangers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Departure {
    pub(crate) member: MemberId,
    pub(crate) address: Option<Fingerprint>,
    /// Of their name, if they chose to leave.
    pub(crate) name: Option<Fingerprint>,
}

/// Who had the latest game ended by a vote, and who was passed over, each with their name at the time.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Ended {
    pub(crate) by: (MemberId, String),
    pub(crate) without: Vec<(MemberId, String)>,
}

/// A person's name, or a number if they are among those whom the operator has `removed`.
pub(crate) fn shown_name(name: &str, member: Option<MemberId>, removed: &[MemberId]) -> String {
    match removed.iter().position(|&id| Some(id) == member) {
        Some(place) => format!("Player {}", place + 1),
        None => name.to_owned(),
    }
}

impl Ended {
    pub(crate) fn shown(&self, removed: &[MemberId]) -> pegs_protocol::Ending {
        let name = |(id, name): &(MemberId, String)| shown_name(name, Some(*id), removed);
        pegs_protocol::Ending { by: name(&self.by), without: self.without.iter().map(name).collect() }
    }
}
