//! A person's devices: giving them a new link, confirming one, and signing one out.

use pegs_access::{Device as _, provisional_until};
use pegs_engine::Seat;
use pegs_protocol::{NoticeKind, Permission, Reason};

use super::{Context, Decided, Draft};
use crate::{Token, rights::Actor, room::Device, stored::Notice};

/// A deputy could use the new link themselves, so it is provisional and takes nothing from the player.
pub(super) fn reissue(me: Actor<'_>, cx: Context<'_>, seat: Seat, token: Token) -> Decided {
    me.may(Permission::Manage)?;
    let person = cx.room().seating.person_at(seat)?;
    if cx.room().host == Some(person) && person != me.id {
        return Err(Reason::HostProtected.into());
    }
    me.may(Permission::Reissue)?;
    let may_vouch = me.is_real_host() || person == me.id;
    let device =
        Device { token: token.hash(), seq: cx.table.seq + 1, provisional_until: provisional_until(may_vouch, cx.now) };
    let draft = cx.edit(|room| {
        room.member_mut(person)?.devices.retain(|_| !may_vouch);
        room.add_device(person, device, cx.now)
    })?;
    let kind = if may_vouch { NoticeKind::Reissued } else { NoticeKind::DeviceAdded };
    Ok(Draft { token: Some(token), ..draft }.telling(Notice::new(kind, seat, person)))
}

pub(super) fn confirm(me: Actor<'_>, cx: Context<'_>, device: u64) -> Decided {
    me.on_full_device()?;
    cx.edit(|room| {
        let devices = room.member_mut(me.id)?.devices.iter_mut();
        devices.filter(|it| it.seq == device).for_each(|it| it.provisional_until = None);
        Ok(())
    })
}

/// A device that is not one of this person's may have just been signed out, so that is no error.
pub(super) fn sign_out(me: Actor<'_>, cx: Context<'_>, device: u64) -> Decided {
    let Some(target) = me.other_devices().chain([me.device]).find(|it| it.seq == device) else {
        return Ok(Draft::default());
    };
    me.device.may_sign_out(target, cx.now)?;
    cx.edit(|room| {
        room.sign_out(&target.token);
        Ok(())
    })
}
