//! How the compound parts of a room are written in an entry.

use pegs_engine::Seat;
use pegs_protocol::{Colour, Level, MemberId};
use serde::{Deserialize, Serialize};

use super::{AsStored, forms::StoredForm};
use crate::{
    Millis,
    room::{Ended, Holder, LineUp, Occupant, Proposal, Request, Teammate, Wish},
};

pub(super) type Id = AsStored<MemberId>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredHolder {
    Person(Id),
    Bot(String, AsStored<Level>),
}

impl StoredForm for Occupant {
    type Form = (AsStored<Colour>, StoredHolder);

    fn write(&self) -> Self::Form {
        let holder = match &self.holder {
            Holder::Person(id) => StoredHolder::Person(AsStored(*id)),
            Holder::Bot { name, level } => StoredHolder::Bot(name.clone(), AsStored(*level)),
        };
        (AsStored(self.colour), holder)
    }

    fn read((AsStored(colour), holder): Self::Form) -> Option<Self> {
        let holder = match holder {
            StoredHolder::Person(id) => Holder::Person(id.0),
            StoredHolder::Bot(name, level) => Holder::Bot { name, level: level.0 },
        };
        Some(Self { colour, holder })
    }
}

impl StoredForm for Ended {
    type Form = ((Id, String), Vec<(Id, String)>);

    fn write(&self) -> Self::Form {
        let write = |(id, name): &(MemberId, String)| (AsStored(*id), name.clone());
        (write(&self.by), self.without.iter().map(write).collect())
    }

    fn read((by, without): Self::Form) -> Option<Self> {
        let read = |(AsStored(id), name)| (id, name);
        Some(Self { by: read(by), without: without.into_iter().map(read).collect() })
    }
}

impl StoredForm for Proposal {
    type Form = (Id, Vec<Id>, Option<Millis>);

    fn write(&self) -> Self::Form {
        (AsStored(self.by), self.agreed.iter().copied().map(AsStored).collect(), self.lapses_at)
    }

    fn read((AsStored(by), agreed, lapses_at): Self::Form) -> Option<Self> {
        Some(Self { by, agreed: agreed.into_iter().map(|id| id.0).collect(), lapses_at })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredWish {
    Bot,
    SeatOf(Id),
    DeviceOf(Id),
}

impl StoredForm for Request {
    type Form = (u64, Millis, StoredWish, AsStored<Seat>);

    fn write(&self) -> Self::Form {
        let wish = match self.wish {
            Wish::Bot => StoredWish::Bot,
            Wish::SeatOf(id) => StoredWish::SeatOf(AsStored(id)),
            Wish::DeviceOf(id) => StoredWish::DeviceOf(AsStored(id)),
        };
        (self.id, self.at, wish, AsStored(self.seat))
    }

    fn read((id, at, wish, AsStored(seat)): Self::Form) -> Option<Self> {
        let wish = match wish {
            StoredWish::Bot => Wish::Bot,
            StoredWish::SeatOf(id) => Wish::SeatOf(id.0),
            StoredWish::DeviceOf(id) => Wish::DeviceOf(id.0),
        };
        Some(Self { id, at, wish, seat })
    }
}

/// A member's id, a bot's name, or `null`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredTeammate {
    Person(Id),
    Bot(String),
    Nobody,
}

impl StoredForm for LineUp {
    type Form = Vec<Vec<StoredTeammate>>;

    fn write(&self) -> Self::Form {
        let write = |player: &Teammate| match player {
            Teammate::Person(id) => StoredTeammate::Person(AsStored(*id)),
            Teammate::Bot(name) => StoredTeammate::Bot(name.clone()),
            Teammate::Nobody => StoredTeammate::Nobody,
        };
        self.iter().map(|team| team.iter().map(write).collect()).collect()
    }

    fn read(teams: Self::Form) -> Option<Self> {
        let read = |player| match player {
            StoredTeammate::Person(id) => Teammate::Person(id.0),
            StoredTeammate::Bot(name) => Teammate::Bot(name),
            StoredTeammate::Nobody => Teammate::Nobody,
        };
        Some(teams.into_iter().map(|team| team.into_iter().map(read).collect()).collect())
    }
}
