//! A person at a table, seated or waiting.

use pegs_access::{CheckWord, Fingerprint};
use pegs_engine::Seat;
use pegs_protocol::MemberId;

use crate::{Millis, TokenHash};

/// The lowest id that is not the number of an entry.
pub(crate) const FIRST_GIVEN_ID: u64 = 1 << 32;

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
    /// They came by the link, and the host has not yet accepted them.
    pub(crate) newcomer: bool,
    /// Of their address. It is kept while they wait, and among strangers.
    pub(crate) address: Option<Fingerprint>,
    /// While they wait, unless format version 2 stored their request.
    pub(crate) word: Option<CheckWord>,
    /// They have asked for another game since the last one ended.
    pub(crate) wants_another: bool,
    /// They have declared that they are a bot.
    pub(crate) is_program: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Device {
    pub(crate) token: TokenHash,
    /// The entry that brought it. If it came with a request, this is that request's id.
    pub(crate) seq: u64,
    pub(crate) provisional_until: Option<Millis>,
}

impl Device {
    pub(crate) const fn full(token: TokenHash, seq: u64) -> Self {
        Self { token, seq, provisional_until: None }
    }
}

impl pegs_access::Device for Device {
    fn id(&self) -> u64 {
        self.seq
    }

    fn provisional_until(&self) -> Option<Millis> {
        self.provisional_until
    }
}

/// Why a bot is playing for a person.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum StandIn {
    /// They asked for it, so only they or the host end it.
    Chosen,
    /// They asked for it in an earlier game. It goes on as before, but a circle doesn't take its turns for theirs.
    LeftOver,
    /// Another player or the timer found them gone; it also ends when they connect anew.
    Imposed,
    /// They have taken over from a bot, and have yet to connect.
    Expected,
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

    /// The check word of their request, while they wait.
    pub(crate) fn check_word(&self) -> Option<CheckWord> {
        self.request.map(|request| self.word.unwrap_or(CheckWord::of_number(request.id)))
    }

    /// A request that was stored without a check word was made when requests didn't lapse, and still doesn't.
    pub(crate) fn request_lapses_at(&self) -> Option<Millis> {
        self.word.and(self.request).map(|request| pegs_access::request_lapses_at(request.at))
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
