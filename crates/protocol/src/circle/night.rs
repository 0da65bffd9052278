//! A club night: who has checked in, its rounds and its standings.

use pegs_engine::{Seat, TableSize};

use super::CircleTable;
use crate::{MemberId, TableCode};

bodies! {
    /// The body of `POST /api/circles/{code}/night`.
    pub struct NewNight {
        pub seats: Option<TableSize>,
        #[serde(default)]
        pub format: NightFormat,
        #[serde(flatten)]
        pub options: NightOptions,
    }

    /// What can still be changed between rounds.
    #[derive(Copy)]
    pub struct NightOptions {
        pub fill: Option<Fill>,
        pub minutes: Option<u16>,
        pub wooden: Option<bool>,
    }

    /// Who plays with whom.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum NightFormat {
        /// Partners change each round.
        #[default]
        Mixed,
        /// Fixed pairs, who all meet.
        Pairs,
        /// Fixed pairs, who are out when they lose.
        Knockout,
    }

    /// What becomes of those who don't fill a table.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Fill {
        /// They sit the round out, in turn.
        #[default]
        Byes,
        /// Bots fill the seats.
        Bots,
        /// Some tables are of another size.
        Larger,
    }

    /// The body of `POST /api/circles/{code}/night/check-in`.
    pub struct CheckIn {
        pub member: Option<MemberId>,
        pub partner: Option<MemberId>,
        pub wooden: Option<bool>,
        #[serde(default)]
        pub leave: bool,
    }

    /// The body of `POST /api/circles/{code}/night/rounds`.
    pub struct NewRound {
        pub round: Option<usize>,
    }

    /// The body of `POST /api/circles/{code}/night/actions`.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum NightAction {
        Configure(NightOptions),
        Result { round: usize, table: usize, winner: Option<usize> },
        Wooden { round: usize, table: usize, on: bool },
        Swap { round: usize, table: usize, seat: Seat, member: Option<MemberId> },
        Host { round: usize, table: usize, command: HostCommand },
        EndRound { round: usize },
        Forfeit { member: MemberId, on: bool },
        Adjourn,
        End,
    }

    /// What an organiser can do at a table of a round.
    #[derive(Copy)]
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum HostCommand {
        Deal,
        StandIn { seat: Seat, on: bool },
        Resume,
        CallTime,
    }

    /// Whether a night is being played.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum NightStatus {
        Open,
        /// A knock-out, which goes on another night.
        Adjourned,
        Ended,
    }

    /// The answer to `GET /api/circles/{code}/night`.
    pub struct NightPage {
        pub status: NightStatus,
        pub format: NightFormat,
        pub seats: TableSize,
        pub fill: Fill,
        pub minutes: u16,
        pub wooden: bool,
        pub opened_at: u64,
        pub time: u64,
        pub present: Vec<MemberId>,
        pub on_wood: Vec<MemberId>,
        pub pairs: Vec<Vec<MemberId>>,
        pub forfeits: Vec<usize>,
        pub bracket: Vec<Vec<BracketMatch>>,
        pub rounds: Vec<Round>,
        pub standings: Vec<Placing>,
        pub is_complete: bool,
        pub winners: Vec<MemberId>,
        pub may_check_in: bool,
        pub may_start_round: bool,
        pub may_end_round: bool,
    }

    /// A match of a knock-out. Its sides and its winner are places in `pairs`.
    #[derive(Copy)]
    pub struct BracketMatch {
        pub sides: [Option<usize>; 2],
        pub is_bye: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub winner: Option<usize>,
    }

    /// One round of a night.
    pub struct Round {
        pub round: usize,
        pub tables: Vec<RoundTable>,
        pub byes: Vec<MemberId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ends_at: Option<u64>,
        pub is_over: bool,
    }

    /// One table of a round. A seat without a member is a bot's, or on a wooden board a teammate's second colour.
    pub struct RoundTable {
        pub number: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub code: Option<TableCode>,
        pub teams: Vec<Vec<MemberId>>,
        pub seats: Vec<Option<MemberId>>,
        pub wooden: bool,
        pub is_over: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub winner: Option<usize>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub on_time: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub entered_by: Option<MemberId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub live: Option<CircleTable>,
    }

    /// One person's games in a night or a season. Equal scores share a place.
    pub struct Placing {
        pub id: MemberId,
        pub name: String,
        pub place: usize,
        pub played: u64,
        pub won: u64,
    }

    /// One member's part in tonight's club night.
    pub struct NightNow {
        pub status: NightStatus,
        pub checked_in: bool,
        pub round: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub table: Option<RoundTable>,
        pub has_bye: bool,
        pub is_out: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ends_at: Option<u64>,
    }
}
