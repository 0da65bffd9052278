//! The devices of one person, and which of them outranks which.

use pegs_protocol::{Error, Reason};

use crate::{DAY, Millis};

const MAX_DEVICES: usize = 8;
/// A group that plays every week has had an evening in which to object.
const TIME_TO_OBJECT: Millis = 7 * DAY;

/// Until when a device that is let in now is provisional. It is full at once if the approver `may_vouch`: its own
/// person, the real host or an organiser, on a full device.
pub fn provisional_until(may_vouch: bool, now: Millis) -> Option<Millis> {
    (!may_vouch).then_some(now + TIME_TO_OBJECT)
}

/// One of a person's devices.
pub trait Device {
    /// An older device has a lower id.
    fn id(&self) -> u64;

    /// When it becomes full by itself; none if it is full.
    fn provisional_until(&self) -> Option<Millis>;

    /// Whether someone else let it in, and its person can still object.
    fn is_provisional(&self, now: Millis) -> bool {
        self.provisional_until().is_some_and(|until| now < until)
    }

    /// Refuses a provisional device.
    fn require_full(&self, now: Millis) -> Result<(), Reason> {
        if self.is_provisional(now) { Err(Reason::ProvisionalDevice) } else { Ok(()) }
    }

    /// Refuses unless it may sign out this device of the same person. A provisional device may sign out only itself and
    /// provisional ones that came later.
    fn may_sign_out(&self, other: &Self, now: Millis) -> Result<(), Reason> {
        if other.is_provisional(now) && self.id() <= other.id() { Ok(()) } else { self.require_full(now) }
    }
}

/// Adds to a person's devices, which are kept oldest first. Returns the one that is signed out to make room, which is
/// never one that outranks the new one.
pub fn add_device<D: Device>(devices: &mut Vec<D>, new: D, now: Millis) -> Result<Option<D>, Error> {
    let mut signed_out = None;
    if devices.len() >= MAX_DEVICES {
        let provisional = devices.iter().position(|device| device.is_provisional(now));
        let place = provisional.or(new.require_full(now).ok().map(|()| 0)).ok_or(Reason::TooManyDevices)?;
        signed_out = Some(devices.remove(place));
    }
    devices.push(new);
    Ok(signed_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Device for (u64, Option<Millis>) {
        fn id(&self) -> u64 {
            self.0
        }

        fn provisional_until(&self) -> Option<Millis> {
            self.1
        }
    }

    #[test]
    fn a_provisional_device_never_pushes_a_full_one_out() {
        let (until, mut devices) = (provisional_until(false, 0), Vec::from_iter((1..8).map(|id| (id, None))));
        assert_eq!(add_device(&mut devices, (8, until), 0), Ok(None));
        assert_eq!(add_device(&mut devices, (9, until), 0), Ok(Some((8, until))));
        assert_eq!(add_device(&mut devices, (10, None), 0), Ok(Some((9, until))));
        assert_eq!(add_device(&mut devices, (11, until), 0), Err(Reason::TooManyDevices.into()));
        assert_eq!(add_device(&mut devices, (12, None), 0), Ok(Some((1, None))));
    }

    #[test]
    fn the_older_device_outranks_the_newer_for_a_week() {
        let until = provisional_until(false, 0);
        let (full, older, newer) = ((1, None), (2, until), (3, until));
        let may = |by: (u64, _), other, now| by.may_sign_out(&other, now).is_ok();
        assert!(may(full, newer, 0) && may(older, newer, 0) && may(newer, newer, 0));
        assert!(!may(newer, older, 0) && !may(older, full, 7 * DAY - 1) && may(older, full, 7 * DAY));
    }
}
