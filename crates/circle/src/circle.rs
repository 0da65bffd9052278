//! A circle's state, which is also its stored form: add defaulted fields, and rename nothing.
//!
//! An unknown field is refused, so that a node never writes back a circle without what a newer release put there.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use pegs_engine::TableSize;
use pegs_protocol::{
    Error, MemberId, Reason, Sheet, TableCode,
    circle::{CircleCode, Pairing},
    clean_title,
};
use pegs_table::{Millis, TokenHash};
use serde::{Deserialize, Serialize};

use crate::{
    DAY, calendar::EventId, changes::Change, device::Device, is_default, night::Night, requests::Request,
    seasons::Season,
};

/// The most members of a circle.
pub const MAX_MEMBERS: usize = 300;

/// A standing group of players. After a method has failed, its copy of the circle must not be stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Circle {
    pub(crate) code: CircleCode,
    pub(crate) title: String,
    pub(crate) closed: bool,
    /// Minutes east of UTC.
    pub(crate) utc_offset: i16,
    pub(crate) seats: TableSize,
    pub(crate) rules: Sheet,
    /// Only organisers change the rules, and its tables play by them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rules_locked: bool,
    pub(crate) teams: Pairing,
    pub(crate) call_link: Option<String>,
    pub(crate) next_night: Option<Millis>,
    /// The latest id of a member or a device. None is used twice.
    pub(crate) last_id: u64,
    pub(crate) members: BTreeMap<MemberId, Member>,
    /// The names of those who have gone. An id that is nowhere has been erased.
    pub(crate) former: BTreeMap<MemberId, String>,
    /// Each twin, and whom they were merged into.
    pub(crate) merged: BTreeMap<MemberId, MemberId>,
    /// The devices that waited when format version 2 stored the circle, which allowed one for each member.
    #[serde(rename = "requests")]
    pub(crate) earlier_requests: BTreeMap<MemberId, Device>,
    /// The latest tokens that no longer count, so that repeating the request which made one can't bring it back.
    pub(crate) revoked: VecDeque<TokenHash>,
    pub(crate) tally: Vec<Line>,
    pub(crate) struck: BTreeSet<u64>,
    /// Rises whenever the results must be counted afresh.
    pub(crate) recounts: u64,
    /// Oldest first.
    pub(crate) tables: Vec<OpenedTable>,
    /// The table whose group this was.
    pub(crate) kept_table: Option<TableCode>,
    /// The devices that wait to be let in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) waiting: Vec<Request>,
    /// The latest tokens whose requests were refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) declined: VecDeque<TokenHash>,
    /// The passes whose devices were provisional at the kept table, and until when.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) provisional_passes: Vec<(TokenHash, Millis)>,
    /// How many games have been searched for members who have become known; none if format version 2 stored the circle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) games_vetted: Option<u64>,
    /// What can be undone, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) changes: Vec<Change>,
    /// It decides dates in place of `utc_offset`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) time_zone: Option<String>,
    /// The most people that the main button seats at one table; without it, all that a table holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) largest_table: Option<TableSize>,
    /// `next_night` is the first of a weekly series.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) weekly: bool,
    /// None until `next_night` has been set by a release that keeps it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) event_id: Option<EventId>,
    /// Whether its page shows ratings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ladder: bool,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seasons: Vec<Season>,
    /// The latest club night.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) night: Option<Night>,
    /// A knock-out that waits while other nights are played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) adjourned: Option<Night>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) organiser: bool,
    /// Whether a result may name them.
    pub(crate) has_sat: bool,
    /// Oldest first.
    pub(crate) devices: Vec<Device>,
    /// Of their private link.
    pub(crate) link: Option<TokenHash>,
    /// Their tokens at the table whose group was kept, each good for one device.
    pub(crate) passes: Vec<TokenHash>,
    /// See [`Member::is_known`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) known: bool,
    /// The line of the tally that they get once they are known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) wants_line: Option<String>,
    /// They are not the former member who has their name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_namesake: bool,
}

/// A token at a table.
pub type SeatToken = (TableCode, TokenHash);

/// A line of the opening tally.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    pub(crate) name: String,
    pub(crate) played: u64,
    pub(crate) won: u64,
    pub(crate) member: Option<MemberId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenedTable {
    pub(crate) code: TableCode,
    pub(crate) at: Millis,
    /// Nobody chose its size, so it grows as people come.
    pub(crate) grows: bool,
    /// Someone opened it on purpose, beside the others, so its lobby is not regrouped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) apart: bool,
}

impl Circle {
    /// A circle with nobody in it yet. The first to [join](Self::join) is its organiser.
    pub fn new(code: CircleCode, title: &str) -> Result<Self, Error> {
        Ok(Self {
            code,
            title: clean_title(title)?,
            closed: false,
            utc_offset: 0,
            seats: TableSize::Four,
            rules: Sheet::default(),
            rules_locked: false,
            teams: Pairing::Last,
            call_link: None,
            next_night: None,
            last_id: 0,
            members: BTreeMap::new(),
            former: BTreeMap::new(),
            merged: BTreeMap::new(),
            earlier_requests: BTreeMap::new(),
            revoked: VecDeque::new(),
            tally: Vec::new(),
            struck: BTreeSet::new(),
            recounts: 0,
            tables: Vec::new(),
            kept_table: None,
            waiting: Vec::new(),
            declined: VecDeque::new(),
            provisional_passes: Vec::new(),
            games_vetted: Some(0),
            changes: Vec::new(),
            time_zone: None,
            largest_table: None,
            weekly: false,
            event_id: None,
            ladder: false,
            seasons: Vec::new(),
            night: None,
            adjourned: None,
        })
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a circle's keys are all strings or numbers")
    }

    /// Reads what [`encode`](Self::encode) wrote.
    pub fn decode(stored: &str) -> Result<Self, serde_json::Error> {
        let mut circle: Self = serde_json::from_str(stored)?;
        if circle.games_vetted.is_none() {
            // Format version 2 didn't say who is known, but whoever has a pass came with the kept table.
            circle.members.values_mut().filter(|it| !it.is_known()).for_each(|it| it.known = !it.passes.is_empty());
        }
        Ok(circle)
    }

    /// Its code.
    pub const fn code(&self) -> CircleCode {
        self.code
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its members with their names, the longest-standing first.
    pub fn members(&self) -> impl ExactSizeIterator<Item = (MemberId, &str)> {
        self.members.iter().map(|(&id, member)| (id, member.name.as_str()))
    }

    /// The name of a member or a former one.
    pub fn name_of(&self, id: MemberId) -> Option<&str> {
        self.members.get(&id).map(|member| &member.name).or(self.former.get(&id)).map(String::as_str)
    }

    /// When a circle that is changed now may be swept, if by then nobody has played in it.
    pub fn sweep_at(&self, now: Millis) -> Millis {
        now.max(self.next_night.unwrap_or(0)) + if self.tally.is_empty() { 30 * DAY } else { 365 * DAY }
    }

    /// Refuses unless this is an organiser.
    pub fn as_organiser(&self, id: MemberId) -> Result<(), Error> {
        if self.member(id)?.organiser { Ok(()) } else { Err(Reason::OrganiserOnly.into()) }
    }

    pub(crate) fn member(&self, id: MemberId) -> Result<&Member, Error> {
        self.members.get(&id).ok_or_else(|| Reason::NoSuchMember.into())
    }

    pub(crate) fn member_mut(&mut self, id: MemberId) -> Result<&mut Member, Error> {
        self.members.get_mut(&id).ok_or_else(|| Reason::NoSuchMember.into())
    }

    /// Whom an id in a result stands for now.
    pub(crate) fn resolve(&self, id: MemberId) -> MemberId {
        self.merged.get(&id).copied().unwrap_or(id)
    }

    pub(crate) const fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}
