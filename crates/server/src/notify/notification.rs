//! What a notification says. Its message is made only of names and an address, so it can reveal no card or token.

use std::time::Duration;

use pegs_circle::Circle;
use pegs_protocol::{Error, MemberId, TableCode, circle::CircleCode};
use pegs_table::{Need, Presence, Reminder, Table, TokenHash};
use serde_json::json;

use super::occasion::Occasion;
use crate::{
    clock::MINUTE,
    site::{Language, Languages, Site},
    store::{StoredSubscription, TokenScope},
};

const TURN: &str = "turn";
pub(super) const NUDGE: &str = "nudge";

pub(crate) struct Notification {
    pub(crate) place: TokenScope,
    pub(crate) to: Vec<TokenHash>,
    /// For a table of a circle: the circle, and the member whose devices there are told too.
    pub(crate) member: Option<(CircleCode, MemberId)>,
    pub(crate) subject: Subject,
    pub(crate) occasion: Occasion,
    /// A turn's id, an entry's number or a minute. Each subscription is sent one notification of a kind for each mark.
    pub(crate) mark: u64,
    /// The address that a tap opens.
    pub(crate) path: String,
}

pub(crate) enum Subject {
    Turn { player: String },
    Nudge { player: String, by: String },
    Request { newcomer: String },
    TableOpened { by: String },
    GroupKept { by: String },
    NewDevice { person: String },
    RoundStarted { number: String },
}

impl Notification {
    pub(crate) fn of_reminder(table: &Table, Reminder { member, seat, need }: Reminder) -> Self {
        let name = |member| table.name_of(member).unwrap_or_default().to_owned();
        let (subject, mark) = match need {
            Need::Turn(turn_id) => (Subject::Turn { player: name(member) }, turn_id),
            Need::Nudge { turn_id, by } => (Subject::Nudge { player: name(member), by: name(by) }, turn_id),
            Need::Answer { newcomer, at } => (Subject::Request { newcomer: name(newcomer) }, at / MINUTE),
        };
        let code = table.code();
        let occasion = match need {
            Need::Turn(turn_id) | Need::Nudge { turn_id, .. } => Occasion::Turn { table: code, turn_id },
            Need::Answer { newcomer, .. } => Occasion::SeatRequest { table: code, newcomer },
        };
        let path = format!("/t/{code}?seat={}", seat.index());
        let in_circle = table.sitters().find(|(_, it)| it.member == Some(member)).and_then(|(_, it)| it.circle_member);
        let (to, member) = (table.tokens_of(member).collect(), table.circle().zip(in_circle));
        Self { place: TokenScope::Table(code), to, member, subject, occasion, mark, path }
    }

    /// Tells a player that someone else has let in a new device under the player's name.
    pub(crate) fn of_new_device(table: &Table, member: MemberId) -> Self {
        let (code, person) = (table.code(), table.name_of(member).unwrap_or_default().to_owned());
        let to = table.tokens_of(member).filter(|token| table.provisional_until(token).is_none()).collect();
        let (subject, mark) = (Subject::NewDevice { person }, table.changed_at() / MINUTE);
        Self {
            place: TokenScope::Table(code),
            to,
            member: None,
            subject,
            occasion: Occasion::News,
            mark,
            path: format!("/t/{code}"),
        }
    }

    /// Tells the players who are not connected that the member `by` has made a circle of their table.
    pub(crate) fn of_kept_group(table: &Table, presence: &Presence, circle: &Circle, by: MemberId) -> Self {
        let (here, members) = (presence.connected_seats(table), circle.members_at(table));
        let away = table.sitters().filter(|(seat, _)| !here.contains(seat)).filter_map(|(_, sitter)| sitter.member);
        let to = away.filter(|&id| !members.contains(&(id, by))).flat_map(|id| table.tokens_of(id)).collect();
        let subject = Subject::GroupKept { by: circle.name_of(by).unwrap_or_default().to_owned() };
        Self {
            place: TokenScope::Table(table.code()),
            to,
            member: None,
            subject,
            occasion: Occasion::News,
            mark: table.seq(),
            path: format!("/c/{}", circle.code()),
        }
    }

    /// The circle and the table, if this subscription is one of the member's in the circle, which has no seat's token.
    fn by_way_of_circle(&self, to: &StoredSubscription) -> Option<(CircleCode, TableCode)> {
        let (TokenScope::Table(table), Some((circle, _))) = (self.place, self.member) else { return None };
        self.to.iter().all(|token| token.to_hex() != to.token).then_some((circle, table))
    }

    /// The name under which a subscription stores its mark for this `kind`. Each table numbers its own turns, so a
    /// subscription in a circle has a mark for each table.
    pub(super) fn mark_name(&self, kind: &str, to: &StoredSubscription) -> String {
        self.by_way_of_circle(to).map_or_else(|| kind.to_owned(), |(_, table)| format!("{kind} {table}"))
    }

    /// The JSON that `web/service-worker.js` shows.
    pub(super) fn message(&self, language: &str, to: &StoredSubscription) -> Result<Vec<u8>, Error> {
        let languages = Languages::of(Site::Embedded)?;
        let language = languages.choose(language);
        let (id, title) = (format!("{}-{}", self.subject.kind(), self.mark), self.subject.title(language));
        let by_circle = self.by_way_of_circle(to).map(|(circle, table)| format!("/c/{circle}?table={table}"));
        let path = by_circle.as_ref().unwrap_or(&self.path);
        Ok(json!({"id": id, "title": title, "language": language.code, "path": path}).to_string().into_bytes())
    }
}

impl Subject {
    /// The name under which a subscription stores its mark, so it must not change.
    pub(super) const fn kind(&self) -> &'static str {
        match self {
            Self::Turn { .. } => TURN,
            Self::Nudge { .. } => NUDGE,
            Self::Request { .. } => "request",
            Self::TableOpened { .. } => "table",
            Self::GroupKept { .. } => "circle",
            Self::NewDevice { .. } => "device",
            Self::RoundStarted { .. } => "round",
        }
    }

    /// A notification replaces an undelivered one with the same topic. Only a turn and its nudge share a topic,
    /// so that a turn never hides a waiting request or the warning about a new device.
    pub(super) const fn topic(&self) -> &'static str {
        if matches!(self, Self::Nudge { .. }) { TURN } else { self.kind() }
    }

    fn title(&self, language: &Language) -> String {
        let names: &[(&str, &str)] = match self {
            Self::Nudge { player, by } => &[("name", player), ("by", by)],
            Self::RoundStarted { number } => &[("number", number)],
            Self::Turn { player: name }
            | Self::Request { newcomer: name }
            | Self::TableOpened { by: name }
            | Self::GroupKept { by: name }
            | Self::NewDevice { person: name } => &[("name", name)],
        };
        language.text(&format!("notification.{}", self.kind()), names)
    }

    /// How long the push service keeps the message for a device that is off.
    pub(super) const fn lifetime(&self) -> Duration {
        match self {
            Self::Turn { .. } | Self::Nudge { .. } | Self::GroupKept { .. } | Self::NewDevice { .. } => {
                Duration::from_hours(48)
            }
            Self::Request { .. } | Self::TableOpened { .. } | Self::RoundStarted { .. } => Duration::from_hours(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subject_has_a_text_with_its_names_as_they_were_typed() {
        let (name, languages) = (|| "{by}".to_owned(), Languages::of(Site::Embedded).unwrap());
        for subject in [
            Subject::Turn { player: name() },
            Subject::Nudge { player: name(), by: "Bo".into() },
            Subject::Request { newcomer: name() },
            Subject::TableOpened { by: name() },
            Subject::GroupKept { by: name() },
            Subject::NewDevice { person: name() },
        ] {
            let title = subject.title(languages.choose("en"));
            assert!(title.starts_with("{by}") && title.len() > 10, "{title}");
        }
    }
}
