//! A circle's settings.

use pegs_engine::TableSize;
use pegs_protocol::{
    Error, Reason, Sheet,
    circle::{CircleChanges, CirclePermission, NewCircleTable, Pairing},
    clean_link, clean_title,
};
use pegs_table::Millis;
use serde::{Deserialize, Serialize};

use crate::{Circle, DAY, SignedIn};

const FURTHEST_NIGHT: Millis = 400 * DAY;

macro_rules! settings {
    ($($(#[$meta:meta])* $name:ident: $type:ty),+) => {
        /// The settings at one moment. This is also its stored form.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Settings { $($(#[$meta])* $name: $type),+ }

        impl Settings {
            /// The names of those that are otherwise in `other`.
            pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
                [$((self.$name != other.$name).then_some(stringify!($name))),+].into_iter().flatten().map(str::to_owned).collect()
            }
        }

        impl Circle {
            pub(crate) fn settings(&self) -> Settings {
                Settings { $($name: self.$name.clone()),+ }
            }

            /// Gives those that went from `before` to `after` their earlier values.
            pub(crate) fn restore_settings(&mut self, before: &Settings, after: &Settings) {
                let utc_offset = self.utc_offset;
                $(if before.$name != after.$name {
                    self.$name.clone_from(&before.$name);
                })+
                self.recounts += u64::from(utc_offset != self.utc_offset);
                self.rules.fit_teams_to(self.seats);
            }
        }
    };
}

settings! {
    title: String, closed: bool, utc_offset: i16, seats: TableSize, rules: Sheet, teams: Pairing,
    call_link: Option<String>, next_night: Option<Millis>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")] rules_locked: bool
}

impl Circle {
    /// Sets how many minutes east of UTC the circle's year begins, and its dates are written.
    pub fn set_utc_offset(&mut self, minutes: i16) -> Result<(), Error> {
        if !(-14 * 60..=14 * 60).contains(&minutes) {
            return Err(Error::bad_request("utc_offset: give minutes east of UTC, from -840 to 840"));
        }
        self.recounts += u64::from(minutes != self.utc_offset);
        self.utc_offset = minutes;
        Ok(())
    }

    pub(crate) fn configure(&mut self, by: SignedIn, changes: &CircleChanges, now: Millis) -> Result<(), Error> {
        let CircleChanges { title, closed, utc_offset, seats, rules, rules_locked, teams, call_link, next_night } =
            changes;
        if title.is_some() || closed.is_some() || utc_offset.is_some() || rules_locked.is_some() {
            self.allows(by, CirclePermission::Organise, now)?;
        }
        let before = self.settings();
        if let Some(title) = title {
            self.title = clean_title(title)?;
        }
        self.closed = closed.unwrap_or(self.closed);
        self.set_utc_offset(utc_offset.unwrap_or(self.utc_offset))?;
        self.seats = seats.unwrap_or(self.seats);
        if let Some(rules) = rules {
            let sheet = Sheet::from_json(rules, self.seats)?;
            if self.rules_locked && !(sheet.is_same_apart_from_teams(&self.rules) && sheet.name == self.rules.name) {
                self.allows(by, CirclePermission::Organise, now).map_err(|_| Reason::RulesLocked)?;
            }
            self.rules = sheet;
        }
        self.rules.fit_teams_to(self.seats);
        self.rules_locked = rules_locked.unwrap_or(self.rules_locked);
        self.teams = teams.unwrap_or(self.teams);
        if let Some(link) = call_link {
            self.call_link = (!link.trim().is_empty()).then(|| clean_link(link)).transpose()?;
        }
        match *next_night {
            None => {}
            Some(0) => self.next_night = None,
            Some(at) if (now.saturating_sub(DAY)..now + FURTHEST_NIGHT).contains(&at) => self.next_night = Some(at),
            Some(_) => return Err(Error::bad_request("next_night: give a time in the next 400 days, in milliseconds")),
        }
        self.list_settings(by.member, self.allows(by, CirclePermission::Vouch, now).is_ok(), before, now);
        Ok(())
    }

    /// The sheet that its tables must play by, if the organisers have locked it.
    pub fn locked_sheet(&self) -> Option<&Sheet> {
        self.rules_locked.then_some(&self.rules)
    }

    /// Refuses a new table that asks for other rules than the locked ones.
    pub fn allows_table(&self, asked: &NewCircleTable) -> Result<(), Error> {
        let (Some(locked), Some(rules)) = (self.locked_sheet(), &asked.rules) else { return Ok(()) };
        let sheet = Sheet::from_json(rules, asked.seats.unwrap_or(self.seats))?;
        if sheet.is_same_apart_from_teams(locked) { Ok(()) } else { Err(Reason::RulesLocked.into()) }
    }
}
