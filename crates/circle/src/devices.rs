//! All that can open a circle: listing it, confirming it, and signing it out.

use std::collections::{BTreeMap, BTreeSet};

use pegs_access::{CheckWord, Device as _};
use pegs_protocol::{
    Error, MemberId,
    circle::{CirclePermission, DeviceInfo, LinkInfo},
};
use pegs_table::{Millis, TokenHash};

use crate::{
    Circle, SeatToken, SignedIn,
    access::no_member,
    changes::Change,
    circle::Member,
    device::{Device, browser_with},
};

const REVOKED_KEPT: usize = 64;
/// How many of a browser's other users a list names. No household has more.
const MAX_SHARED: usize = 16;

impl Circle {
    /// A device's tokens at tables.
    pub fn seats_of(&self, device: u64) -> impl Iterator<Item = SeatToken> {
        self.devices().filter(move |(_, it)| it.id == device).flat_map(|(_, it)| it.seats.iter().copied())
    }

    /// The member whom a device was let in as, unless they or an organiser have vouched for it.
    pub fn provisional_for(&self, device: u64) -> Option<MemberId> {
        self.devices().find(|(_, it)| it.id == device && it.provisional_until.is_some()).map(|(member, _)| member)
    }

    pub(crate) fn devices(&self) -> impl Iterator<Item = (MemberId, &Device)> {
        self.members.iter().flat_map(|(&id, member)| member.devices.iter().map(move |device| (id, device)))
    }

    /// Each two of these members who have one device between them, and so can play online only at the same table.
    /// A person's device is the newest that is `in_use`, or else their newest.
    pub(crate) fn sharing_devices(&self, members: &[MemberId], in_use: impl Fn(&Device) -> bool) -> Vec<[MemberId; 2]> {
        let mut users = BTreeMap::<TokenHash, Vec<MemberId>>::new();
        for &id in members {
            let devices = self.member(id).map_or(&[][..], |member| &member.devices);
            let device = devices.iter().rfind(|device| in_use(device)).or(devices.last());
            if let Some(browser) = device.and_then(|device| device.browser) {
                users.entry(browser).or_default().push(id);
            }
        }
        users.values().flat_map(|users| users.windows(2).map(|both| [both[0], both[1]])).collect()
    }

    pub(crate) fn device(&self, me: SignedIn) -> Result<&Device, Error> {
        self.member(me.member)?.devices.iter().find(|device| device.id == me.device).ok_or_else(no_member)
    }

    pub(crate) fn device_mut(&mut self, me: SignedIn) -> Result<&mut Device, Error> {
        self.member_mut(me.member)?.devices.iter_mut().find(|device| device.id == me.device).ok_or_else(no_member)
    }

    pub(crate) fn add_device(&mut self, member: MemberId, now: Millis, device: Device) -> Result<(), Error> {
        let signed_out = pegs_access::add_device(&mut self.member_mut(member)?.devices, device, now)?;
        self.revoke(signed_out);
        Ok(())
    }

    /// Returns the devices' tokens at tables.
    pub(crate) fn revoke(&mut self, devices: impl IntoIterator<Item = Device>) -> Vec<SeatToken> {
        let mut seats = Vec::new();
        for device in devices {
            self.revoked.push_back(device.token);
            seats.extend(device.seats);
        }
        self.revoked.drain(..self.revoked.len().saturating_sub(REVOKED_KEPT));
        seats
    }

    pub(crate) fn identify(&mut self, me: SignedIn, secret: &str) -> Result<(), Error> {
        self.device_mut(me)?.browser = Some(browser_with(secret)?);
        Ok(())
    }

    pub(crate) fn confirm_device(&mut self, me: SignedIn, id: u64, now: Millis) -> Result<(), Error> {
        let pass = self.passes().find(|(_, pass)| pass.number() == id);
        if let Some((member, pass)) = pass {
            self.allows_on(me, member, now)?;
            self.provisional_passes.retain(|(other, _)| *other != pass);
            return Ok(());
        }
        let owner = self.devices().find(|(_, device)| device.id == id).map(|(member, _)| member);
        let member = owner.ok_or(Error::bad_request("device: that device has been signed out"))?;
        self.allows_on(me, member, now)?;
        self.device_mut(SignedIn { member, device: id }).map(|device| device.provisional_until = None)
    }

    /// Signs out a device, an unused pass or a link. Returns the tokens at tables that go with it.
    pub(crate) fn sign_out(&mut self, me: SignedIn, id: u64, now: Millis) -> Result<Vec<SeatToken>, Error> {
        let pass = self.passes().chain(self.links()).find(|(_, pass)| pass.number() == id);
        if let Some((owner, pass)) = pass {
            self.allows_on(me, owner, now)?;
            let (table, member) = (self.kept_table, self.member_mut(owner)?);
            member.link.take_if(|link| *link == pass);
            return Ok(member
                .passes
                .extract_if(.., |other| *other == pass)
                .filter_map(|it| Some((table?, it)))
                .collect());
        }
        let Some((owner, target)) = self.devices().find(|(_, device)| device.id == id) else { return Ok(Vec::new()) };
        self.may_sign_out(me, (owner, target), now)?;
        let (is_lost, target) = (self.may_be_lost(me, target, now), target.clone());
        let sharing = self.devices().chain(self.requests(0)).filter(|(_, it)| it.shares_browser_with(&target));
        let spared = sharing.filter(|&(member, _)| !self.reaches(me, member, now));
        let spared: BTreeSet<_> = spared.map(|(_, it)| it.id).collect();
        let goes = |it: &Device| it.id == id || it.shares_browser_with(&target) && !spared.contains(&it.id);
        // Removed members go too, or undoing a removal would sign the browser in again.
        let may_vouch = self.allows(me, CirclePermission::Vouch, now).is_ok();
        let removals = self.changes.iter_mut().filter_map(Change::removal_mut).filter(|_| may_vouch);
        let mut gone = Vec::new();
        for member in self.members.values_mut().chain(removals.filter_map(|removal| removal.member.as_mut())) {
            member.link.take_if(|_| is_lost && member.devices.iter().any(goes));
            gone.extend(member.devices.extract_if(.., |device| goes(device)));
        }
        gone.extend(self.requests_mut().extract_if(.., |request| goes(&request.device)).map(|request| request.device));
        Ok(self.revoke(gone))
    }

    /// Takes one member off a device that is not lost, so its other users stay, and so does their link.
    pub(crate) fn sign_out_alone(&mut self, me: SignedIn, id: u64, now: Millis) -> Result<Vec<SeatToken>, Error> {
        let Some((owner, target)) = self.devices().find(|(_, device)| device.id == id) else { return Ok(Vec::new()) };
        self.may_sign_out(me, (owner, target), now)?;
        let gone: Vec<_> = self.member_mut(owner)?.devices.extract_if(.., |device| device.id == id).collect();
        Ok(self.revoke(gone))
    }

    /// Whether signing it out also stops its users' private links. A lost device may have those in its history, but a
    /// provisional one has never been shown them.
    fn may_be_lost(&self, me: SignedIn, target: &Device, now: Millis) -> bool {
        let is_elsewhere = |own: &Device| own.id != target.id && !own.shares_browser_with(target);
        self.device(me).is_ok_and(|own| is_elsewhere(own) && !own.is_provisional(now) && !target.is_provisional(now))
    }

    /// Whether `me`, in signing out a browser, also signs out this user of it. Neither a provisional device nor a visitor
    /// who once joined on a member's tablet may lock that member out.
    fn reaches(&self, me: SignedIn, user: MemberId, now: Millis) -> bool {
        let is_known = self.member(user).is_ok_and(Member::is_known);
        self.allows(me, if is_known { CirclePermission::Vouch } else { CirclePermission::OwnAffairs }, now).is_ok()
    }

    fn may_sign_out(&self, me: SignedIn, (owner, target): (MemberId, &Device), now: Millis) -> Result<(), Error> {
        if owner == me.member {
            Ok(self.device(me)?.may_sign_out(target, now)?)
        } else {
            self.allows_on(me, owner, now)
        }
    }

    /// The devices and unused passes of the members that `is_listed` picks, as `me` is shown them.
    pub(crate) fn device_list(
        &self,
        me: SignedIn,
        is_listed: impl Fn(MemberId) -> bool,
        now: Millis,
    ) -> Vec<DeviceInfo> {
        let mut users = BTreeMap::<TokenHash, BTreeSet<MemberId>>::new();
        for (member, browser) in self.devices().filter_map(|(member, device)| Some((member, device.browser?))) {
            users.entry(browser).or_default().insert(member);
        }
        let devices = self.devices().filter(|&(member, _)| is_listed(member)).map(|(member, device)| {
            let users = device.browser.and_then(|browser| users.get(&browser)).into_iter().flatten();
            let shared_with: Vec<_> = users.copied().filter(|&other| other != member).take(MAX_SHARED).collect();
            let (reached, spared): (Vec<_>, _) = shared_with.iter().partition(|&&other| self.reaches(me, other, now));
            let has_link = |&id: &MemberId| self.member(id).is_ok_and(|it| it.link.is_some());
            DeviceInfo {
                id: device.id,
                member,
                label: device.label.clone(),
                added_at: device.added_at,
                seen_at: None,
                word: device.word().as_str().to_owned(),
                from_table: false,
                provisional_until: device.provisional_until.filter(|&until| now < until),
                shared_with,
                spared,
                stops_links: self.may_be_lost(me, device, now) && reached.iter().chain([&member]).any(has_link),
                may_sign_out: self.may_sign_out(me, (member, device), now).is_ok(),
            }
        });
        let kept_at = self.kept_table.and_then(|code| self.opened(code)).map_or(now, |table| table.at);
        let passes = self.passes().filter(|&(member, _)| is_listed(member)).map(|(member, pass)| DeviceInfo {
            id: pass.number(),
            member,
            label: None,
            added_at: kept_at,
            seen_at: None,
            word: CheckWord::of_number(pass.number()).as_str().to_owned(),
            from_table: true,
            provisional_until: self.pass_is_provisional_until(&pass).filter(|&until| now < until),
            shared_with: Vec::new(),
            spared: Vec::new(),
            stops_links: false,
            may_sign_out: self.allows_on(me, member, now).is_ok(),
        });
        devices.chain(passes).collect()
    }

    pub(crate) fn link_list(&self, is_listed: impl Fn(MemberId) -> bool) -> Vec<LinkInfo> {
        self.links()
            .filter(|&(id, _)| is_listed(id))
            .map(|(member, link)| LinkInfo { id: link.number(), member })
            .collect()
    }

    fn passes(&self) -> impl Iterator<Item = (MemberId, TokenHash)> {
        self.members.iter().flat_map(|(&id, member)| member.passes.iter().map(move |&pass| (id, pass)))
    }

    fn links(&self) -> impl Iterator<Item = (MemberId, TokenHash)> {
        self.members.iter().filter_map(|(&id, member)| Some((id, member.link?)))
    }
}
