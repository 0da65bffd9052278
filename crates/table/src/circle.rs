//! What a table tells its circle: who sits there, and how a game went.

use pegs_engine::{Seat, Team, Teams};
use pegs_protocol::{Error, MemberId, Permission, Status, TableCode, circle::CircleCode};

use crate::{Millis, Table, TokenHash, rights::Actor, room::RoomState};

/// Whoever holds a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sitter {
    /// A person's or a bot's.
    pub name: String,
    /// Their id at the table; none for a bot.
    pub member: Option<MemberId>,
    /// Their id in the table's circle; none for a guest.
    pub circle_member: Option<MemberId>,
}

/// A game that has ended, without its cards. [`Recorder::played_game`](crate::Recorder::played_game) makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedGame {
    /// Where it was played.
    pub table: TableCode,
    /// Its number there.
    pub number: u32,
    /// When it ended.
    pub at: Millis,
    /// How the seats were divided.
    pub teams: Teams,
    /// None if it ended by agreement.
    pub winner: Option<Team>,
    /// Who held each seat at the end.
    pub seats: Vec<(Seat, Sitter)>,
    /// The turns that were not taken back.
    pub turns: Vec<PlayedTurn>,
}

/// One turn of a [`PlayedGame`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedTurn {
    /// The seat on turn.
    pub seat: Seat,
    /// Who held it then.
    pub sitter: Sitter,
    /// Whether a bot chose the play, for itself or as a stand-in.
    pub by_bot: bool,
    /// How many opponents' pegs it sent to start.
    pub hits: u32,
    /// By team, the percentage of the way home after it.
    pub progress: Vec<u8>,
}

impl RoomState {
    pub(crate) fn circle_member(&self, id: MemberId) -> Option<MemberId> {
        self.members.get(&id)?.circle_member
    }

    pub(crate) fn sitter(&self, seat: Seat) -> Sitter {
        let member = self.seating.member_at(seat);
        let circle_member = member.and_then(|id| self.circle_member(id));
        Sitter { name: self.name_at(seat).to_owned(), member, circle_member }
    }

    /// The circle's code lets anyone join it, so guests and spectators are not shown it.
    pub(crate) fn circle_shown_to(&self, id: MemberId) -> Option<CircleCode> {
        self.circle.filter(|_| self.circle_member(id).is_some())
    }
}

impl Table {
    /// The circle that it belongs to.
    pub fn circle(&self) -> Option<CircleCode> {
        self.room.circle
    }

    /// How many games have ended here.
    pub fn games_finished(&self) -> u32 {
        self.games.dealt - u32::from(self.status() == Status::Playing)
    }

    /// Who holds each filled seat.
    pub fn sitters(&self) -> impl Iterator<Item = (Seat, Sitter)> {
        self.room.seating.occupants().map(|(seat, _)| (seat, self.room.sitter(seat)))
    }

    /// The seated person who has one of these ids in the circle.
    pub fn player_from_circle(&self, ids: &[MemberId]) -> Option<MemberId> {
        self.room.seating.people().find(|&id| self.room.circle_member(id).is_some_and(|there| ids.contains(&there)))
    }

    /// Who organises a circle that the holder of this token makes of the table. Anyone with the link can take a free
    /// seat, so unless the table [trusts](Self::trusts) the token, it is the host.
    pub fn organiser_for(&self, token: &TokenHash) -> Result<MemberId, Error> {
        let founder = Actor::with(&self.room, token, self.changed_at).ok_or_else(Error::bad_token)?;
        founder.may(Permission::KeepGroup)?;
        Ok(self.room.host.filter(|_| !founder.is_trusted()).unwrap_or(founder.id))
    }

    /// The host, even while a deputy acts.
    pub fn host(&self) -> Option<MemberId> {
        self.room.host
    }

    /// Whether this is a full device of a player who is no [newcomer](Self::is_newcomer).
    pub fn trusts(&self, token: &TokenHash) -> bool {
        Actor::with(&self.room, token, self.changed_at).is_some_and(Actor::is_trusted)
    }

    /// Whether a member came by the link, and the host has not yet accepted them.
    pub fn is_newcomer(&self, member: MemberId) -> bool {
        self.room.is_newcomer(member)
    }

    /// Until when the device with this token is provisional.
    pub fn provisional_until(&self, token: &TokenHash) -> Option<Millis> {
        self.room.device_with(token)?.1.provisional_until
    }

    /// The tokens of a member's devices.
    pub fn tokens_of(&self, member: MemberId) -> impl Iterator<Item = TokenHash> {
        self.room.members.get(&member).into_iter().flat_map(|member| &member.devices).map(|device| device.token)
    }
}
