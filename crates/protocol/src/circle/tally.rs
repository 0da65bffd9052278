//! A circle's tally in detail: pairs, the history, the chart, and what was kept on paper.

use super::GameCount;
use crate::{Error, Kind, MemberId, TableCode};

bodies! {
    /// The answer to `GET /api/circles/{code}/pairs`.
    pub struct PairList {
        pub pairs: Vec<Pair>,
    }

    /// Two members' games as partners and as opponents.
    pub struct Pair {
        pub members: [MemberId; 2],
        pub together: GameCount,
        pub against: HeadToHead,
    }

    /// Games as opponents: the first member `won` some, and `lost` some to the second.
    #[derive(Copy, Default)]
    pub struct HeadToHead {
        pub played: u64,
        pub won: u64,
        pub lost: u64,
    }

    /// The answer to `GET /api/circles/{code}/games`.
    pub struct GameList {
        pub games: Vec<PastGame>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub next: Option<u64>,
    }

    /// A game of the history. `winner` is a place in `teams`.
    pub struct PastGame {
        pub number: u64,
        pub at: u64,
        pub teams: Vec<Vec<PastPlayer>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub winner: Option<usize>,
        pub struck: bool,
        pub rounds: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub replay: Option<ReplayAddress>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ended: Option<PastEnding>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub entered_by: Option<PastPlayer>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub on_time: bool,
    }

    /// The body of `POST /api/circles/{code}/results`: a game on a wooden board. `winner` is a place in `teams`.
    pub struct NewResult {
        pub teams: Vec<Vec<MemberId>>,
        pub winner: usize,
        pub at: Option<u64>,
    }

    /// Who ended a game that nobody won, and who was not there to be asked.
    pub struct PastEnding {
        pub by: PastPlayer,
        pub without: Vec<PastPlayer>,
    }

    /// A person without `member` is a guest, and one without `name` has had it erased.
    pub struct PastPlayer {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        pub kind: Kind,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub member: Option<MemberId>,
        pub hits: u32,
    }

    /// Where a game's record is.
    #[derive(Copy)]
    pub struct ReplayAddress {
        pub table: TableCode,
        pub game: u32,
    }

    /// The answer to `GET /api/circles/{code}/chart`.
    pub struct Chart {
        pub points: Vec<ChartPoint>,
        pub lines: Vec<ChartLine>,
    }

    /// The game after which the totals were taken.
    #[derive(Copy)]
    pub struct ChartPoint {
        pub game: u64,
        pub at: u64,
    }

    /// A member's running totals, one for each point.
    pub struct ChartLine {
        pub member: MemberId,
        pub played: Vec<u64>,
        pub won: Vec<u64>,
    }

    /// The answer to `GET /api/circles/{code}/tally`.
    pub struct Tally {
        pub rows: Vec<TallyLine>,
    }

    /// One person's games from before the circle was made.
    pub struct TallyLine {
        pub name: String,
        pub played: u64,
        pub won: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub member: Option<MemberId>,
    }

    /// What was understood of a tally file.
    pub struct TallyReading {
        pub rows: Vec<TallyRow>,
        pub skipped: Vec<u64>,
        pub problems: Vec<TallyProblem>,
        pub encoding: String,
        #[serde(default)]
        pub skipped_names: Vec<String>,
        #[serde(default)]
        pub samples: Vec<Vec<String>>,
        #[serde(default)]
        pub columns: TallyColumns,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub may_count_twice: bool,
    }

    /// Which column of a tally file holds what, counted from 0. It takes `name`, and two of the others.
    #[derive(Copy, Default)]
    pub struct TallyColumns {
        pub name: Option<usize>,
        pub played: Option<usize>,
        pub won: Option<usize>,
        pub lost: Option<usize>,
    }

    /// A line of the tally, with its row in the spreadsheet.
    pub struct TallyRow {
        pub row: u64,
        #[serde(flatten)]
        pub line: TallyLine,
    }

    /// Why a tally file can't be kept.
    pub struct TallyProblem {
        pub row: u64,
        pub kind: TallyProblemKind,
        pub value: String,
        pub message: String,
    }

    /// What is wrong with a row.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum TallyProblemKind {
        NotText,
        NoHeader,
        ColumnTwice,
        BadName,
        NameTwice,
        MissingNumber,
        DoubtfulNumber,
        WinsAboveGames,
        ExtraCells,
        TooManyRows,
        LostLetter,
        OwnStandings,
    }

    /// The answer to a tally file that has problems.
    pub struct TallyRefusal {
        pub error: Error,
        pub problems: Vec<TallyProblem>,
    }
}
