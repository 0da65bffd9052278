//! Who a token stands for, and the ways to get one. A name alone is never one of them.

use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason,
    circle::{Door, NamedMember, Visitor},
    clean_name,
};
use pegs_table::{Millis, TokenHash};

use crate::{Circle, DAY, SeatToken, circle::Device};

/// A further device signs the oldest out.
const MAX_DEVICES: usize = 8;
const MAX_REQUESTS: usize = 16;
const REVOKED_KEPT: usize = 64;
const REQUEST_LIFE: Millis = DAY;

/// The token that a new device will hold.
#[derive(Debug, Clone)]
pub struct DeviceToken {
    token: TokenHash,
    label: Option<String>,
    at: Millis,
}

/// A member, on one of their devices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SignedIn {
    /// Who.
    pub member: MemberId,
    /// The device's id.
    pub device: u64,
}

impl DeviceToken {
    /// The label, which is cleaned as a name is, tells the device from its member's others.
    pub fn new(token: TokenHash, label: Option<&str>, at: Millis) -> Result<Self, Error> {
        let label = label.filter(|label| !label.trim().is_empty()).map(clean_name).transpose();
        Ok(Self { token, at, label: label.map_err(|error| Error::bad_request(format!("device: {error}")))? })
    }
}

impl Circle {
    /// The token of each signed-in device, and whose it is.
    pub fn tokens(&self) -> impl Iterator<Item = (MemberId, TokenHash)> {
        self.devices().map(|(member, device)| (member, device.token))
    }

    /// Who holds a token.
    pub fn device_with(&self, token: &TokenHash) -> Option<SignedIn> {
        self.devices().find(|(_, it)| it.token == *token).map(|(member, it)| SignedIn { member, device: it.id })
    }

    /// Who holds a token, or the refusal for one that doesn't count.
    pub fn sign_in(&self, token: Option<&TokenHash>) -> Result<SignedIn, Error> {
        token.and_then(|token| self.device_with(token)).ok_or_else(no_member)
    }

    /// Whether a token or a pass is one of this circle's, so that its holder has not guessed the code.
    pub fn knows(&self, token: &TokenHash) -> bool {
        self.device_with(token).is_some()
            || self.member_with_pass(token).is_some()
            || self.requests.values().any(|device| device.token == *token)
    }

    /// Whether a token counted until lately.
    pub fn has_revoked(&self, token: &TokenHash) -> bool {
        self.revoked.contains(token)
    }

    /// What anyone with the link is shown.
    pub fn door(&self, token: Option<&TokenHash>, now: Millis) -> Door {
        let signed_in = self.sign_in(token).ok().map(|it| (it.member, false));
        let waiting = || self.waiting(now).find(|(_, it)| Some(&it.token) == token).map(|(member, _)| (member, true));
        let visitor = |(member, waiting)| Some(Visitor { member, name: self.name_of(member)?.to_owned(), waiting });
        Door {
            title: self.title.clone(),
            closed: self.closed,
            members: self.members().map(|(id, name)| NamedMember { id, name: name.to_owned() }).collect(),
            unclaimed: self.unclaimed().map(|line| line.name).collect(),
            you: signed_in.or_else(waiting).and_then(visitor),
        }
    }

    /// Adds a member. Like the other ways in, it changes nothing when repeated with the same token.
    pub fn join(&mut self, name: &str, device: DeviceToken) -> Result<MemberId, Error> {
        if let Some(known) = self.device_with(&device.token) {
            return Ok(known.member);
        }
        let device = self.new_device(device)?;
        let id = self.add_member(name)?;
        if self.closed {
            return Err(Reason::CircleClosed.into());
        }
        self.add_devices(id, [device]).map(|()| id)
    }

    /// Has a device wait until a member lets it in as `member`'s.
    ///
    /// ```
    /// use pegs_circle::{Circle, DeviceToken};
    /// use pegs_protocol::circle::{CircleAction, CircleCode};
    /// use pegs_table::TokenHash;
    ///
    /// let [phone, tablet] = ["phone", "tablet"].map(TokenHash::of);
    /// let mut circle = Circle::new(CircleCode::from_random(1), "Sundays")?;
    /// let ann = circle.join("Ann", DeviceToken::new(phone, None, 0)?)?;
    /// circle.claim(ann, DeviceToken::new(tablet, Some("iPad"), 0)?)?;
    /// assert!(circle.device_with(&tablet).is_none());
    ///
    /// let me = circle.sign_in(Some(&phone))?;
    /// let request = circle.now(me.member, &[], &[], String::new(), 0).requests[0].id;
    /// circle.act(me, &CircleAction::AnswerRequest { request, accept: true }, 0, 0)?;
    /// assert_eq!(circle.sign_in(Some(&tablet))?.member, ann);
    /// # Ok::<(), pegs_protocol::Error>(())
    /// ```
    pub fn claim(&mut self, member: MemberId, device: DeviceToken) -> Result<MemberId, Error> {
        self.requests.retain(|_, waiting| waiting.added_at + REQUEST_LIFE > device.at);
        if let Some(known) = self.door(Some(&device.token), device.at).you {
            return Ok(known.member);
        }
        self.member(member)?;
        let device = self.new_device(device)?;
        self.requests.insert(member, device);
        if self.requests.len() > MAX_REQUESTS { Err(Reason::TooManyRequests.into()) } else { Ok(member) }
    }

    /// Adds a device that shows a private link's secret, or its token at the table whose group was kept.
    pub fn redeem(&mut self, pass: Option<&TokenHash>, device: DeviceToken) -> Result<MemberId, Error> {
        if let Some(known) = self.device_with(&device.token) {
            return Ok(known.member);
        }
        let (id, &pass) = pass.and_then(|pass| Some((self.member_with_pass(pass)?, pass))).ok_or_else(no_member)?;
        let mut device = self.new_device(device)?;
        if self.member_mut(id)?.passes.extract_if(.., |other| *other == pass).count() > 0 {
            device.seats.extend(self.kept_table.map(|table| (table, pass)));
        }
        self.add_devices(id, [device]).map(|()| id)
    }

    /// Gives a member a private link in place of their earlier one.
    pub fn set_link(&mut self, by: MemberId, member: MemberId, pass: TokenHash) -> Result<(), Error> {
        self.as_self_or_organiser(by, member)?;
        self.member_mut(member).map(|member| member.link = Some(pass))
    }

    pub(crate) fn answer_request(&mut self, request: u64, accept: bool, now: Millis) -> Result<(), Error> {
        let waiting = self.waiting(now).find(|(_, device)| device.id == request).map(|(member, _)| member);
        match waiting.and_then(|member| self.requests.remove_entry(&member)) {
            Some((member, device)) if accept => self.add_devices(member, [device])?,
            Some((_, device)) => drop(self.revoke([device])),
            // Two members have answered alike at once.
            None if accept == self.devices().any(|(_, device)| device.id == request) => {}
            None => return Err(Reason::NoSuchRequest.into()),
        }
        Ok(())
    }

    /// A lost device may have its member's link in its history, so that goes too.
    pub(crate) fn sign_out(&mut self, by: SignedIn, device: u64) -> Result<Vec<SeatToken>, Error> {
        let Some((owner, _)) = self.devices().find(|(_, it)| it.id == device) else { return Ok(Vec::new()) };
        self.as_self_or_organiser(by.member, owner)?;
        let member = self.member_mut(owner)?;
        member.link = member.link.filter(|_| device == by.device);
        let gone: Vec<_> = member.devices.extract_if(.., |it| it.id == device).collect();
        Ok(self.revoke(gone))
    }

    pub(crate) fn devices(&self) -> impl Iterator<Item = (MemberId, &Device)> {
        self.members.iter().flat_map(|(&id, member)| member.devices.iter().map(move |device| (id, device)))
    }

    pub(crate) fn waiting(&self, now: Millis) -> impl Iterator<Item = (MemberId, &Device)> {
        self.requests.iter().map(|(&id, device)| (id, device)).filter(move |(_, it)| it.added_at + REQUEST_LIFE > now)
    }

    pub(crate) fn add_devices(&mut self, id: MemberId, new: impl IntoIterator<Item = Device>) -> Result<(), Error> {
        let devices = &mut self.member_mut(id)?.devices;
        devices.extend(new);
        let oldest: Vec<_> = devices.drain(..devices.len().saturating_sub(MAX_DEVICES)).collect();
        self.revoke(oldest);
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

    fn member_with_pass(&self, pass: &TokenHash) -> Option<MemberId> {
        self.members.iter().find(|(_, it)| it.link.iter().chain(&it.passes).any(|it| it == pass)).map(|(&id, _)| id)
    }

    fn new_device(&mut self, DeviceToken { token, label, at }: DeviceToken) -> Result<Device, Error> {
        if self.has_revoked(&token) {
            return Err(no_member());
        }
        self.requests.retain(|_, waiting| waiting.token != token);
        Ok(Device { id: self.new_id(), token, label, added_at: at, seats: Vec::new() })
    }
}

fn no_member() -> Error {
    Error::new(ErrorCode::BadToken, "this needs the token of one of the circle's members")
}
