//! What a notification says. Its message is made only of names and an address, so it can reveal no card or token.

use std::time::Duration;

use pegs_circle::Circle;
use pegs_protocol::MemberId;
use pegs_table::{Need, Presence, Reminder, Table, TokenHash};
use serde_json::json;

use super::occasion::Occasion;
use crate::{clock::MINUTE, store::TokenScope};

const TURN: &str = "turn";
pub(super) const NUDGE: &str = "nudge";

pub(crate) struct Notification {
    pub(crate) place: TokenScope,
    pub(crate) to: Vec<TokenHash>,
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
        Self { place: TokenScope::Table(code), to: table.tokens_of(member).collect(), subject, occasion, mark, path }
    }

    /// Tells a player that someone else has let in a new device under the player's name.
    pub(crate) fn of_new_device(table: &Table, member: MemberId) -> Self {
        let (code, person) = (table.code(), table.name_of(member).unwrap_or_default().to_owned());
        let to = table.tokens_of(member).filter(|token| table.provisional_until(token).is_none()).collect();
        let (subject, mark) = (Subject::NewDevice { person }, table.changed_at() / MINUTE);
        Self { place: TokenScope::Table(code), to, subject, occasion: Occasion::News, mark, path: format!("/t/{code}") }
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
            subject,
            occasion: Occasion::News,
            mark: table.seq(),
            path: format!("/c/{}", circle.code()),
        }
    }

    /// The JSON that `web/app/service-worker.js` shows.
    pub(super) fn message(&self, language: &str) -> Vec<u8> {
        let language = if language == "az" { "az" } else { "en" };
        let title = match (&self.subject, language) {
            (Subject::Turn { player }, "az") => format!("{player}, növbə sizindir"),
            (Subject::Turn { player }, _) => format!("{player}, it’s your turn"),
            (Subject::Nudge { player, by }, "az") => format!("{player}, {by} gedişinizi gözləyir"),
            (Subject::Nudge { player, by }, _) => format!("{player}, {by} is waiting for your move"),
            (Subject::Request { newcomer }, "az") => format!("{newcomer} içəri buraxılmağını gözləyir"),
            (Subject::Request { newcomer }, _) => format!("{newcomer} is waiting to be let in"),
            (Subject::TableOpened { by }, "az") => format!("{by} masa açdı"),
            (Subject::TableOpened { by }, _) => format!("{by} has opened a table"),
            (Subject::GroupKept { by }, "az") => format!("{by} qrupunuzu saxladı, siz də oradasınız"),
            (Subject::GroupKept { by }, _) => format!("{by} has kept your group, and you are in it"),
            (Subject::NewDevice { person }, "az") => format!("{person}, yeni cihaz sizin adınızla içəri buraxıldı"),
            (Subject::NewDevice { person }, _) => format!("{person}, a new device has been let in as you"),
        };
        let id = format!("{}-{}", self.subject.kind(), self.mark);
        json!({"id": id, "title": title, "language": language, "path": self.path}).to_string().into_bytes()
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
        }
    }

    /// A notification replaces an undelivered one with the same topic. Only a turn and its nudge share a topic,
    /// so that a turn never hides a waiting request or the warning about a new device.
    pub(super) const fn topic(&self) -> &'static str {
        if matches!(self, Self::Nudge { .. }) { TURN } else { self.kind() }
    }

    /// How long the push service keeps the message for a device that is off.
    pub(super) const fn lifetime(&self) -> Duration {
        match self {
            Self::Turn { .. } | Self::Nudge { .. } | Self::GroupKept { .. } | Self::NewDevice { .. } => {
                Duration::from_hours(48)
            }
            Self::Request { .. } | Self::TableOpened { .. } => Duration::from_hours(1),
        }
    }
}
