//! Who a token stands for, and the ways to get one without asking. A name alone is never one of them.

use pegs_access::{CheckWord, Device as _};
use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason,
    circle::{CirclePermission, Door, NamedMember, TokenHolder},
};
use pegs_table::{Millis, TokenHash};

use crate::{Circle, DeviceToken, SignedIn, device::Device};

/// Enough to tell which of a browser's seats may be a pass, and too little to find the table by.
const CODE_SHOWN: usize = 2;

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
            || self.requests(0).any(|(_, device)| device.token == *token)
    }

    /// Whether a token counted until lately.
    pub fn has_revoked(&self, token: &TokenHash) -> bool {
        self.revoked.contains(token)
    }

    /// Refuses unless this member may do this on this device.
    pub fn allows(&self, me: SignedIn, what: CirclePermission, now: Millis) -> Result<(), Error> {
        match what {
            CirclePermission::Organise => self.as_organiser(me.member)?,
            CirclePermission::Vouch if !self.member(me.member)?.is_known() => return Err(Reason::KnownOnly.into()),
            CirclePermission::Vouch | CirclePermission::OwnAffairs => {}
        }
        Ok(self.device(me)?.require_full(now)?)
    }

    /// Refuses unless these are `me`'s own affairs, or `me` organises.
    pub(crate) fn allows_on(&self, me: SignedIn, member: MemberId, now: Millis) -> Result<(), Error> {
        let what = if me.member == member { CirclePermission::OwnAffairs } else { CirclePermission::Organise };
        self.allows(me, what, now)
    }

    /// What anyone with the link is shown.
    pub fn door(&self, token: Option<&TokenHash>, now: Millis) -> Door {
        let has_token = |(_, device): &(MemberId, &Device)| Some(&device.token) == token;
        let signed_in = self.devices().find(has_token).map(|found| (found, false));
        let you = signed_in.or_else(|| self.requests(now).find(has_token).map(|found| (found, true)));
        let visitor = |((member, device), waiting): ((MemberId, &Device), bool)| {
            let (name, word) = (self.name_of(member)?.to_owned(), device.word().as_str().to_owned());
            Some(TokenHolder { member, name, waiting, word })
        };
        let awaits_players = self.members.values().any(|member| !member.passes.is_empty());
        Door {
            title: self.title.clone(),
            closed: self.closed,
            members: self.members().map(|(id, name)| NamedMember { id, name: name.to_owned() }).collect(),
            unclaimed: self.unclaimed().map(|line| line.name).collect(),
            you: you.and_then(visitor),
            declined: token.is_some_and(|token| self.declined.contains(token)),
            may_return: token.is_some_and(|token| self.undo_would_restore(token)),
            kept_from: self.kept_table.filter(|_| awaits_players).map(|code| code.as_str()[..CODE_SHOWN].to_owned()),
        }
    }

    /// Adds a member. Like the other ways in, it changes nothing when repeated with the same token.
    pub fn join(&mut self, name: &str, device: DeviceToken) -> Result<MemberId, Error> {
        if let Some(known) = self.device_with(&device.token) {
            return Ok(known.member);
        }
        let device = self.new_device(None, device)?;
        let id = self.add_member(name)?;
        if self.closed {
            return Err(Reason::CircleClosed.into());
        }
        self.add_device(id, device.added_at, device).map(|()| id)
    }

    /// Adds a device that shows a private link's secret, or its token at the table whose group was kept.
    pub fn redeem(&mut self, pass: Option<&TokenHash>, device: DeviceToken) -> Result<MemberId, Error> {
        if let Some(known) = self.device_with(&device.token) {
            return Ok(known.member);
        }
        let (id, &pass) = pass.and_then(|pass| Some((self.member_with_pass(pass)?, pass))).ok_or_else(no_member)?;
        let mut device = self.new_device(Some(id), device)?;
        device.provisional_until = self.pass_is_provisional_until(&pass);
        if self.member_mut(id)?.passes.extract_if(.., |other| *other == pass).count() > 0 {
            device.seats.extend(self.kept_table.map(|table| (table, pass)));
        }
        self.add_device(id, device.added_at, device).map(|()| id)
    }

    /// Gives a member a private link in place of their earlier one. A link makes full devices, so it takes a full one.
    pub fn make_link(&mut self, by: SignedIn, member: MemberId, pass: TokenHash, now: Millis) -> Result<(), Error> {
        self.allows_on(by, member, now)?;
        self.set_link(by.member, member, pass)
    }

    /// As [`make_link`](Self::make_link), for a caller who has checked the device.
    pub fn set_link(&mut self, by: MemberId, member: MemberId, pass: TokenHash) -> Result<(), Error> {
        if by != member {
            self.as_organiser(by)?;
        }
        self.member_mut(member).map(|member| member.link = Some(pass))
    }

    pub(crate) fn pass_is_provisional_until(&self, pass: &TokenHash) -> Option<Millis> {
        self.provisional_passes.iter().find(|(other, _)| other == pass).map(|&(_, until)| until)
    }

    fn member_with_pass(&self, pass: &TokenHash) -> Option<MemberId> {
        self.members.iter().find(|(_, it)| it.link.iter().chain(&it.passes).any(|it| it == pass)).map(|(&id, _)| id)
    }

    /// Its word is that of no request, and of none of the member's other devices.
    pub(crate) fn new_device(&mut self, member: Option<MemberId>, new: DeviceToken) -> Result<Device, Error> {
        let DeviceToken { token, label, at, browser, .. } = new;
        if self.has_revoked(&token) {
            return Err(no_member());
        }
        self.requests_mut().retain(|request| request.device.token != token);
        let own = self.devices().filter(|&(owner, _)| Some(owner) == member);
        let taken: Vec<_> = self.requests(at).chain(own).map(|(_, device)| device.word()).collect();
        let word = Some(CheckWord::choose(&token, |word| taken.contains(&word)));
        Ok(Device {
            id: self.new_id(),
            token,
            label,
            added_at: at,
            seats: Vec::new(),
            word,
            browser,
            provisional_until: None,
        })
    }
}

pub(crate) fn no_member() -> Error {
    Error::new(ErrorCode::BadToken, "this needs the token of one of the circle's members")
}
