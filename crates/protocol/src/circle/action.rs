//! What members ask of their circle.

use pegs_engine::TableSize;
use serde_json::Value;

use crate::MemberId;

bodies! {
    /// The body of `POST /api/circles/{code}/actions`.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum CircleAction {
        AnswerRequest { request: u64, accept: bool },
        SignOut { device: u64 },
        Rename { member: MemberId, name: String },
        ClaimTally { name: String, member: MemberId },
        Remove {
            member: MemberId,
            #[serde(default)]
            erase: bool,
        },
        Merge { member: MemberId, into: MemberId },
        SetOrganiser { member: MemberId, on: bool },
        Strike { game: u64, on: bool },
        Configure(CircleChanges),
        ConfirmDevice { device: u64 },
        ConfirmMember { member: MemberId, accept: bool },
        Identify { browser: String },
        Undo { change: u64 },
        SignOutAlone { device: u64 },
        AddMember { name: String },
        StartSeason { name: String, from: Option<u64> },
        RenameSeason { season: u64, name: String },
        EndSeason { season: u64 },
        RemoveSeason { season: u64 },
    }

    /// The settings to change.
    #[derive(Default)]
    pub struct CircleChanges {
        pub title: Option<String>,
        pub closed: Option<bool>,
        pub utc_offset: Option<i16>,
        pub seats: Option<TableSize>,
        #[schemars(with = "Option<crate::Sheet>")]
        pub rules: Option<Value>,
        pub rules_locked: Option<bool>,
        pub teams: Option<Pairing>,
        pub call_link: Option<String>,
        pub next_night: Option<u64>,
        pub weekly: Option<bool>,
        pub time_zone: Option<String>,
        pub largest_table: Option<TableSize>,
        pub ladder: Option<bool>,
    }

    /// How teams are made.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Pairing {
        /// As last time.
        #[default]
        Last,
        /// By lot.
        Random,
        /// So that everyone partners everyone in turn.
        Rotate,
    }
}
