//! A person at a table, seated or waiting.

use pegs_engine::Seat;
use pegs_protocol::MemberId;

use crate::{Millis, TokenHash};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// Oldest first.
    pub(crate) devices: Vec<Device>,
    /// A bot plays all their seats.
    pub(crate) stand_in: Option<StandIn>,
    /// What they wait for, until they have a seat.
    pub(crate) request: Option<Request>,
    /// Their id in the table's circle; none for a guest.
    pub(crate) circle_member: Option<MemberId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Device {
    pub(crate) token: TokenHash,
    /// The entry that brought it. If it came with a request, this is that request's id.
    pub(crate) seq: u64,
}

/// Why a bot is playing for a person.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum StandIn {
    /// They asked for it, so only they or the host end it.
    Chosen,
    /// Another player or the timer found them gone; it also ends when they connect anew.
    Imposed,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Request {
    /// The entry that made it.
    pub(crate) id: u64,
    pub(crate) at: Millis,
    pub(crate) wish: Wish,
    /// The seat that was named, which is given only if it still fits the wish.
    pub(crate) seat: Seat,
}

/// What a newcomer asks for. It names people, so that it stays true when they change seats.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Wish {
    /// Any seat that no person holds.
    Bot,
    SeatOf(MemberId),
    /// To be another device of this member.
    DeviceOf(MemberId),
}

impl Member {
    pub(crate) fn new(name: String, device: Device) -> Self {
        Self { name, devices: vec![device], ..Self::default() }
    }
}

impl Wish {
    pub(crate) const fn target(self) -> Option<MemberId> {
        match self {
            Self::Bot => None,
            Self::SeatOf(member) | Self::DeviceOf(member) => Some(member),
        }
    }
}
