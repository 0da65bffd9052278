//! How the compound parts of a room are spelt in an entry.

use pegs_engine::Seat;
use pegs_protocol::{Colour, Level, MemberId};
use serde::{Deserialize, Serialize};

use super::{Spelt, spelling::Spelling};
use crate::{
    Millis,
    room::{Ended, Holder, LineUp, Occupant, Player, Proposal, Request, Wish},
};

pub(super) type Id = Spelt<MemberId>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredHolder {
    Person(Id),
    Bot(String, Spelt<Level>),
}

impl Spelling for Occupant {
    type Form = (Spelt<Colour>, StoredHolder);

    fn spell(&self) -> Self::Form {
        let holder = match &self.holder {
            Holder::Person(id) => StoredHolder::Person(Spelt(*id)),
            Holder::Bot { name, level } => StoredHolder::Bot(name.clone(), Spelt(*level)),
        };
        (Spelt(self.colour), holder)
    }

    fn read((Spelt(colour), holder): Self::Form) -> Option<Self> {
        let holder = match holder {
            StoredHolder::Person(id) => Holder::Person(id.0),
            StoredHolder::Bot(name, level) => Holder::Bot { name, level: level.0 },
        };
        Some(Self { colour, holder })
    }
}

impl Spelling for Ended {
    type Form = ((Id, String), Vec<(Id, String)>);

    fn spell(&self) -> Self::Form {
        let spell = |(id, name): &(MemberId, String)| (Spelt(*id), name.clone());
        (spell(&self.by), self.without.iter().map(spell).collect())
    }

    fn read((by, without): Self::Form) -> Option<Self> {
        let read = |(Spelt(id), name)| (id, name);
        Some(Self { by: read(by), without: without.into_iter().map(read).collect() })
    }
}

impl Spelling for Proposal {
    type Form = (Id, Vec<Id>, Option<Millis>);

    fn spell(&self) -> Self::Form {
        (Spelt(self.by), self.agreed.iter().copied().map(Spelt).collect(), self.lapses_at)
    }

    fn read((Spelt(by), agreed, lapses_at): Self::Form) -> Option<Self> {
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

impl Spelling for Request {
    type Form = (u64, Millis, StoredWish, Spelt<Seat>);

    fn spell(&self) -> Self::Form {
        let wish = match self.wish {
            Wish::Bot => StoredWish::Bot,
            Wish::SeatOf(id) => StoredWish::SeatOf(Spelt(id)),
            Wish::DeviceOf(id) => StoredWish::DeviceOf(Spelt(id)),
        };
        (self.id, self.at, wish, Spelt(self.seat))
    }

    fn read((id, at, wish, Spelt(seat)): Self::Form) -> Option<Self> {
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
pub(super) enum StoredPlayer {
    Person(Id),
    Bot(String),
    Nobody,
}

impl Spelling for LineUp {
    type Form = Vec<Vec<StoredPlayer>>;

    fn spell(&self) -> Self::Form {
        let spell = |player: &Player| match player {
            Player::Person(id) => StoredPlayer::Person(Spelt(*id)),
            Player::Bot(name) => StoredPlayer::Bot(name.clone()),
            Player::Nobody => StoredPlayer::Nobody,
        };
        self.iter().map(|team| team.iter().map(spell).collect()).collect()
    }

    fn read(teams: Self::Form) -> Option<Self> {
        let read = |player| match player {
            StoredPlayer::Person(id) => Player::Person(id.0),
            StoredPlayer::Bot(name) => Player::Bot(name),
            StoredPlayer::Nobody => Player::Nobody,
        };
        Some(teams.into_iter().map(|team| team.into_iter().map(read).collect()).collect())
    }
}
