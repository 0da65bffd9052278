//! What one player may do on one device. The commands and the view both ask here, so they can't disagree.

use pegs_access::Device as _;
use pegs_protocol::{MemberId, Permission, Reason, Status};

use crate::{
    Millis, TokenHash,
    room::{Device, FIRST_GIVEN_ID, Member, RoomState},
};

/// A seated person, on one of their devices.
#[derive(Clone, Copy)]
pub(crate) struct Actor<'a> {
    pub(crate) id: MemberId,
    pub(crate) device: &'a Device,
    room: &'a RoomState,
    person: &'a Member,
    now: Millis,
}

impl<'a> Actor<'a> {
    /// None unless the token is a seated person's.
    pub(crate) fn with(room: &'a RoomState, token: &TokenHash, now: Millis) -> Option<Self> {
        let (id, device) = room.device_with(token).filter(|&(id, _)| room.seating.sits(id))?;
        Some(Self { id, device, room, person: room.members.get(&id)?, now })
    }

    pub(crate) fn on_full_device(self) -> Result<(), Reason> {
        self.device.require_full(self.now)
    }

    /// The host in person, as opposed to a deputy or a device that may be someone else's.
    pub(crate) fn is_real_host(self) -> bool {
        self.room.policy().has_host && self.room.host == Some(self.id) && self.is_trusted()
    }

    /// Whether those whom they deal in, let in or make host stop being newcomers. At a circle's table the circle says so.
    pub(crate) fn accepts_newcomers(self) -> bool {
        self.is_real_host() && self.room.circle.is_none()
    }

    /// They have been accepted, and this device is surely theirs.
    pub(crate) fn is_trusted(self) -> bool {
        !self.person.newcomer && self.on_full_device().is_ok()
    }

    pub(crate) fn may(self, what: Permission) -> Result<(), Reason> {
        let (room, policy) = (self.room, self.room.policy());
        let manages = || {
            policy.require(policy.has_host)?;
            if room.is_host_or_deputy(self.id) { Ok(()) } else { Err(Reason::HostOnly) }
        };
        match what {
            Permission::Start if !policy.has_host => Ok(()),
            Permission::Manage | Permission::Start => manages(),
            Permission::Rematch => manages().and(policy.require(policy.is_players_own)),
            // A pause must not hold a stranger up.
            Permission::Pause => policy.require(policy.has_host || room.seating.people().all(|id| id == self.id)),
            Permission::TakeSeat | Permission::AnotherGame => policy.require(policy.is_players_own),
            Permission::KeepGroup => policy.require(policy.is_players_own).and(self.on_full_device()),
            Permission::TakeOver => policy.require(policy.has_host),
            Permission::HandOver if self.is_real_host() => Ok(()),
            Permission::Reissue => manages().and(self.on_full_device()).and(self.is_known_in_circle()),
            Permission::RemoveAbsent if self.is_trusted() => manages(),
            // A provisional device may give up a seat that it took itself, and that no other device has.
            Permission::Leave if self.person.devices.len() == 1 && self.device.seq == self.id.0 => Ok(()),
            Permission::Leave => self.on_full_device(),
            _ => Err(Reason::HostOnly),
        }
    }

    /// Refuses unless they may take this person's seat away. Anyone with the link can take a free seat and become
    /// deputy, so a deputy has no power over accepted players who are here, if those came first or hold cards.
    pub(crate) fn may_put_out(self, target: MemberId, is_absent: bool, status: Status) -> Result<(), Reason> {
        let is_newcomer = self.room.is_newcomer(target);
        let is_host = self.room.host == Some(target);
        // Whoever presses a circle's button first is host, and the members must be able to get rid of an outsider.
        if is_host && is_newcomer && self.is_trusted() {
            return Ok(());
        }
        self.may(Permission::Manage)?;
        if is_host && target != self.id {
            return Err(Reason::HostProtected);
        }
        self.on_full_device()?;
        let gives_way = status != Status::Playing && came_at(target) > came_at(self.id);
        let may = self.is_real_host()
            || target == self.id
            || if self.is_trusted() { is_absent || is_newcomer || gives_way } else { is_newcomer && gives_way };
        if may { Ok(()) } else { Err(Reason::PlayerProtected) }
    }

    /// Anyone who joins a circle can open its table, so there they have no more say over who is who than in the circle.
    pub(crate) fn is_known_in_circle(self) -> Result<(), Reason> {
        if self.room.circle.is_none() || self.is_trusted() {
            Ok(())
        } else {
            self.on_full_device().and(Err(Reason::KnownOnly))
        }
    }

    /// This person's other devices.
    pub(crate) fn other_devices(self) -> impl Iterator<Item = &'a Device> {
        self.person.devices.iter().filter(move |other| other.token != self.device.token)
    }
}

/// An id is the number of the entry that brought the member. Those of given seats and of format version 1 are far
/// higher, and count as there from the start.
const fn came_at(MemberId(id): MemberId) -> u64 {
    if id < FIRST_GIVEN_ID { id } else { 0 }
}
