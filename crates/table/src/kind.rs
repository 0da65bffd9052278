//! What differs between the kinds of table. No other file asks which kind a table is, except to store or show it.

use pegs_protocol::{Reason, TableKind};

/// Who may do what at one kind of table, its timer, and what counts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Policy {
    /// Without a host nobody is in charge, so the table itself deals with people who are gone, and remembers who left.
    pub(crate) has_host: bool,
    /// The players choose their seats and settings, and can play again.
    pub(crate) is_players_own: bool,
    /// It deals once it is full and everyone is connected.
    pub(crate) starts_itself: bool,
    /// Other tables wait for it, so it deals without those who are absent, and bots stand in for them.
    pub(crate) plays_without_absent: bool,
    /// Its games count in the score and in a circle.
    pub(crate) counts: bool,
    /// The timer that it is made with; 0 for none.
    pub(crate) turn_seconds: u16,
    /// Whether it is made with take-backs, which are a way to hold strangers up.
    pub(crate) take_backs: bool,
    /// Its players may talk, unless it is public. Those in a call learn each other's addresses.
    pub(crate) has_call: bool,
    /// The kind that it is from the next deal on.
    pub(crate) after_deal: TableKind,
    /// Why it refuses what a table of friends allows.
    pub(crate) refusal: Reason,
}

const FRIENDS: Policy = Policy {
    has_host: true,
    is_players_own: true,
    starts_itself: false,
    plays_without_absent: false,
    counts: true,
    turn_seconds: 0,
    take_backs: true,
    has_call: true,
    after_deal: TableKind::Friends,
    refusal: Reason::HostOnly,
};

impl Policy {
    pub(crate) const fn of(kind: TableKind) -> Self {
        match kind {
            TableKind::Practice => Self { counts: false, ..FRIENDS },
            TableKind::Strangers => Self {
                has_host: false,
                is_players_own: false,
                starts_itself: true,
                turn_seconds: 30,
                take_backs: false,
                has_call: false,
                after_deal: kind,
                refusal: Reason::AmongStrangers,
                ..FRIENDS
            },
            TableKind::Round => Self {
                is_players_own: false,
                starts_itself: true,
                plays_without_absent: true,
                after_deal: kind,
                refusal: Reason::SeatsGiven,
                ..FRIENDS
            },
            _ => FRIENDS,
        }
    }

    /// Refuses, in this kind's words, unless the condition holds.
    pub(crate) const fn require(self, holds: bool) -> Result<(), Reason> {
        if holds { Ok(()) } else { Err(self.refusal) }
    }
}
