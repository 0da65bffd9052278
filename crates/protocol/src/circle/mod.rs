//! What goes over the wire for circles: standing groups of players.
#![expect(missing_docs, reason = "docs/circles.md explains the fields")]

/// Gives structs and enums what every body needs, and leaves a later release free to add to them.
macro_rules! bodies {
    ($($item:item)+) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
        $item
    )+};
}

mod action;
mod changes;
mod entry;
mod night;
mod page;
mod seasons;
mod tally;

pub use self::{action::*, changes::*, entry::*, night::*, page::*, seasons::*, tally::*};
pub use crate::released::Visitor;

/// The name of a circle, which is spelt like a table's.
pub type CircleCode = crate::TableCode;

/// Every body that concerns circles.
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only gathers the types")]
pub(crate) struct CircleBodies {
    new_circle: NewCircle,
    new_member: NewMember,
    member_claim: MemberClaim,
    new_device: NewDevice,
    admission: Admission,
    door: Door,
    new_link: NewLink,
    private_link: PrivateLink,
    sit_down: SitDown,
    new_circle_table: NewCircleTable,
    make_teams: MakeTeams,
    action: CircleAction,
    page: CirclePage,
    changes: ChangeList,
    pairs: PairList,
    games: GameList,
    chart: Chart,
    tally: Tally,
    tally_reading: TallyReading,
    tally_refusal: TallyRefusal,
    new_result: NewResult,
    new_night: NewNight,
    check_in: CheckIn,
    new_round: NewRound,
    night_action: NightAction,
    night: NightPage,
    seasons: SeasonList,
    ladder: Ladder,
}
