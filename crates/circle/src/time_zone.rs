//! What a circle's clocks show.

use jiff::{
    Timestamp, ZonedDateTime,
    tz::{Offset, TimeZone},
};
use pegs_protocol::Error;
use pegs_table::Millis;

use crate::Circle;

impl Circle {
    /// Sets how many minutes east of UTC the circle's year begins, and its dates are written, in place of a time zone.
    pub fn set_utc_offset(&mut self, minutes: i16) -> Result<(), Error> {
        if !(-14 * 60..=14 * 60).contains(&minutes) {
            return Err(Error::bad_request("utc_offset: give minutes east of UTC, from -840 to 840"));
        }
        self.recounts += u64::from(minutes != self.utc_offset || self.time_zone.is_some());
        (self.utc_offset, self.time_zone) = (minutes, None);
        Ok(())
    }

    /// Sets the time zone that decides its dates and years, by a name such as `America/Chicago`.
    pub fn set_time_zone(&mut self, name: &str) -> Result<(), Error> {
        let name = TimeZone::get(name).ok().and_then(|zone| zone.iana_name().map(str::to_owned));
        let name =
            name.ok_or(Error::bad_request("time_zone: there is no such zone; give a name like America/Chicago"))?;
        self.recounts += u64::from(self.time_zone.as_ref() != Some(&name));
        self.time_zone = Some(name);
        Ok(())
    }

    pub(crate) fn local_time(&self, at: Millis) -> ZonedDateTime {
        let named = self.time_zone.as_ref().and_then(|name| TimeZone::get(name).ok());
        let fixed = || TimeZone::fixed(Offset::from_seconds(i32::from(self.utc_offset) * 60).unwrap_or(Offset::UTC));
        timestamp(at).to_zoned_datetime(named.unwrap_or_else(fixed))
    }

    pub(crate) fn year_of(&self, at: Millis) -> i16 {
        self.local_time(at).year()
    }

    /// In minutes east of UTC.
    pub(crate) fn offset_at(&self, at: Millis) -> i16 {
        (self.local_time(at).offset().seconds() / 60) as i16
    }

    /// The refusal of a time that is too far away, which is most likely a mistyped year.
    pub(crate) fn bad_date(&self, field: &str, at: Millis, wanted: &str) -> Error {
        Error::bad_request(format!(
            "{field}: that is in the year {}; check the year, and give {wanted}",
            self.year_of(at)
        ))
    }
}

pub(crate) fn timestamp(at: Millis) -> Timestamp {
    i64::try_from(at).ok().and_then(|at| Timestamp::from_millisecond(at).ok()).unwrap_or(Timestamp::MAX)
}
