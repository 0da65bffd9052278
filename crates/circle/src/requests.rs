//! Devices that wait to be let in as a member's.

use pegs_access::{Fingerprint, Queue, provisional_until, request_lapses_at};
use pegs_protocol::{Error, MemberId, Reason, circle::CirclePermission};
use pegs_table::{Millis, TokenHash};
use serde::{Deserialize, Serialize};

use crate::{Circle, DeviceToken, SignedIn, device::Device};

const DECLINED_KEPT: usize = 64;

/// This is also its stored form.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    pub(crate) member: MemberId,
    pub(crate) device: Device,
    address: Option<Fingerprint>,
}

impl Circle {
    /// Has a device wait until it is let in as `member`'s.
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
        let (now, address) = (device.at, device.address);
        if let Some((known, _)) = self.devices().chain(self.requests(now)).find(|(_, it)| it.token == device.token) {
            return Ok(known);
        }
        self.member(member)?;
        let waiting = self.requests_mut();
        waiting.retain(|request| now < request_lapses_at(request.device.added_at));
        Queue::IN_CIRCLE.admit(waiting.iter().map(|request| request.address), address)?;
        let device = self.new_device(Some(member), device)?;
        self.waiting.push(Request { member, device, address });
        Ok(member)
    }

    /// Ends the request of the device with this token, if it still waits.
    pub fn withdraw(&mut self, token: &TokenHash) {
        if self.requests(0).any(|(_, device)| device.token == *token) {
            let gone: Vec<_> = self.requests_mut().extract_if(.., |request| request.device.token == *token).collect();
            self.revoke(gone.into_iter().map(|request| request.device));
        }
    }

    /// The devices that wait, and as whom.
    pub(crate) fn requests(&self, now: Millis) -> impl Iterator<Item = (MemberId, &Device)> {
        let earlier = self.earlier_requests.iter().map(|(&member, device)| (member, device));
        let all = earlier.chain(self.waiting.iter().map(|request| (request.member, &request.device)));
        all.filter(move |(_, device)| now < request_lapses_at(device.added_at))
    }

    pub(crate) fn requests_mut(&mut self) -> &mut Vec<Request> {
        let earlier = std::mem::take(&mut self.earlier_requests).into_iter();
        self.waiting.splice(..0, earlier.map(|(member, device)| Request { member, device, address: None }));
        &mut self.waiting
    }

    /// Refuses unless `me` may answer a device that says it is this member's.
    pub(crate) fn may_answer(&self, me: SignedIn, member: MemberId, now: Millis) -> Result<(), Error> {
        let what = if me.member == member { CirclePermission::OwnAffairs } else { CirclePermission::Vouch };
        self.allows(me, what, now)
    }

    pub(crate) fn answer_request(&mut self, me: SignedIn, id: u64, accept: bool, now: Millis) -> Result<(), Error> {
        let Some((member, device)) = self.requests(now).find(|(_, device)| device.id == id) else {
            // Two members may have answered alike at once.
            let is_in = self.devices().any(|(_, device)| device.id == id);
            return if accept == is_in { Ok(()) } else { Err(Reason::NoSuchRequest.into()) };
        };
        self.may_answer(me, member, now)?;
        let may_vouch = self.allows_on(me, member, now).is_ok();
        let device = Device { provisional_until: provisional_until(may_vouch, now), ..device.clone() };
        self.requests_mut().retain(|request| request.device.id != id);
        if accept {
            return self.add_device(member, now, device);
        }
        self.declined.push_back(device.token);
        self.declined.drain(..self.declined.len().saturating_sub(DECLINED_KEPT));
        self.revoke([device]);
        Ok(())
    }
}
