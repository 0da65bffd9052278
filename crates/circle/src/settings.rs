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
                let zone = (self.utc_offset, self.time_zone.clone());
                $(if before.$name != after.$name {
                    self.$name.clone_from(&before.$name);
                })+
                self.recounts += u64::from(zone != (self.utc_offset, self.time_zone.clone()));
                self.rules.fit_teams_to(self.seats);
            }
        }
    };
}

settings! {
    title: String, closed: bool, utc_offset: i16, seats: TableSize, rules: Sheet, teams: Pairing,
    call_link: Option<String>, next_night: Option<Millis>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")] rules_locked: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")] time_zone: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")] largest_table: Option<TableSize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")] weekly: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")] ladder: bool
}

impl Settings {
    pub(crate) fn moves_game_night(&self, to: &Self) -> bool {
        (self.next_night, self.weekly) != (to.next_night, to.weekly)
    }
}

impl Circle {
    pub(crate) fn configure(&mut self, by: SignedIn, changes: &CircleChanges, now: Millis) -> Result<(), Error> {
        let CircleChanges {
            title,
            closed,
            utc_offset,
            seats,
            rules,
            rules_locked,
            teams,
            call_link,
            ladder,
            time_zone,
            largest_table,
            ..
        } = changes;
        let has_switch = [closed, rules_locked, ladder].iter().any(|it| it.is_some());
        if has_switch || title.is_some() || utc_offset.is_some() || time_zone.is_some() {
            self.allows(by, CirclePermission::Organise, now)?;
        }
        let (before, game_night) = (self.settings(), self.game_nights(now).next());
        if let Some(title) = title {
            self.title = clean_title(title)?;
        }
        self.closed = closed.unwrap_or(self.closed);
        self.ladder = ladder.unwrap_or(self.ladder);
        utc_offset.iter().try_for_each(|&minutes| self.set_utc_offset(minutes))?;
        time_zone.iter().try_for_each(|name| self.set_time_zone(name))?;
        self.seats = seats.unwrap_or(self.seats);
        // Whoever chooses a number of seats expects no larger table, unless they say so.
        self.largest_table = largest_table.or(*seats).or(self.largest_table);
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
        self.set_game_night(changes, now)?;
        if before.moves_game_night(&self.settings()) {
            self.follow_game_night(game_night, now);
        }
        self.list_settings(by.member, self.allows(by, CirclePermission::Vouch, now).is_ok(), before, now);
        Ok(())
    }

    fn set_game_night(&mut self, changes: &CircleChanges, now: Millis) -> Result<(), Error> {
        self.next_night = match changes.next_night {
            None if changes.weekly.is_some_and(|weekly| weekly != self.weekly) => self.next_night(now),
            None => self.next_night,
            Some(0) => None,
            Some(at) if (now.saturating_sub(DAY)..now + FURTHEST_NIGHT).contains(&at) => Some(at),
            Some(at) => return Err(self.bad_date("next_night", at, "a time in the next 400 days, in milliseconds")),
        };
        self.weekly = changes.weekly.unwrap_or(self.weekly) && self.next_night.is_some();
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
