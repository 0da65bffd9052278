//! What every decision starts from, and how its result becomes an entry.

use pegs_engine::Seat;
use pegs_protocol::{Error, MemberId, NoticeKind, Reason, Status};

use super::{Decision, Origin};
use crate::{
    Attendance, Entry, Millis, Presence, Table, Token,
    rights::Actor,
    room::{Holder, Room, RoomState, Topic},
    stored::{Change, Checkpoint, Notice, edits_between},
};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) table: &'a Table,
    pub(super) attendance: &'a Attendance,
    pub(super) now: Millis,
    pub(super) origin: Origin,
}

/// What is to change. The default is nothing.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) room: Option<Room>,
    pub(super) change: Option<Change>,
    /// Told only if something changes.
    pub(super) notice: Option<Notice>,
    /// The turn's time counts from here. Without it, it starts again only if the turn now waits for something else.
    pub(super) clock: Option<Millis>,
    pub(super) token: Option<Token>,
    /// It comes from a provisional device, which doesn't show that its person is back.
    pub(super) provisional: bool,
}

pub(super) type Decided = Result<Draft, Error>;

impl<'a> Context<'a> {
    pub(super) const fn room(self) -> &'a Room {
        &self.table.room
    }

    pub(super) fn presence(self) -> Presence {
        self.attendance.presence(self.table, self.now)
    }

    /// Refuses unless the table is doing this.
    pub(super) fn during(self, status: Status) -> Result<Self, Error> {
        match status {
            _ if status == self.table.status() => Ok(self),
            Status::Lobby => Err(Reason::LobbyOnly.into()),
            Status::Playing => Err(Reason::GameOnly.into()),
            Status::Finished => Err(Reason::AfterGameOnly.into()),
        }
    }

    /// Refuses a table that has an entry.
    pub(super) fn blank(self) -> Result<Self, Error> {
        if self.table.seq == 0 { Ok(self) } else { Err(Error::bad_request("this table has been made already")) }
    }

    /// Refuses a table where nobody could answer a request.
    pub(super) fn hosted(self) -> Result<Self, Error> {
        let policy = self.room().policy();
        Ok(policy.require(policy.has_host).map(|()| self)?)
    }

    /// Refuses a table whose seats and settings are not for its players to choose.
    pub(super) fn players_own(self) -> Result<Self, Error> {
        let policy = self.room().policy();
        Ok(policy.require(policy.is_players_own).map(|()| self)?)
    }

    /// Refuses a table whose seats are given. Strangers may change theirs, though not the settings.
    pub(super) fn seats_open(self) -> Result<Self, Error> {
        if self.room().policy().has_host { self.players_own() } else { Ok(self) }
    }

    /// Refuses unless `me` may take this person's seat away.
    pub(super) fn may_put_out(self, me: Actor<'_>, target: MemberId) -> Result<(), Error> {
        Ok(me.may_put_out(target, self.attendance.is_absent(target, self.now), self.table.status())?)
    }

    /// Changes the room, and tells the table nothing.
    pub(super) fn edit(self, change: impl FnOnce(&mut RoomState) -> Result<(), Error>) -> Decided {
        Ok(Draft { room: Some(self.room().edit(change)?.0), ..Draft::default() })
    }

    /// A notice about someone who is seated before the change.
    pub(super) fn notice(self, kind: NoticeKind, member: MemberId) -> Option<Notice> {
        self.room().seating.seat_of(member).map(|seat| Notice::new(kind, seat, member))
    }
}

impl Draft {
    pub(super) fn telling(self, notice: impl Into<Option<Notice>>) -> Self {
        Self { notice: notice.into(), ..self }
    }

    /// Changes the room further.
    pub(super) fn and_edit(self, cx: Context<'_>, change: impl FnOnce(&mut RoomState) -> Result<(), Error>) -> Decided {
        let (room, ()) = self.room.as_ref().unwrap_or(cx.room()).edit(change)?;
        Ok(Self { room: Some(room), ..self })
    }

    pub(super) fn with(self, change: Change) -> Self {
        Self { change: Some(change), ..self }
    }

    /// The entry, made by a member or by the table itself.
    pub(super) fn finish(self, cx: Context<'_>, by: Option<MemberId>) -> Result<Decision, Error> {
        let Self { room, change, notice, clock, token, provisional } = self;
        let before = cx.room();
        let mut room = room.filter(|room| room != before);
        if room.is_none() && change.is_none() && clock.is_none() {
            return Ok(Decision::Unchanged);
        }
        let after = room.as_ref().unwrap_or(before);
        if after.deputy.is_some() && by == after.host && !provisional {
            // Whatever the host does shows that they are back.
            let (with_host_back, ()) = after.edit(|room| {
                room.deputy = None;
                Ok(())
            })?;
            room = Some(with_host_back);
        }

        if let Some(after) = &mut room {
            // A new game needn't mind the names of the last one.
            let former = if matches!(change, Some(Change::Deal(_))) { &[] } else { &*cx.table.former };
            for (seat, name) in after.new_bot_names(before, former, cx.table.seq + 1) {
                *after = after.edit(|room| room.rename_bot(seat, name))?.0;
            }
        }

        let mut entry = Entry::new(cx.now, by);
        (entry.change, entry.notice, entry.clock, entry.provisional) = (change, notice, clock, provisional);
        if let Some(after) = room {
            entry.edits = edits_between(before, &after);
            let turn = cx.table.games.current.as_ref().filter(|_| cx.table.status() == Status::Playing);
            let restarts = turn.is_some_and(|game| awaited(before, game.turn()) != awaited(&after, game.turn()));
            entry.clock = clock.or(restarts.then_some(cx.now));
        }
        entry.checkpoint = Checkpoint::if_due(cx.table, entry.dealt_game().is_some());
        Ok(Decision::Store(Box::new(entry), token))
    }
}

/// Who is to take the turn at `seat`, whether a stand-in does, and against which timer; none while the game waits.
fn awaited(room: &Room, seat: Seat) -> Option<(&Holder, bool, u16)> {
    let holder = &room.seating.occupant(seat)?.holder;
    let has_stand_in = room.person_at(seat).is_some_and(|person| person.stand_in.is_some());
    let waits = room.paused || room.proposals.contains_key(&Topic::TakeBack);
    (!waits).then_some((holder, has_stand_in, room.setup.turn_seconds))
}
