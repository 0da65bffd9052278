//! Getting into a circle, and from there to a seat.

use pegs_engine::TableSize;
use serde_json::Value;

use super::{CircleCode, Pairing};
use crate::{Colour, MemberId, Spare, TableCode};

bodies! {
    /// The body of `POST /api/circles`. It needs `name`, or else the `table` whose group is to be kept.
    pub struct NewCircle {
        pub title: String,
        pub name: Option<String>,
        pub table: Option<TableCode>,
        pub utc_offset: Option<i16>,
        pub time_zone: Option<String>,
        pub device: Option<String>,
        pub browser: Option<String>,
    }

    /// The body of `POST /api/circles/{code}/members`.
    pub struct NewMember {
        pub name: String,
        pub device: Option<String>,
        pub browser: Option<String>,
    }

    /// The body of `POST /api/circles/{code}/claims`.
    pub struct MemberClaim {
        pub member: MemberId,
        pub device: Option<String>,
        pub browser: Option<String>,
    }

    /// The body of `POST /api/circles/{code}/devices`.
    pub struct NewDevice {
        pub device: Option<String>,
        pub browser: Option<String>,
    }

    /// A device's token for a circle, and whose it is.
    pub struct Admission {
        pub code: CircleCode,
        pub token: String,
        pub member: MemberId,
    }

    /// What anyone with a circle's link is shown.
    pub struct Door {
        pub title: String,
        pub closed: bool,
        pub members: Vec<NamedMember>,
        pub unclaimed: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub you: Option<TokenHolder>,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub declined: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        pub may_return: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub kept_from: Option<String>,
    }

    /// A member, by name.
    pub struct NamedMember {
        pub id: MemberId,
        pub name: String,
    }

    /// Who a token's holder is, or is waiting to be let in as.
    #[serde(rename = "Visitor")]
    pub struct TokenHolder {
        pub member: MemberId,
        pub name: String,
        pub waiting: bool,
        #[serde(default)]
        pub word: String,
    }

    /// The body of `POST /api/circles/{code}/links`.
    pub struct NewLink {
        pub member: Option<MemberId>,
    }

    /// The secret of a private link.
    pub struct PrivateLink {
        pub pass: String,
    }

    /// The body of `POST /api/circles/{code}/sit`.
    pub struct SitDown {
        pub table: Option<TableCode>,
    }

    /// The body of `POST /api/circles/{code}/tables`. What is left out is as usual in the circle.
    #[derive(Default)]
    pub struct NewCircleTable {
        pub seats: Option<TableSize>,
        #[schemars(with = "Option<crate::Sheet>")]
        pub rules: Option<Value>,
        pub public: Option<bool>,
        pub colour: Option<Colour>,
        pub people: Option<u8>,
        pub spare: Option<Spare>,
    }

    /// The body of `POST /api/circles/{code}/tables/{table}/teams`.
    pub struct MakeTeams {
        pub teams: Pairing,
    }
}
