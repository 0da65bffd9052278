//! Opening a club night, and checking in.

use pegs_protocol::{
    Error, Reason,
    circle::{CheckIn, CirclePermission, NewNight, NightFormat, NightOptions, NightStatus},
};
use pegs_table::{Millis, TokenHash};

use super::Night;
use crate::{Circle, SignedIn};

const LONGEST_ROUND: u16 = 240;

impl Night {
    pub(super) fn configure(&mut self, NightOptions { fill, minutes, wooden }: NightOptions) -> Result<(), Error> {
        if minutes > Some(LONGEST_ROUND) {
            return Err(Error::bad_request(format!("minutes: give 0 for no limit, or up to {LONGEST_ROUND}")));
        }
        self.fill = fill.unwrap_or(self.fill);
        self.minutes = minutes.unwrap_or(self.minutes);
        self.wooden = wooden.unwrap_or(self.wooden);
        Ok(())
    }
}

impl Circle {
    /// Opens a club night, unless the request with this `key` has done so. Asking for a knock-out while one is
    /// adjourned takes that one up again; a night of another format leaves it adjourned.
    pub fn open_night(&mut self, by: SignedIn, asked: &NewNight, key: TokenHash, now: Millis) -> Result<(), Error> {
        self.allows(by, CirclePermission::Organise, now)?;
        if self.night.as_ref().is_some_and(|night| night.key == key) {
            return Ok(());
        }
        let mut present = Vec::new();
        if let Some(last) = self.night.take() {
            match self.status_of(&last, now) {
                NightStatus::Open if last.rounds.is_empty() => present = last.present,
                NightStatus::Open => return Err(Reason::NightUnderWay.into()),
                NightStatus::Adjourned => self.adjourned = Some(last),
                NightStatus::Ended => {}
            }
        }
        let resumed = self.adjourned.take_if(|_| asked.format == NightFormat::Knockout);
        let night = resumed.unwrap_or_else(|| Night {
            key,
            format: asked.format,
            seats: asked.seats.unwrap_or(self.seats),
            fill: Default::default(),
            minutes: 0,
            wooden: false,
            opened_at: now,
            active_at: now,
            status: NightStatus::Open,
            present: Vec::new(),
            on_wood: Vec::new(),
            deputy: None,
            devices: Default::default(),
            wishes: Vec::new(),
            pairs: Vec::new(),
            forfeits: Vec::new(),
            rounds: Vec::new(),
        });
        let night = self.night.insert(Night {
            key,
            active_at: now,
            status: NightStatus::Open,
            present,
            on_wood: Vec::new(),
            deputy: None,
            ..night
        });
        night.configure(asked.options)
    }

    /// Checks a member in or out. They play from the next round on, and a game that they have begun goes on.
    pub fn check_in(&mut self, by: SignedIn, asked: &CheckIn, now: Millis) -> Result<(), Error> {
        let member = asked.member.unwrap_or(by.member);
        let organises = self.allows(by, CirclePermission::Organise, now);
        let night = self.open_night_now(now)?;
        if member != by.member && night.deputy != Some(by.member) {
            organises.clone()?;
        }
        self.member(member)?;
        let (mut present, mut wishes) = (self.present(night), night.wishes.clone());
        if asked.leave {
            present.retain(|&id| id != member);
        } else if !present.contains(&member) {
            present.push(member);
        }
        if let Some(partner) = asked.partner {
            self.member(partner)?;
            if [member, partner].iter().any(|&id| self.pair_of(night, id).is_some()) {
                return Err(Reason::PairsFixed.into());
            }
            wishes.retain(|wish| !wish.contains(&member));
            // Only an organiser parts a pair that others have agreed on.
            if wishes.extract_if(.., |wish| wish.contains(&partner)).count() > 0 {
                organises.map_err(|_| Reason::PairsFixed)?;
            }
            wishes.extend((partner != member).then_some([member, partner]));
        }
        let night = self.night_mut()?;
        (night.present, night.wishes) = (present, wishes);
        night.devices.extend((member == by.member).then_some((member, by.device)));
        if let Some(wooden) = asked.wooden {
            night.on_wood.retain(|&id| id != member);
            night.on_wood.extend(wooden.then_some(member));
        }
        Ok(())
    }

    /// The knock-out that waits for its next night, if there is one.
    pub(crate) fn waiting_knockout(&self, now: Millis) -> Option<&Night> {
        self.night.iter().chain(&self.adjourned).find(|night| self.status_of(night, now) == NightStatus::Adjourned)
    }

    /// A knock-out that has its champions has nothing left to adjourn.
    pub(super) fn status_of(&self, night: &Night, now: Millis) -> NightStatus {
        match night.status(now) {
            NightStatus::Adjourned if self.champions(night).is_some() => NightStatus::Ended,
            status => status,
        }
    }
}
