//! What goes over the wire between a Pegs server and its clients: commands, views, events and errors.
//!
//! `docs/protocol.md` explains the messages. The JSON Schema, and from it the page's types, are generated from here.
//!
//! A released type keeps its shape. Where the wire has outgrown one, a non-exhaustive type holds all of today's fields:
//! [`ClientView`] for [`View`], [`TableInfo`] for [`TableView`], and so on.
//!
//! ```
//! use pegs_protocol::{ClientMessage, Command};
//!
//! let message = ClientMessage::parse(r#"{"type":"start","id":7}"#).unwrap();
//! assert_eq!(message, ClientMessage::Command { id: 7.into(), command: Command::Start });
//! ```

mod call;
pub mod circle;
mod code;
mod command;
mod error;
mod event;
mod fact;
mod http;
mod link;
mod listing;
mod message;
mod offer;
mod patch;
mod powers;
mod public;
mod push;
mod reason;
mod record;
mod released;
mod review;
mod schema;
mod sheet;
mod small_map;
mod text;
mod v1;
mod view;
mod words;

pub use call::{Caller, CallerId, IceServer, MAX_SIGNAL_BYTES};
pub use code::TableCode;
pub use command::{ClientMessage, Command, CommandId, MAX_MESSAGE_BYTES, Options, Settings, parse_json};
pub use error::{Cause, Error, ErrorCode};
pub use event::{ChatInfo, ChatLine, Event, EventInfo, Notice, NoticeKind};
pub use fact::{Advice, Fact};
pub use http::{
    Claim, Config, ConfigInfo, CreateTable, DeviceSeat, DeviceSeats, DeviceUpdate, ErrorBody, JoinTable, ListedTable,
    Membership, NewTable, PreviewInfo, PublicTables, QrCode, QrRequest, SeatAsked, SeatGiven, SeatRequest,
    TableCreated, TableList, TablePreview, TableSummary,
};
pub use link::{MAX_LINK_BYTES, clean_link};
pub use listing::{Beginning, offers, offers_from};
pub use message::{Accepted, Answer, AnswerInfo, ServerMessage, Snapshot};
pub use offer::{CardUses, LegalAction, Offer, Unplayable};
pub use patch::{MergePatch, PatchWriter};
pub use powers::{RankPowers, Split};
pub use public::{FeaturedGame, NewReport, PlayNow, ReactionCount};
pub use push::{NudgeInfo, Nudged, PushInfo, Subscribe, SubscriptionKeys, Unsubscribe};
pub use reason::Reason;
pub use record::{
    RECORD_FORMAT, RECORD_VERSION, Record, RecordedPlayer, RecordedSeat, RecordedTurn, ServedRecord, TurnDetail,
};
pub use released::{CreditedRecord, GameRecord, Phase, Request};
pub use review::{
    Comparison, Explanation, Grade, Moment, NewComparison, NewPractice, Percentages, Review, ReviewProgress,
    ReviewedPlayer, ReviewedTurn, Verdict,
};
pub use schema::json_schema;
pub use sheet::{Sheet, SheetReading};
pub use small_map::SmallMap;
pub use text::{
    MAX_CHAT_LENGTH, MAX_NAME_LENGTH, MAX_TITLE_LENGTH, clean_chat, clean_name, clean_title, name_key, same_name,
};
pub use v1::{GameView, SeatView, TableView, View, YouView};
pub use view::{
    ClientView, Ending, FormerPlayer, GameInfo, MemberId, OtherDevice, OtherHand, ProposalInfo, RequestInfo, SeatInfo,
    TableInfo, YouInfo,
};
pub use words::{
    CardUse, Colour, Kind, Level, More, Pace, Permission, PhaseName, Reaction, RequestKind, Spare, Status, TableKind,
};

/// For `skip_serializing_if`.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
