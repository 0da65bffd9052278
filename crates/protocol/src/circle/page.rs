//! What a circle's page shows first.

use pegs_engine::{Rules, Seat, TableSize, Team};

use super::{CircleCode, Pairing};
use crate::{Kind, MemberId, Status, TableCode};

bodies! {
    /// The answer to `GET /api/circles/{code}`.
    pub struct CirclePage {
        pub code: CircleCode,
        pub title: String,
        pub closed: bool,
        pub version: String,
        pub settings: CircleSettings,
        pub year: i16,
        pub games: u64,
        pub members: Vec<Standing>,
        pub former: Vec<Standing>,
        pub unclaimed: Vec<super::TallyLine>,
        pub records: Vec<Feat>,
        pub you: CircleYou,
        pub devices: Vec<DeviceInfo>,
        #[serde(default)]
        pub links: Vec<LinkInfo>,
        pub now: CircleNow,
        #[serde(default)]
        pub seasons: Vec<super::Season>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub has_night: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub knockout_waits: bool,
    }

    /// How a circle usually plays.
    #[serde(remote = "Self")]
    #[schemars(rename = "CircleSettings")]
    pub struct CircleSettings {
        pub seats: TableSize,
        #[serde(rename = "rules")]
        pub sheet: crate::Sheet,
        /// The house rules that are part of `sheet`.
        #[serde(skip)]
        pub rules: Rules,
        #[serde(default)]
        pub rules_locked: bool,
        pub teams: Pairing,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub call_link: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub next_night: Option<u64>,
        pub utc_offset: i16,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub time_zone: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub largest_table: Option<TableSize>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub weekly: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub ladder: bool,
    }

    /// One person's games. `played` and `won` include the opening tally.
    pub struct Standing {
        pub id: MemberId,
        pub name: String,
        pub organiser: bool,
        #[serde(default)]
        pub known: bool,
        pub played: u64,
        pub won: u64,
        pub year: GameCount,
        pub streak: i64,
        pub best_streak: u64,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub no_device: bool,
    }

    /// Games played, and how many of them were won.
    #[derive(Copy, Default)]
    pub struct GameCount {
        pub played: u64,
        pub won: u64,
    }

    /// One of a circle's records, and who set it first.
    pub struct Feat {
        pub kind: FeatKind,
        pub value: u64,
        pub members: Vec<MemberId>,
        pub game: u64,
        pub at: u64,
    }

    /// What a record is for.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum FeatKind {
        MostHits,
        BiggestComeback,
        LongestStreak,
        QuickestWin,
    }

    /// Who is asking.
    pub struct CircleYou {
        pub member: MemberId,
        pub device: u64,
        pub has_link: bool,
        #[serde(default)]
        pub may: Vec<CirclePermission>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub provisional_until: Option<u64>,
    }

    /// Something that a member may do on this device.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum CirclePermission {
        /// To make a private link, or leave the circle.
        OwnAffairs,
        /// To let devices in, confirm new members, and take a line of the tally without asking.
        Vouch,
        /// An organiser's powers.
        Organise,
    }

    /// A member's private link.
    pub struct LinkInfo {
        pub id: u64,
        pub member: MemberId,
    }

    /// A device that is signed in, or that can get in with its seat at the table whose group was kept.
    pub struct DeviceInfo {
        pub id: u64,
        pub member: MemberId,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub label: Option<String>,
        pub added_at: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seen_at: Option<u64>,
        #[serde(default)]
        pub word: String,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub from_table: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub provisional_until: Option<u64>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub shared_with: Vec<MemberId>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub spared: Vec<MemberId>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub stops_links: bool,
        #[serde(default)]
        pub may_sign_out: bool,
    }

    /// The answer to `GET /api/circles/{code}/now`.
    pub struct CircleNow {
        pub version: String,
        pub time: u64,
        pub here: Vec<MemberId>,
        pub tables: Vec<CircleTable>,
        pub next: NextStep,
        pub requests: Vec<WaitingDevice>,
        #[serde(default)]
        pub unconfirmed: Vec<DeviceInfo>,
        #[serde(default)]
        pub line_requests: Vec<LineRequest>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub watch: Option<TableCode>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub latecomers: Vec<MemberId>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub is_late: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub regrouping: Option<Regrouping>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub night: Option<super::NightNow>,
    }

    /// Better tables for those who are between games: the members at each, and its size with guests.
    pub struct Regrouping {
        pub tables: Vec<Vec<MemberId>>,
        pub sizes: Vec<usize>,
        pub without: Vec<MemberId>,
        pub may_accept: bool,
    }

    /// A new member who may own a line of the opening tally, or the games of the `former` member of that name.
    pub struct LineRequest {
        pub member: MemberId,
        pub line: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub word: Option<String>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub former: bool,
    }

    /// A table that is in use.
    pub struct CircleTable {
        pub code: TableCode,
        pub status: Status,
        pub size: TableSize,
        pub free: usize,
        pub opened_at: u64,
        pub players: Vec<CircleSeat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub progress: Option<Vec<u8>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub turn: Option<Seat>,
        #[serde(default)]
        pub changed_at: u64,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub is_earlier: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub paused: bool,
    }

    /// A filled seat. A person without `member` is a guest.
    pub struct CircleSeat {
        pub seat: Seat,
        pub team: Team,
        pub name: String,
        pub kind: Kind,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub member: Option<MemberId>,
        pub connected: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seated_as: Option<String>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub stand_in: bool,
    }

    /// What the main button does.
    #[derive(Copy)]
    #[serde(tag = "action", rename_all = "snake_case")]
    pub enum NextStep {
        Return { table: TableCode },
        Sit { table: TableCode },
        Open,
    }

    /// A device that waits to be let in as a member's.
    pub struct WaitingDevice {
        pub id: u64,
        pub member: MemberId,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub label: Option<String>,
        pub at: u64,
        #[serde(default)]
        pub word: String,
        #[serde(default)]
        pub may_answer: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub as_unknown: bool,
    }
}
