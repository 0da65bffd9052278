//! Game nights, once or weekly, and the calendar files that hold them.

use ics::{
    Event, ICalendar,
    components::Property,
    escape_text,
    properties::{DtEnd, DtStart, Sequence, Summary, URL},
};
use jiff::Span;
use pegs_table::Millis;
use serde::{Deserialize, Serialize};

use crate::{Circle, DAY, HOUR, time_zone::timestamp};

/// How long a calendar shows a game night, and how long after its start the page does.
const NIGHT_IN_CALENDAR: Millis = 2 * HOUR;
const NIGHT_ON_PAGE: Millis = 6 * HOUR;
const WEEK: Millis = 7 * DAY;
/// Each weekly night is an event of its own, in UTC, so that no calendar need know the circle's time zone.
const WEEKS_AHEAD: usize = 26;

/// What a calendar knows the next night by. This is also its stored form.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EventId {
    /// When it was to be at first.
    first_at: Millis,
    /// Rises with each change.
    sequence: u64,
}

/// A game night: when it begins, and what its event is known by.
pub(crate) type GameNight = (Millis, EventId);

impl Circle {
    /// The coming game nights as an `.ics` file, which links to the circle's `page`. None if there is no such night.
    pub fn calendar(&self, page: Option<&str>, now: Millis) -> Option<String> {
        self.next_night(now).map(|_| self.calendar_feed(page, now))
    }

    /// As [`calendar`](Self::calendar), for a subscription: without a game night it is an empty calendar.
    pub fn calendar_feed(&self, page: Option<&str>, now: Millis) -> String {
        let mut calendar = ICalendar::new("2.0", "-//Pegs//Game night//EN");
        calendar.push(Property::new("X-WR-CALNAME", escape_text(self.title.as_str())));
        for (at, EventId { first_at, sequence }) in self.game_nights(now).take(WEEKS_AHEAD) {
            let mut event = Event::new(format!("{}-{first_at}@pegs", self.code), stamp(now));
            event.push(Sequence::new(sequence.to_string()));
            event.push(DtStart::new(stamp(at)));
            event.push(DtEnd::new(stamp(at + NIGHT_IN_CALENDAR)));
            event.push(Summary::new(escape_text(self.title.as_str())));
            page.into_iter().for_each(|page| event.push(URL::new(page)));
            calendar.add_event(event);
        }
        calendar.to_string()
    }

    pub(crate) fn next_night(&self, now: Millis) -> Option<Millis> {
        self.game_nights(now).next().map(|(at, _)| at)
    }

    /// The nights that are not over. A weekly one keeps its time by the circle's clocks when summer time begins or ends.
    pub(crate) fn game_nights(&self, now: Millis) -> impl Iterator<Item = GameNight> {
        let weeks = self.next_night.into_iter().flat_map(move |first| {
            let passed = (now.saturating_sub(first) / WEEK).saturating_sub(1);
            (if self.weekly { passed..u64::MAX } else { 0..1 }).map(move |week| (first, week))
        });
        let nights = weeks.map_while(|(first, week)| {
            let at = self.local_time(first).checked_add(Span::new().try_weeks(week as i64).ok()?).ok()?;
            let id = self.event_id.unwrap_or(EventId { first_at: first, sequence: 0 });
            Some((at.timestamp().as_millisecond() as Millis, EventId { first_at: id.first_at + week * WEEK, ..id }))
        });
        nights.skip_while(move |&(at, _)| at + NIGHT_ON_PAGE <= now)
    }

    /// Keeps the event of the night that came next `before` the settings changed, if that night has only been moved.
    /// One that had begun is moved only by hours: setting next week's at the end of an evening makes a new event.
    pub(crate) fn follow_game_night(&mut self, before: Option<GameNight>, now: Millis) {
        let Some(first) = self.next_night else { return };
        let is_moved = |&(was_at, _): &GameNight| now < was_at || first.abs_diff(was_at) < DAY / 2;
        let first_at = before.filter(is_moved).map_or(first, |(_, id)| id.first_at);
        let sequence = self.event_id.or(before.map(|(_, id)| id)).map_or(0, |id| id.sequence + 1);
        self.event_id = Some(EventId { first_at, sequence });
    }
}

fn stamp(at: Millis) -> String {
    timestamp(at).strftime("%Y%m%dT%H%M%SZ").to_string()
}
