//! Seasons and the ladder.

use super::Placing;
use crate::MemberId;

bodies! {
    /// A named stretch of a circle's games. One that is under way has no `to`.
    pub struct Season {
        pub id: u64,
        pub name: String,
        pub from: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub to: Option<u64>,
    }

    /// The answer to `GET /api/circles/{code}/seasons`, newest first.
    pub struct SeasonList {
        pub seasons: Vec<SeasonStandings>,
    }

    /// A season's games. Only one that has ended has champions.
    pub struct SeasonStandings {
        #[serde(flatten)]
        pub season: Season,
        pub standings: Vec<Placing>,
        pub champions: Vec<MemberId>,
    }

    /// The answer to `GET /api/circles/{code}/ladder`, best first.
    pub struct Ladder {
        pub ratings: Vec<Rating>,
    }

    /// One member's rating. It is `provisional` while it rests on few games.
    pub struct Rating {
        pub id: MemberId,
        pub name: String,
        pub rating: i64,
        pub played: u64,
        pub provisional: bool,
    }
}
