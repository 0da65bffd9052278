//! Dates, and the next game night as a calendar file.

use ics::{
    Event, ICalendar, escape_text,
    properties::{DtEnd, DtStart, Summary, URL},
};
use pegs_table::Millis;
use time::OffsetDateTime;

use crate::{Circle, HOUR};

/// How long a calendar shows a game night, and how long after its start the page does.
const NIGHT_IN_CALENDAR: Millis = 2 * HOUR;
const NIGHT_ON_PAGE: Millis = 6 * HOUR;

impl Circle {
    /// The next game night as an `.ics` file, which links to the circle's `page`.
    pub fn calendar(&self, page: Option<&str>, now: Millis) -> Option<String> {
        let at = self.next_night(now)?;
        let mut event = Event::new(format!("{}-{at}@pegs", self.code), stamp(now));
        event.push(DtStart::new(stamp(at)));
        event.push(DtEnd::new(stamp(at + NIGHT_IN_CALENDAR)));
        event.push(Summary::new(escape_text(self.title.as_str())));
        page.into_iter().for_each(|page| event.push(URL::new(page)));
        let mut calendar = ICalendar::new("2.0", "-//Pegs//Game night//EN");
        calendar.add_event(event);
        Some(calendar.to_string())
    }

    pub(crate) fn next_night(&self, now: Millis) -> Option<Millis> {
        self.next_night.filter(|at| now < at + NIGHT_ON_PAGE)
    }

    /// What the circle's clocks show.
    pub(crate) fn local_time(&self, at: Millis) -> OffsetDateTime {
        utc(at.saturating_add_signed(i64::from(self.utc_offset) * 60_000))
    }
}

fn utc(at: Millis) -> OffsetDateTime {
    OffsetDateTime::from_unix_timestamp((at / 1000) as i64).unwrap_or(OffsetDateTime::UNIX_EPOCH)
}

fn stamp(at: Millis) -> String {
    let ((year, month, day), (hour, minute, second)) = (utc(at).to_calendar_date(), utc(at).to_hms());
    format!("{year:04}{:02}{day:02}T{hour:02}{minute:02}{second:02}Z", u8::from(month))
}
